/** Brings what an earlier release stored to the format of this one. */
@NullMarked
package dev.dibs.internal.upgrade;

import org.jspecify.annotations.NullMarked;
