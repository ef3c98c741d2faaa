package dev.dibs;

/**
 * Where a group of waiters stands in a lease's queue. Only a client that does its own waiting needs
 * this: {@link LeaseCalls#acquire} takes care of it.
 *
 * @param ticket the first of the tickets that were drawn
 * @param due whether the group's first waiter can acquire the lease now
 * @param token of the latest holder, or 0
 */
public record LeaseTurn(long ticket, boolean due, long token) {}
