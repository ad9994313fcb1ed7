/** Observers of the HTTP calls that an app makes. */
@NullMarked
package dev.scopehaven.observe.http;

import org.jspecify.annotations.NullMarked;
