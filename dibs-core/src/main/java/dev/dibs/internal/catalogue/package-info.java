/** The one place that names every subject. */
@NullMarked
package dev.dibs.internal.catalogue;

import org.jspecify.annotations.NullMarked;
