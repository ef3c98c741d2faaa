/**
 * The Java API of Dibs. Build one {@link dev.dibs.Dibs} on a store and share it between threads.
 *
 * <pre>{@code
 * dibs.stock().create("sneaker", 100).orThrow();
 * Outcome<Order> sale = dibs.orders().place(NewOrder.withId("o-1").line("sneaker", 2));
 * }</pre>
 *
 * <p>Every call ends in an {@link dev.dibs.Outcome}, whose {@link dev.dibs.Code} says how. A
 * refusal has a {@link dev.dibs.Reason}.
 *
 * <h2>Subjects</h2>
 *
 * <ul>
 *   <li>{@link dev.dibs.Stock} counts the interchangeable units of an {@link dev.dibs.Item}, under
 *       its {@link dev.dibs.Settings}.
 *   <li>{@link dev.dibs.Pools} hold units that have names, such as seats and coupons: a {@link
 *       dev.dibs.Pool} and each {@link dev.dibs.Unit}.
 *   <li>{@link dev.dibs.Orders} take from both. A {@link dev.dibs.NewOrder} asks for {@link
 *       dev.dibs.Line lines}, and the {@link dev.dibs.Order} is held, bought, shipped or refunded.
 *   <li>{@link dev.dibs.Records} are versioned documents, written by a {@link dev.dibs.Put} or an
 *       {@link dev.dibs.Update} under a condition.
 *   <li>A {@link dev.dibs.Counter} moves by an {@link dev.dibs.Increment} within bounds.
 *   <li>{@link dev.dibs.Leases} are locks that expire, with a token that fences writes.
 *   <li>{@link dev.dibs.Events} tell every change, in order.
 * </ul>
 *
 * <h2>Ways to call</h2>
 *
 * <ul>
 *   <li>{@link dev.dibs.Operations} block, and {@link dev.dibs.AsyncOperations} return futures.
 *   <li>{@link dev.dibs.Actions} makes calls for a transaction or a batch.
 *   <li>{@link dev.dibs.InTransaction} makes them inside your own database transaction.
 *   <li>{@link dev.dibs.Calls} puts an idempotency key or a tag on the next call.
 * </ul>
 *
 * <p>An {@link dev.dibs.Audit} checks that all totals add up, and a {@link dev.dibs.Backup} can be
 * restored on any store. Nothing is null unless it is marked {@code @Nullable}.
 */
@NullMarked
package dev.dibs;

import org.jspecify.annotations.NullMarked;
