package dev.dibs.internal.upgrade;

import dev.dibs.internal.Backoff;
import dev.dibs.store.Commit;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Kind;
import dev.dibs.store.PackedEvents;
import dev.dibs.store.Range;
import dev.dibs.store.Store;
import dev.dibs.store.StoreException;
import dev.dibs.store.StoreException.Problem;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs {@link Migrations} on a store that is being opened. Entries are written again through
 * ordinary guarded commits, and the {@link FormatMark} follows each commit. So an upgrade that was
 * cut off goes on where it stopped, and instances that start together need no lock: at worst they
 * repeat a page.
 */
public final class Upgrade {
  private static final Logger LOG = LoggerFactory.getLogger(Upgrade.class);
  private static final int PAGE = 64;
  private static final int TRIES = 12;
  private static final Backoff BACKOFF =
      Backoff.between(Duration.ofMillis(3), Duration.ofSeconds(10));

  private final Migrations migrations;
  private final Store store;
  private final Upgradable subject;
  private long lastId = new SecureRandom().nextLong(1, Long.MAX_VALUE / 2);
  private boolean waited;

  /** Halved by each failure, so that an entry which others keep writing holds up no page. */
  private int pageSize = PAGE;

  private Upgrade(Migrations migrations, Store store, Upgradable subject) {
    this.migrations = migrations;
    this.store = store;
    this.subject = subject;
  }

  /** Returns once the store is wholly in the format of {@code migrations}. Refuses a later one. */
  public static void run(Migrations migrations, Store store, Upgradable subject) {
    new Upgrade(migrations, store, subject).run();
  }

  private void run() {
    FormatMark previous = null;
    for (int failures = 0; ; ) {
      try {
        FormatMark mark = subject.mark();
        if (mark.format() > migrations.format()) {
          throw StoreException.newerFormat(subject.name(), mark.format(), migrations.format());
        }
        if (mark.format() == migrations.format() && mark.finished()) {
          return;
        }
        // Losing to an instance that gets on is no reason to give up.
        failures = mark.equals(previous) ? failures : 0;
        previous = mark;
        subject.replaceMark(mark, advance(mark));
        pageSize = Math.min(PAGE, 2 * pageSize);
      } catch (StoreException e) {
        if (e.problem() == Problem.REJECTED) {
          throw e;
        }
        if (++failures == TRIES) {
          String message = "the upgrade of %s stopped, and goes on at the next start: %s";
          throw new StoreException(
              Problem.UNAVAILABLE, message.formatted(subject.name(), e.getMessage()), e);
        }
        pageSize = Math.max(1, pageSize / 2);
        BACKOFF.pause(failures);
      }
    }
  }

  /** Does the next piece of work, and returns the mark that records it. */
  private FormatMark advance(FormatMark mark) {
    if (mark.format() < migrations.format()) {
      // From the first entry, also where an earlier release got further: it knew fewer steps.
      return new FormatMark(migrations.format(), mark.oldest(), null);
    }
    if (!waited) {
      LOG.info("Upgrading {} from format {} to {}", subject.name(), mark.oldest(), mark.format());
      subject.awaitInstancesOf(mark.oldest());
      waited = true;
    }
    List<Entry> page = nextPage(mark);
    return page.isEmpty()
        ? FormatMark.of(mark.format())
        : new FormatMark(mark.format(), mark.oldest(), rewrite(page));
  }

  private List<Entry> nextPage(FormatMark mark) {
    Key reached = mark.reached();
    for (Kind kind : migrations.kindsChangedAfter(mark.oldest())) {
      if (reached == null || reached.kind().code() <= kind.code()) {
        Range.Prefixed rest =
            Range.Prefixed.all(kind)
                .from(reached != null && reached.kind() == kind ? reached : null);
        List<Entry> page = subject.scan(rest, pageSize, migrations.decoderOf(mark.oldest()));
        if (!page.isEmpty()) {
          return page;
        }
      }
    }
    return List.of();
  }

  /** Writes as many of the entries as fit one commit, and returns the key of the last. */
  private Key rewrite(List<Entry> page) {
    List<Commit.Change> changes = new ArrayList<>();
    long bytes = 0;
    for (Entry entry : page) {
      bytes += entry.value().weight();
      if (!changes.isEmpty() && !store.budget().fits(changes.size() + 1L, bytes)) {
        break;
      }
      changes.add(
          new Commit.Change(
              Commit.Op.PUT, entry.key(), entry.stamp(), entry.value(), entry.value()));
    }
    // A commit in doubt needs no settling: the page is read again, and its guards decide.
    store
        .prepare(new Commit(++lastId, store.now(), Long.MAX_VALUE, changes, PackedEvents.NONE))
        .send();
    return changes.get(changes.size() - 1).key();
  }
}
