/** The guarded client: each request is admitted by the guard, sent once, and never redirected. */
@NullMarked
package dev.scopehaven.internal.http;

import org.jspecify.annotations.NullMarked;
