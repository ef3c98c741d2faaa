/**
 * The engine combines the calls that arrive together, decides them in order on a working copy,
 * commits them at once and answers. docs/architecture.md has the reasons; this is the map.
 *
 * <h2>States</h2>
 *
 * A call is a {@code Job}. Until its one answer it is in {@code Admissions}, and in exactly one of
 * these places: the {@code Backlog}'s queue, a lane where it waits for a key, a {@code Batch}, or a
 * pause before it is tried again.
 *
 * <p>A batch is <em>planned</em> (its keys are found), then <em>in flight</em> (it loads, decides,
 * and is sent once the batches that it builds on have committed). It ends <em>committed</em>, or
 * <em>abandoned</em> with its jobs back at the front of the queue. One that failed is <em>backing
 * off</em> in between, and keeps its keys so that its jobs keep their turn. One whose commit is in
 * doubt stays in flight until the store settles that.
 *
 * <p>{@code Caution} chooses the subclass of {@code Batch}, each of which is one way of loading. A
 * call inside a caller's transaction bypasses the dispatcher: {@code JoinedCall} runs its batches
 * on the caller's thread, and comes back here only for {@code Errands}.
 *
 * <h2>Who owns what</h2>
 *
 * <ul>
 *   <li>The {@code Dispatcher}'s lock guards the backlog, the admissions, the pacing, the caution,
 *       the lists of batches, a batch's stage and dependencies, and a job's answer and counts of
 *       failures. Nothing under it does I/O or runs a rule or a callback; a {@code Followup} tells
 *       the {@code Runner} what to do afterwards.
 *   <li>A batch's slots, discovery and working copy, and its jobs' pending outcomes, belong to the
 *       one thread that works on it. A {@code CachedBatch} does not change its slots once it is in
 *       flight, so later batches read them with no lock.
 *   <li>The {@code EntryCache} is anybody's, and may be wrong at any time.
 * </ul>
 *
 * <h2>Invariants</h2>
 *
 * <ol>
 *   <li>Whatever a decision read is guarded by its commit, by stamp or by {@code Leeway}. A batch
 *       with no commit has read at one moment, or checks that it could have. Nothing else is needed
 *       for safety: the cache, guesses, locks and pacing only make a commit likelier to pass.
 *   <li>No outcome is given before its commit is durable, and a job that was told that nothing
 *       happened is in no commit that is sent afterwards.
 *   <li>A job's steps are decided in order, since it is in one batch at a time.
 *   <li>Every job is answered by its deadline. The tick that sees to it waits for no store.
 *   <li>A reservation is made only while its transaction has a share in the key, and is cleared
 *       only by a batch that has the key to itself.
 * </ol>
 */
@NullMarked
package dev.dibs.internal.engine;

import org.jspecify.annotations.NullMarked;
