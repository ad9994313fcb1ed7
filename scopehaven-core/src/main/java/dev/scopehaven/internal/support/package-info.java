/** Small building blocks that know nothing of checks. */
@NullMarked
package dev.scopehaven.internal.support;

import org.jspecify.annotations.NullMarked;
