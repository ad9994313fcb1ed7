/** The interface of all observers; each sub-package holds one kind. */
@NullMarked
package dev.scopehaven.observe;

import org.jspecify.annotations.NullMarked;
