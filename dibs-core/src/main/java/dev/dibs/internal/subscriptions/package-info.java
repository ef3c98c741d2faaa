/**
 * Named readers of the feed. A subscription is an entry with a cursor, and a lease that says whose
 * turn it is to deliver. Neither makes events.
 */
@NullMarked
package dev.dibs.internal.subscriptions;

import org.jspecify.annotations.NullMarked;
