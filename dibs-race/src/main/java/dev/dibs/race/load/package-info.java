/** The load driver that the race and the benchmarks share, and the scratch space it works in. */
@NullMarked
package dev.dibs.race.load;

import org.jspecify.annotations.NullMarked;
