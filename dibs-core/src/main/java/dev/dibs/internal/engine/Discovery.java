package dev.dibs.internal.engine;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.internal.rules.Command;
import dev.dibs.internal.rules.Keys;
import dev.dibs.store.Entity;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Portion;
import dev.dibs.store.Range;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Asks a batch's commands for their keys, in rounds, and finds the jobs that have to wait. Once the
 * entries weigh {@link Portion#BYTES}, the batch takes no further step.
 */
final class Discovery implements Keys {
  private static final Logger LOG = LoggerFactory.getLogger(Discovery.class);

  /** A step cannot be cut, so it is given more. Past this it loads each key as it needs it. */
  static final long HEAVIEST_STEP = 6 * Portion.BYTES;

  private final Slots slots;
  private final boolean guessing;
  private final boolean joined;
  private final int mostKeys;

  private final List<Slot> named = new ArrayList<>();
  private final Map<Range, Integer> expected = new HashMap<>();
  private final Set<Key> parents = new LinkedHashSet<>();
  private final List<Job> blocked = new ArrayList<>();
  private final List<Job> leftOver = new ArrayList<>();
  private final Set<Slot> peekedMissing = new LinkedHashSet<>();
  private long weight;
  private @Nullable Slot obstacle;
  private int pass;
  private boolean peeked;

  Discovery(Slots slots, boolean guessing, boolean joined, int mostKeys) {
    this.slots = slots;
    this.guessing = guessing;
    this.joined = joined;
    this.mostKeys = mostKeys;
  }

  /**
   * Runs the rounds, and removes from {@code jobs} those that are blocked or do not fit.
   *
   * @param loadAll whether to load every key, or only those that name other keys
   */
  void run(List<Job> jobs, boolean loadAll) {
    while (true) {
      keepFitting(jobs);
      if (!removeBlocked(jobs) && load(loadAll ? missing() : List.copyOf(peekedMissing))) {
        return;
      }
    }
  }

  /** Names keys without loading any, and removes from {@code jobs} those that do not fit. */
  void keepFitting(List<Job> jobs) {
    List<Job> rest = jobs.subList(nameKeys(jobs), jobs.size());
    leftOver.addAll(0, rest);
    rest.clear();
  }

  /** Tells whether what has been loaded since the keys were named leads to further ones. */
  boolean namesMore(List<Job> jobs) {
    if (!peeked) {
      return false;
    }
    nameAgain(jobs);
    return !missing().isEmpty();
  }

  /**
   * Loads what there is room for after a load was cut. The batch is under way by now, so the jobs
   * that do not fit stay in it, with no step to take.
   */
  void narrow(List<Job> jobs) {
    List<Job> fitting = jobs;
    do {
      fitting = nameAgain(fitting);
    } while (!load(missing()));
  }

  /** Returns the jobs that still have a step. */
  @CanIgnoreReturnValue
  private List<Job> nameAgain(List<Job> jobs) {
    int count = nameKeys(jobs);
    jobs.subList(count, jobs.size()).forEach(job -> job.taken = job.next);
    return jobs.subList(0, count);
  }

  /** Tells whether this was the last round: all is loaded, and none of it names further keys. */
  private boolean load(List<Slot> wanted) {
    return weight >= HEAVIEST_STEP
        || (slots.loadUpTo(Portion.BYTES, wanted, false)
            && peekedMissing.isEmpty()
            && fits(wanted));
  }

  /** Tells whether the batch still has room with what was just loaded. */
  private boolean fits(List<Slot> loaded) {
    loaded.forEach(this::weigh);
    return loaded.isEmpty() || weight < Portion.BYTES;
  }

  /** Returns how many of the jobs have a step that fits. */
  private int nameKeys(List<Job> jobs) {
    pass++;
    named.clear();
    expected.clear();
    parents.clear();
    peekedMissing.clear();
    weight = 0;
    int count = 0;
    for (; count < jobs.size() && hasRoom(); count++) {
      Job job = jobs.get(count);
      obstacle = null;
      int step = job.next;
      do {
        nameKeys(job.steps.get(step++), this);
      } while (step < job.taken && hasRoom());
      if (!job.unnamed.isEmpty()) {
        job.unnamed.forEach(this::need);
      }
      job.taken = step;
      job.blockedOn = obstacle;
    }
    return count;
  }

  private boolean hasRoom() {
    return named.size() < mostKeys && weight < Portion.BYTES;
  }

  private void weigh(Slot slot) {
    weight += slot.value == null ? 0 : Entry.weight(slot.key, slot.value);
  }

  private static void nameKeys(Command<?> command, Keys keys) {
    try {
      command.load(keys);
    } catch (RuntimeException e) {
      // Naming keys is only a hint. If the fault is real, deciding fails this command alone.
      LOG.debug("{} could not name its keys", command.name(), e);
    }
  }

  /** A job waits when it cannot build on the batch that holds its key. */
  private boolean removeBlocked(List<Job> jobs) {
    return jobs.removeIf(
        job -> job.blockedOn != null && mustWait(job.blockedOn) && blocked.add(job));
  }

  private static boolean mustWait(Slot slot) {
    return slot.busy || slot.origin != Slot.Origin.AHEAD;
  }

  private List<Slot> missing() {
    List<Slot> missing = new ArrayList<>();
    for (Slot slot : named) {
      if (slot.origin == Slot.Origin.NOWHERE_YET) {
        missing.add(slot);
      }
    }
    return missing;
  }

  private Slot name(Key key) {
    Slot slot = slots.find(key);
    if (slot.pass != pass) {
      slot.pass = pass;
      named.add(slot);
      weigh(slot);
    }
    if (slot.busy
        || (slot.holder != null && (obstacle == null || (!obstacle.busy && mustWait(slot))))) {
      obstacle = slot;
    }
    return slot;
  }

  private Slot nameNeeded(Key key) {
    Slot slot = name(key);
    if (slot.origin == Slot.Origin.GUESS) {
      slot.origin = Slot.Origin.NOWHERE_YET;
    }
    return slot;
  }

  @Override
  public void need(Key key) {
    nameNeeded(key);
  }

  @Override
  public void expectAbsent(Key key) {
    int before = named.size();
    Slot slot = name(key);
    slot.expectedAbsent = true;
    if (guessing && named.size() > before && slot.origin == Slot.Origin.NOWHERE_YET) {
      slot.origin = Slot.Origin.GUESS;
    }
  }

  @Override
  public <E extends Entity> @Nullable E peek(Key key, Class<E> type) {
    peeked = true;
    Slot slot = nameNeeded(key);
    if (slot.origin == Slot.Origin.NOWHERE_YET) {
      peekedMissing.add(slot);
    }
    return type.cast(slot.value);
  }

  @Override
  public void expect(Range range, int entries) {
    expected.merge(range, entries, Integer::sum);
  }

  @Override
  public void needParts(Key parent) {
    parents.add(parent);
  }

  /** Returns the keys whose parts may all be read. */
  Set<Key> parents() {
    return parents;
  }

  @Override
  public boolean joined() {
    return joined;
  }

  /** Returns the keys of the jobs that remain. */
  List<Slot> named() {
    return named;
  }

  Map<Range, Integer> expected() {
    return expected;
  }

  /** Returns the jobs that must wait, each on its {@link Job#blockedOn}. */
  List<Job> blocked() {
    return blocked;
  }

  List<Job> leftOver() {
    return leftOver;
  }
}
