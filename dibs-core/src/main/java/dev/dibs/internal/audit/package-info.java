/** Sets stored totals against those that the subjects recompute, on any store. */
@NullMarked
package dev.dibs.internal.audit;

import org.jspecify.annotations.NullMarked;
