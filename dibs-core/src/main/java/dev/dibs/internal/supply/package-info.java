/**
 * What orders and the things that they take from know of each other.
 *
 * <p>A {@link Supply} is one kind of thing, such as items or pools. A request has a {@link Want}
 * for each thing, the thing's stored entry is an {@link Offer}, and an order keeps a {@link Claim}
 * for what it took. A supply reports to the {@link OrderStep} in which it is asked to act.
 */
@NullMarked
package dev.dibs.internal.supply;

import org.jspecify.annotations.NullMarked;
