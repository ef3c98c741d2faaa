/** One call of each operation, through each interface, on a store of a given size. */
@NullMarked
package dev.dibs.benchmarks.calls;

import org.jspecify.annotations.NullMarked;
