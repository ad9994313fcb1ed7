/** The extension and the launcher services behind the annotations. Nothing here is for test authors. */
@NullMarked
package dev.scopehaven.junit.internal;

import org.jspecify.annotations.NullMarked;
