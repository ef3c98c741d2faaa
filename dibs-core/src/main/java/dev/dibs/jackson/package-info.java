/** Dibs's values in an application's Jackson 3, which is an optional dependency. */
@NullMarked
package dev.dibs.jackson;

import org.jspecify.annotations.NullMarked;
