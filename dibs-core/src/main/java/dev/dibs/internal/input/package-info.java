/** Checks and limits of input, and the refusal that they and the rules throw. */
@NullMarked
package dev.dibs.internal.input;

import org.jspecify.annotations.NullMarked;
