/** Plays a check's cases against its target, and collects the evidence. */
@NullMarked
package dev.scopehaven.internal.run;

import org.jspecify.annotations.NullMarked;
