/** What the DSL builds: a check as plain values, ready to be validated, described and run. */
@NullMarked
package dev.scopehaven.internal.plan;

import org.jspecify.annotations.NullMarked;
