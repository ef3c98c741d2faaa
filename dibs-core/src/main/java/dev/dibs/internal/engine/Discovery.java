package dev.dibs.internal.engine;

import dev.dibs.internal.rules.Command;
import dev.dibs.internal.rules.Keys;
import dev.dibs.store.Entity;
import dev.dibs.store.Key;
import dev.dibs.store.Kind;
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

/** Asks a batch's commands for their keys, in rounds, and finds the jobs that have to wait. */
final class Discovery implements Keys {
  private static final Logger LOG = LoggerFactory.getLogger(Discovery.class);

  /** Jobs that overlap a commit under way wait for it when they are fewer than one in so many. */
  private static final int MINORITY = 8;

  /** Once its bulky entries take this much heap, a batch takes no further step. */
  private static final long PLENTY_BULK = 8 << 20;

  /** A whole batch of entries of this weight is no more than {@link #PLENTY_BULK}. */
  private static final int SLIGHT = 4 << 10;

  private final Slots slots;
  private final boolean guessing;
  private final boolean joined;
  private final int mostKeys;

  private final List<Slot> named = new ArrayList<>();
  private final Map<Range, Integer> expected = new HashMap<>();
  private final List<Job> blocked = new ArrayList<>();
  private final List<Job> leftOver = new ArrayList<>();
  private final Set<Slot> peekedMissing = new LinkedHashSet<>();
  private final List<Slot> unweighed = new ArrayList<>();
  private long bulk;
  private boolean namedBulk;
  private @Nullable Slot obstacle;
  private int pass;
  private boolean needsNotes;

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
      nameKeys(jobs, loadAll);
      if (removeBlocked(jobs)) {
        continue;
      }
      slots.load(loadAll ? missing() : List.copyOf(peekedMissing));
      if (peekedMissing.isEmpty()) {
        return;
      }
    }
  }

  private void nameKeys(List<Job> jobs, boolean loadAll) {
    pass++;
    named.clear();
    expected.clear();
    peekedMissing.clear();
    unweighed.clear();
    bulk = 0;
    for (int i = 0; i < jobs.size(); i++) {
      if (!makeRoom(loadAll)) {
        List<Job> rest = jobs.subList(i, jobs.size());
        leftOver.addAll(0, rest);
        rest.clear();
        return;
      }
      Job job = jobs.get(i);
      obstacle = null;
      int step = job.next;
      do {
        nameStep(job.steps.get(step++));
      } while (step < job.taken && makeRoom(loadAll));
      job.taken = step;
      job.blockedOn = obstacle;
    }
  }

  /** A receipt quotes its answer, so it is as bulky as the record that its step names. */
  private void nameStep(Command<?> step) {
    int first = named.size();
    namedBulk = false;
    nameKeys(step, this);
    for (int i = first; namedBulk && i < named.size(); i++) {
      Slot slot = named.get(i);
      if (slot.key.kind() == Kind.RECEIPT
          && slot.origin == Slot.Origin.NOWHERE_YET
          && slot.expectedAbsent) {
        unweighed.add(slot);
      }
    }
  }

  /**
   * Tells whether another step fits. Only loading shows what a bulky entry weighs, so a batch that
   * loads here does it a few at a time, and one that loads later takes only those few.
   */
  private boolean makeRoom(boolean mayLoad) {
    if (mayLoad && unweighed.size() >= Kind.BULKY_AT_ONCE) {
      slots.load(unweighed);
      unweighed.forEach(this::weigh);
      unweighed.clear();
    }
    return named.size() < mostKeys && unweighed.size() < Kind.BULKY_AT_ONCE && bulk < PLENTY_BULK;
  }

  private void weigh(Slot slot) {
    bulk += slot.value == null ? 0 : slot.value.heapWeight();
  }

  private static void nameKeys(Command<?> command, Keys keys) {
    try {
      command.load(keys);
    } catch (RuntimeException e) {
      // Naming keys is only a hint. If the fault is real, deciding fails this command alone.
      LOG.debug("{} could not name its keys", command.name(), e);
    }
  }

  /**
   * A job waits when it cannot build on the batch that holds its key. Where it can, it still waits
   * once if few others do, which lets the rest commit side by side with that batch.
   */
  private boolean removeBlocked(List<Job> jobs) {
    int overlapping = 0;
    boolean anyMustWait = false;
    for (Job job : jobs) {
      if (job.blockedOn != null) {
        overlapping++;
        anyMustWait |= mustWait(job.blockedOn);
      }
    }
    boolean defer = overlapping > 0 && overlapping * MINORITY < jobs.size() && pass <= 2;
    return (anyMustWait || defer)
        && jobs.removeIf(
            job -> {
              Slot slot = job.blockedOn;
              if (slot == null || !(mustWait(slot) || (defer && !job.deferred))) {
                return false;
              }
              job.deferred = true;
              return blocked.add(job);
            });
  }

  private static boolean mustWait(Slot slot) {
    return slot.busy || slot.origin != Slot.Origin.AHEAD;
  }

  /** Names one more job's keys, unless it needs one that is neither loaded nor safe to guess. */
  boolean addIfCovered(Job job) {
    Coverage coverage = new Coverage(slots, guessing);
    for (int step = job.next; step < job.taken; step++) {
      nameKeys(job.steps.get(step), coverage);
    }
    if (!coverage.complete() || named.size() >= mostKeys) {
      return false;
    }
    for (int step = job.next; step < job.taken; step++) {
      nameKeys(job.steps.get(step), this);
    }
    return true;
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
      slot.demand = 0;
      named.add(slot);
    }
    if (slot.busy
        || (slot.holder != null && (obstacle == null || (!obstacle.busy && mustWait(slot))))) {
      obstacle = slot;
    }
    return slot;
  }

  private Slot nameNeeded(Key key) {
    int before = named.size();
    Slot slot = name(key);
    if (slot.origin == Slot.Origin.GUESS) {
      slot.origin = Slot.Origin.NOWHERE_YET;
    }
    namedBulk |= key.kind().bulky() && (slot.value == null || slot.value.heapWeight() > SLIGHT);
    if (named.size() > before && key.kind().bulky()) {
      if (slot.origin == Slot.Origin.NOWHERE_YET) {
        unweighed.add(slot);
      } else {
        weigh(slot);
      }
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
    Slot slot = nameNeeded(key);
    if (slot.origin == Slot.Origin.NOWHERE_YET) {
      peekedMissing.add(slot);
    }
    return type.cast(slot.value);
  }

  @Override
  public void demand(Key key, long units) {
    nameNeeded(key).demand += units;
  }

  @Override
  public void expect(Range range, int entries) {
    expected.merge(range, entries, Integer::sum);
  }

  @Override
  public void needNotes() {
    needsNotes = true;
  }

  boolean needsNotes() {
    return needsNotes;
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
