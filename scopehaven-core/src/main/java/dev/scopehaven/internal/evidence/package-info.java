/** The stored format: what was planned, seen and decided. A record's components are the fields of its JSON. */
@NullMarked
package dev.scopehaven.internal.evidence;

import org.jspecify.annotations.NullMarked;
