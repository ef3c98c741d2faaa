package dev.dibs.internal.backup;

import dev.dibs.Backup;
import dev.dibs.internal.Backoff;
import dev.dibs.internal.backup.BackupReader.Contents;
import dev.dibs.internal.engine.Engine;
import dev.dibs.internal.kinds.Kinds;
import dev.dibs.store.Budget;
import dev.dibs.store.Commit;
import dev.dibs.store.Entry;
import dev.dibs.store.PackedEvents;
import dev.dibs.store.Range;
import dev.dibs.store.Store;
import dev.dibs.store.StoreException;
import dev.dibs.store.StoreException.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes a backup into an empty store through ordinary commits. Each moves the {@link RestoreMark}
 * on, guarded by its stamp. So no commit lands twice, two restores cannot mix, the log keeps the
 * commits' order, and a restore that was cut off goes on where it stopped.
 */
public final class Restorer {
  private static final int TRIES = 10;
  private static final Backoff BACKOFF =
      Backoff.between(Duration.ofMillis(32), Duration.ofSeconds(10));

  private final Engine engine;
  private final Store store;
  private long lastId = new SecureRandom().nextLong(1, Long.MAX_VALUE / 2);
  private @Nullable Entry stored;

  private Restorer(Engine engine) {
    this.engine = engine;
    this.store = engine.store();
  }

  /** Checks the whole file, and only then starts an engine and fills its store. */
  public static Backup restore(Path file, Kinds kinds, Budget budget, Supplier<Engine> starter)
      throws IOException {
    Contents contents = BackupReader.verify(file);
    if (!budget.equals(Budget.AMPLE)) {
      BackupReader.read(file, new Packer(kinds, budget, Long.MAX_VALUE, parcel -> {}));
    }
    Engine engine = starter.get();
    try {
      new Restorer(engine).fill(file, contents);
      return contents.backup();
    } finally {
      engine.close();
    }
  }

  private void fill(Path file, Contents contents) throws IOException {
    RestoreMark start = begin(contents);
    Packer packer =
        new Packer(
            engine.kinds(),
            store.budget(),
            start.written(),
            parcel ->
                commit(
                    new RestoreMark(start.backup(), start.epoch(), parcel.written(), false),
                    parcel.changes(),
                    parcel.events(),
                    parcel.events().count() > 0 ? parcel.eventsAt() : store.now()));
    if (!BackupReader.read(file, packer).equals(contents)) {
      throw new IOException(file + " changed while it was being restored");
    }
    packer.flush();
    engine.replaceOutdated();
    // The backup may come from a store that joins transactions, and this may be of another kind.
    engine.finishDeferred();
    long all = contents.backup().entries() + contents.backup().events();
    RestoreMark end = new RestoreMark(start.backup(), start.epoch(), all, true);
    commit(end, List.of(), PackedEvents.NONE, store.now());
  }

  private RestoreMark begin(Contents contents) {
    stored = RestoreMark.load(store);
    if (stored != null && stored.value() instanceof RestoreMark mark && !mark.finished()) {
      if (mark.backup() != contents.id()) {
        throw rejected(
            "the store holds a part of another backup: restore that one, or use an empty store");
      }
      return mark;
    }
    if (!isEmpty()) {
      throw rejected("the store is not empty: restore into a new one");
    }
    RestoreMark mark = new RestoreMark(contents.id(), RestoreMark.randomEpoch(), 0, false);
    // A log drops commits in their order, so this one must not look newer than the events after it.
    commit(mark, List.of(), PackedEvents.NONE, contents.oldest());
    return mark;
  }

  private boolean isEmpty() {
    return engine.kinds().backedUp().stream()
            .allMatch(kind -> store.scan(Range.Prefixed.all(kind), 1).isEmpty())
        && store.log().read(1, 1).segments().isEmpty();
  }

  private void commit(RestoreMark mark, List<Commit.Change> inserts, PackedEvents events, long at) {
    List<Commit.Change> changes = new ArrayList<>(inserts);
    changes.add(
        stored == null
            ? Commit.Change.insert(RestoreMark.KEY, mark)
            : new Commit.Change(
                Commit.Op.PUT, RestoreMark.KEY, stored.stamp(), stored.value(), mark));
    long firstId = lastId + 1;
    for (int tries = 1; ; tries++) {
      try {
        Entry found = tries == 1 ? null : RestoreMark.load(store);
        if (found != null && found.stamp() >= firstId && found.stamp() <= lastId) {
          stored = found;
        } else {
          store.prepare(new Commit(++lastId, at, Long.MAX_VALUE, changes, events)).send();
          stored = new Entry(RestoreMark.KEY, lastId, mark);
        }
        return;
      } catch (StoreException e) {
        if (e.problem() == Problem.REJECTED || tries == TRIES) {
          throw new StoreException(e.problem(), "the restore stopped: " + e.getMessage(), e);
        }
        BACKOFF.pause(tries - 1);
      }
    }
  }

  private static StoreException rejected(String why) {
    return new StoreException(Problem.REJECTED, why);
  }
}
