/** Observers of relational databases. */
@NullMarked
package dev.scopehaven.observe.jdbc;

import org.jspecify.annotations.NullMarked;
