/** The words that checks are written in; start at {@link dev.scopehaven.dsl.Scope}. */
@NullMarked
package dev.scopehaven.dsl;

import org.jspecify.annotations.NullMarked;
