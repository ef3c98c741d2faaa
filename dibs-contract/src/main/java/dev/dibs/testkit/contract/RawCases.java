package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.Done;
import dev.dibs.internal.orders.Allowance;
import dev.dibs.internal.transactions.Receipt;
import dev.dibs.store.Commit;
import dev.dibs.store.Entity;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.PackedEvents;
import dev.dibs.store.StoreException;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;

/** Shorthand for the subjects that call the {@link Store} itself, with no engine in between. */
abstract class RawCases extends Cases {
  private long lastId = 1L << 40;

  @BeforeEach
  final void calm() {
    fixture.calm();
  }

  final Commit commit(PackedEvents events, List<Commit.Change> changes) {
    List<Commit.Change> sorted =
        changes.stream().sorted(Comparator.comparing(Commit.Change::key)).toList();
    return new Commit(++lastId, clock.millis(), Long.MAX_VALUE, sorted, events);
  }

  final Commit commit(Commit.Change... changes) {
    return commit(PackedEvents.NONE, List.of(changes));
  }

  /** Sends a commit and returns the stamp of what it wrote. */
  @CanIgnoreReturnValue
  final long send(Commit commit) {
    store.prepare(commit).send();
    fixture.catchUp();
    return commit.id();
  }

  @CanIgnoreReturnValue
  final Entry insert(Key key, Entity value) {
    return new Entry(key, send(commit(Commit.Change.insert(key, value))), value);
  }

  static Commit.Change replace(Entry old, Entity value) {
    return new Commit.Change(Commit.Op.PUT, old.key(), old.stamp(), old.value(), value);
  }

  static Commit.Change delete(Entry old) {
    return new Commit.Change(Commit.Op.DELETE, old.key(), old.stamp(), old.value(), null);
  }

  static Commit.Change check(Entry old) {
    return new Commit.Change(Commit.Op.CHECK, old.key(), old.stamp(), old.value(), old.value());
  }

  static Commit.Change checkAbsent(Key key) {
    return new Commit.Change(Commit.Op.CHECK, key, Entry.ABSENT, null, null);
  }

  /** A key of a kind that has no index. */
  static Key plain(String name) {
    return Allowance.key("buyer", name);
  }

  static Receipt receipt(String view, long due) {
    return new Receipt("fingerprint", null, Done.Effect.CHANGED, view, due);
  }

  final void assertConflict(Commit commit) {
    assertThatThrownBy(() -> store.prepare(commit).send())
        .isInstanceOfSatisfying(
            StoreException.class,
            e -> assertThat(e.problem()).isEqualTo(StoreException.Problem.CONFLICT));
  }
}
