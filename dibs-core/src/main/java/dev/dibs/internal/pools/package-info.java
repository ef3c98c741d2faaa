/** The rules of pools and their named units, which may be seats in rows. */
@NullMarked
package dev.dibs.internal.pools;

import org.jspecify.annotations.NullMarked;
