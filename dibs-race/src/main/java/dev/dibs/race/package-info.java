/** {@code dibs race}: one flash sale, run with the usual recipes and with Dibs. */
@NullMarked
package dev.dibs.race;

import org.jspecify.annotations.NullMarked;
