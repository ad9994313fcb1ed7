/** Runs checks as JUnit tests: the annotations, and the exceptions that carry a check's status. */
@NullMarked
package dev.scopehaven.junit;

import org.jspecify.annotations.NullMarked;
