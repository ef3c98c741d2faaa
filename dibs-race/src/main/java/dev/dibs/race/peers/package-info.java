/** The usual ways to sell stock, sound and broken. They share no code with Dibs. */
@NullMarked
package dev.dibs.race.peers;

import org.jspecify.annotations.NullMarked;
