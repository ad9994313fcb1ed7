/** Keys, hashes, canonical JSON and signature envelopes. */
@NullMarked
package dev.scopehaven.internal.signing;

import org.jspecify.annotations.NullMarked;
