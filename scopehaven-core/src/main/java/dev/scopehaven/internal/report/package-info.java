/** The run store, its signed exports, and the messages that people read. */
@NullMarked
package dev.scopehaven.internal.report;

import org.jspecify.annotations.NullMarked;
