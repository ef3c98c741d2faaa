/** Events as a store's log holds them, and the places in that log. */
@NullMarked
package dev.dibs.internal.log;

import org.jspecify.annotations.NullMarked;
