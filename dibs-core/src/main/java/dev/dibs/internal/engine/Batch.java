package dev.dibs.internal.engine;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.Outcome;
import dev.dibs.internal.rules.NotYet;
import dev.dibs.store.Commit;
import dev.dibs.store.Key;
import dev.dibs.store.Kind;
import dev.dibs.store.Portion;
import dev.dibs.store.PreparedCommit;
import dev.dibs.store.Session;
import dev.dibs.store.Source;
import dev.dibs.store.StoreException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Jobs that share one load, one round of decisions and one commit. One thread at a time works on
 * it. Once it is in flight, later batches may read what it holds.
 */
final class Batch {

  /** Where a batch gets its state. */
  enum Mode {
    /** Only reads: one consistent load, and nothing to wait for. */
    READ,
    /** From the cache and the batches ahead, so that it is ready when they have committed. */
    SPECULATIVE,
    /** From the store, once no other batch of this instance has its keys. */
    FRESH,
    /** As {@link #FRESH}, under locks. */
    LOCKED
  }

  /** How far a batch has come. Changed under the dispatcher's lock. */
  enum Stage {
    UNDER_WAY,
    /** It failed, and keeps its keys for a pause so that its jobs stay in front. */
    BACKING_OFF,
    COMMITTED,
    ABANDONED
  }

  private static final int MOST_KEYS = 8_192;

  /** Fewer changes than this do not pay for a round trip of their own. */
  static final int WORTH_WRITING_AHEAD = 32;

  final long id;
  final Mode mode;
  final List<Job> jobs;
  volatile int steps;
  final @Nullable Key awaited;
  final Slots slots;
  final Discovery discovery;

  private final Shared shared;
  private final boolean joined;

  private Set<Key> claimed = Set.of();
  private @Nullable WorkingCopy copy;
  private long rehearsedAt = Long.MIN_VALUE;
  private final List<Job> stalled = new ArrayList<>();

  volatile @Nullable BatchSession session;
  @Nullable Commit commit;
  @Nullable PreparedCommit prepared;

  volatile Stage stage = Stage.UNDER_WAY;

  // Guarded by the dispatcher's lock.
  final List<Batch> dependents = new ArrayList<>();
  int dependencies;
  boolean ready;
  long startedAt;

