/** Read-only values for what an observer saw, and how far it can be relied on. */
@NullMarked
package dev.scopehaven.evidence;

import org.jspecify.annotations.NullMarked;
