/** What observers that listen on a port have in common. */
@NullMarked
package dev.scopehaven.internal.sink;

import org.jspecify.annotations.NullMarked;