  Batch(
      Shared shared, Backlog.Draw draw, Mode mode, Slots slots, boolean guessing, boolean joined) {
    this.shared = shared;
    this.id = shared.newId();
    this.mode = mode;
    this.jobs = draw.jobs();

    this.steps = draw.steps();
    this.awaited = draw.awaited();
    this.slots = slots;
    this.joined = joined;
    this.discovery =
        new Discovery(slots, guessing, joined, Math.min(MOST_KEYS, shared.budget.actions()));
    jobs.forEach(job -> job.decided = job.next);
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // Only the batch's own thread writes it.
  void add(Job job) {
    job.decided = job.next;
    jobs.add(job);
    steps += job.taken - job.next;
  }

  /** Finds the batch's keys, and leaves in {@link #jobs} those that it will decide. */
  void discover() {
    discovery.run(jobs, mode == Mode.SPECULATIVE);
    if (awaited != null) {
      // It may wait long, and must not hold up jobs on its other keys meanwhile.
      claimed = Set.of(awaited);
    } else if (mode == Mode.FRESH || mode == Mode.LOCKED) {
      claimed = new HashSet<>(Slots.keysOf(discovery.named()));
    }
  }

  /**
   * Loads what was discovered afresh, without locks, and keeps the steps that there is room for.
   */
  void reload(Source source) {
    if (!reloadUpTo(Portion.BYTES, source)) {
      discovery.narrow(jobs);
      if (mode == Mode.READ && !readAtOneMoment(discovery.named())) {
        reloadUpTo(Discovery.HEAVIEST_STEP, source);
      }
    }
  }

  @CanIgnoreReturnValue
  private boolean reloadUpTo(long bytes, Source source) {
    List<Slot> wanted = unguessed(source);
    // A load at one moment costs more on some stores, and a commit's guards make it needless.
    boolean atOneMoment =
        wanted.size() <= shared.budget.actions() && (mode == Mode.READ || mostFailures() > 1);
    if (atOneMoment && mode == Mode.READ && shared.joinable && discovery.needsNotes()) {
      return slots.loadWithNotes(bytes, wanted);
    }
    return slots.loadUpTo(bytes, wanted, atOneMoment);
  }

  /** Opens the store transaction that the batch will commit in. */
  BatchSession begin() {
    BatchSession begun = new BatchSession(shared.store.sessions().orElseThrow().begin());
    session = begun;
    return begun;
  }

  /**
   * Decides on cached state, takes that back, and returns the new orders that came of it. A rival's
   * sales rarely change them, so they can be written before the lock instead of under it.
   */
  List<Commit.Change> rehearse() {
    if (steps < WORTH_WRITING_AHEAD
        || awaited != null
        || !discovery.expected().isEmpty()
        || !discovery.named().stream().allMatch(Batch::predictable)) {
      return List.of();
    }
    rehearsedAt = shared.store.now();
    decide();
    List<Commit.Change> orders = new ArrayList<>();
    for (Slot slot : guarded()) {
      if (slot.origin == Slot.Origin.GUESS && slot.value != null) {
        orders.add(slot.change());
      }
      slot.forgetDecisions();
    }
    copy = null;
    stalled.clear();
    jobs.forEach(job -> job.decided = job.next);
    if (orders.size() < WORTH_WRITING_AHEAD) {
      rehearsedAt = Long.MIN_VALUE;
      return List.of();
    }
    return orders;
  }

  /** A receipt is guessed too, but it quotes versions that rivals do change. */
  private static boolean predictable(Slot slot) {
    return slot.origin == (slot.key.kind() == Kind.ORDER ? Slot.Origin.GUESS : Slot.Origin.CACHE);
  }

  /**
   * Returns the writes that rest on no batch ahead, if they are worth sending before their turn.
   */
  List<Commit.Change> independent(Commit whole) {
    List<Commit.Change> writes = new ArrayList<>(whole.changes().size());
    for (Commit.Change change : whole.changes()) {
      Slot slot = slots.existing(change.key());
      if (change.op() == Commit.Op.PUT && (slot == null || slot.origin != Slot.Origin.AHEAD)) {
        writes.add(change);
      }
    }
    // No rival is kept waiting here, so it takes more to pay.
    return writes.size() < 4 * WORTH_WRITING_AHEAD ? List.of() : writes;
  }

  /** Locks and loads all that was discovered. */
  void lock(Session session, Duration patience) {
    List<Slot> wanted = unguessed(session);
    List<Key> keys = Slots.keysOf(wanted);
    Collections.sort(keys);
    Map<Key, Long> demand = new HashMap<>();
    for (Slot slot : wanted) {
      if (slot.demand > 0) {
        demand.put(slot.key, slot.demand);
      }
    }
    Session.Locks locks = new Session.Locks(keys, demand, awaited, patience);
    if (!slots.fillLocked(wanted, session.lock(locks, Portion.BYTES))) {
      discovery.narrow(jobs);
    }
  }

  /**
   * Takes on those of the jobs that need nothing but what is locked, and returns the others. Under
   * rivals the wait for a lock is long, and a job that missed it would wait for the next.
   */
  List<Job> takeOn(List<Job> latecomers) {
    List<Job> others = new ArrayList<>();

    for (Job job : latecomers) {
      if (job.failures == 0 && discovery.addIfCovered(job)) {
        add(job);
      } else {
        others.add(job);
      }
    }

    return others;
  }

  private List<Slot> unguessed(Source source) {
    slots.keepOnly(discovery.named(), source);
    return discovery.named().stream().filter(slot -> slot.origin != Slot.Origin.GUESS).toList();
  }

  /** Decides the jobs' steps in order, until the commit is full. */
  void decide() {
    long now = rehearsedAt != Long.MIN_VALUE ? rehearsedAt : shared.store.now();
    WorkingCopy working = new WorkingCopy(shared, slots, discovery.expected(), joined, now);
    copy = working;
    decideOn(working);
    // A read that scanned a range saw two moments, and no commit or lock will tie them together.
    // Checking it afterwards would fail for as long as its keys are hot, so it is read again.
    if ((mode == Mode.READ || mode == Mode.FRESH)
        && stalled.isEmpty()
        && slots.notes() == null
        && working.rereadAfterScan()) {
      jobs.forEach(job -> job.decided = job.next);
      decideOn(working);
    }
  }

  private void decideOn(WorkingCopy working) {
    for (Job job : jobs) {
      try {
        while (job.decided < job.taken) {
          Outcome<?> outcome = working.decide(job.steps.get(job.decided));
          if (outcome == null) {
            return;
          }
          job.decide(outcome);
        }
      } catch (NotYet notYet) {
        job.lastProblem = notYet.getMessage();
        stalled.add(job);
      }
    }
  }

  /** Returns the jobs whose next step has to be tried again later. */
  List<Job> stalled() {
    return stalled;
  }

  /** Returns the batches whose uncommitted decisions this one has built on. */
  Set<Batch> builtOn() {
    Set<Batch> batches = new LinkedHashSet<>();
    for (Slot slot : decidedSlots()) {
      if (slot.origin == Slot.Origin.AHEAD && slot.holder != null) {
        batches.add(slot.holder);
      }
    }
    return batches;
  }

  boolean dirty() {
    return copy != null && copy.dirty();
  }

  /** Makes the commit and has it encoded. */
  void prepare(Function<Commit, PreparedCommit> encoder) {
    commit = Objects.requireNonNull(copy).commit(id);
    prepared = encoder.apply(commit);
  }

  /**
   * Sends the commit. With none, makes sure that all it read stood together at one moment.
   *
   * @throws StoreException when the decisions do not stand, or may not
   */
  void conclude(Source source) {
    if (commit != null && prepared != null) {
      if (commit.notAfter() < shared.store.now()) {
        throw new StoreException(StoreException.Problem.CONFLICT, "a deadline passed meanwhile");
      }
      prepared.send();
      return;
    }
    List<Slot> read = guarded();
    if (!readAtOneMoment(read)) {
      Slots.requireUnchanged(read, source);
    }
  }

  private static boolean readAtOneMoment(List<Slot> read) {
    if (read.isEmpty()) {
      return true;
    }
    int moment = read.get(0).moment;
    return moment > 0 && read.stream().allMatch(slot -> slot.moment == moment);
  }

  List<Slot> guarded() {
    return copy == null ? List.of() : copy.guarded();
  }

  /** Tells whether later batches must wait for this one, or build on it, to use a key. */
  boolean holds(Key key) {
    if (mode != Mode.SPECULATIVE) {
      return claimed.contains(key);
    }
    Slot slot = slots.existing(key);
    return slot != null && slot.guarded;
  }

  /** Tells whether later batches must wait for this one to use a key. */
  boolean claims(Key key) {
    return claimed.contains(key);
  }

  /** Returns what a later batch may build on for a key that this one holds. */
  @Nullable Slot decided(Key key) {
    return speculable() ? slots.existing(key) : null;
  }

  List<Slot> decidedSlots() {
    return speculable() ? guarded() : List.of();
  }

  private boolean speculable() {
    Stage now = stage;
    return mode == Mode.SPECULATIVE && (now == Stage.UNDER_WAY || now == Stage.COMMITTED);
  }

  boolean failed() {
    Stage now = stage;
    return now == Stage.BACKING_OFF || now == Stage.ABANDONED;
  }

  boolean ended() {
    Stage now = stage;
    return now == Stage.COMMITTED || now == Stage.ABANDONED;
  }

  int mostFailures() {
    int most = 0;
    for (Job job : jobs) {
      most = Math.max(most, job.failures);
    }
    return most;
  }
}
