/** One pure function from evidence to statuses and reasons, with no I/O and no clock. */
@NullMarked
package dev.scopehaven.internal.verdict;

import org.jspecify.annotations.NullMarked;
