package dev.dibs.postgres;

import dev.dibs.store.Commit;
import dev.dibs.store.Encoder;
import dev.dibs.store.Entity;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A commit as the arrays that {@code commit_batch} takes. */
final class CommitRows {
  private final Commit commit;
  private final List<Object> arrays = new ArrayList<>(28);

  CommitRows(Commit commit) {
    this.commit = commit;
    List<Commit.Change> inserts = new ArrayList<>(commit.changes().size());
    List<Commit.Change> pools = new ArrayList<>();
    List<Commit.Change> updates = new ArrayList<>();
    List<Commit.Change> shifts = new ArrayList<>();
    List<Commit.Change> items = new ArrayList<>();
    List<Commit.Change> pages = new ArrayList<>();
    List<Commit.Change> others = new ArrayList<>();
    int newItems = 0;
    for (Commit.Change change : commit.changes()) {
      boolean isNew = change.expected() == Entry.ABSENT;
      Place place = Place.of(change.key());
      if (change.op() == Commit.Op.SHIFT) {
        (place == Place.ITEMS ? shifts : pools).add(change);
      } else if (change.op() != Commit.Op.PUT) {
        others.add(change);
      } else if (place == Place.ITEMS) {
        items.add(change);
        newItems += isNew ? 1 : 0;
      } else {
        (!isNew ? updates : place == Place.PAGES ? pages : inserts).add(change);
      }
    }
    boolean[] deleting = new boolean[others.size()];
    for (int i = 0; i < deleting.length; i++) {
      deleting[i] = others.get(i).op() == Commit.Op.DELETE;
    }
    try (Encoder encoder = new Encoder()) {
      Function<Commit.Change, @Nullable String> body = change -> text(encoder, value(change));
      Collections.addAll(
          arrays,
          commit.events().count(),
          commit.events().lines(),
          texts(inserts, CommitRows::key),
          longs(inserts, change -> value(change).due()),
          texts(inserts, CommitRows::tag),
          texts(inserts, body),
          texts(shifts, change -> change.key().path()),
          Columns.ofItemShifts(shifts),
          texts(shifts, change -> settings(encoder, change)),
          texts(shifts, change -> movements(encoder, change)),
          Columns.busiest(shifts));
      if (inserts.size() + shifts.size() < commit.changes().size()) {
        Collections.addAll(
            arrays,
            texts(pools, CommitRows::key),
            Columns.ofPoolShifts(pools),
            texts(pools, body),
            texts(updates, CommitRows::key),
            longs(updates, Commit.Change::expected),
            longs(updates, change -> value(change).due()),
            texts(updates, CommitRows::tag),
            texts(updates, body),
            texts(items, change -> change.key().path()),
            Columns.ofItems(items),
            texts(items, change -> settings(encoder, change)),
            newItems,
            texts(pages, CommitRows::key),
            texts(pages, body),
            texts(others, CommitRows::key),
            longs(others, Commit.Change::expected),
            deleting);
      }
    }
  }

  /** Returns the arguments of {@code commit_batch}. */
  List<Object> arguments(boolean checkDeadline, int callerPatienceMillis) {
    long notAfter = checkDeadline ? commit.notAfter() : Long.MAX_VALUE;
    List<Object> all = new ArrayList<>(4 + arrays.size());
    Collections.addAll(all, commit.id(), commit.at(), notAfter, callerPatienceMillis);
    all.addAll(arrays);
    return all;
  }

  /** Returns the keys that somebody else could be sitting on. */
  List<Key> keys() {
    return commit.changes().stream()
        .map(Commit.Change::key)
        .filter(key -> Place.of(key) != Place.PAGES)
        .toList();
  }

  private static String settings(Encoder encoder, Commit.Change change) {
    Object settings = Columns.settings(change);
    return settings == null ? "{}" : text(encoder, settings);
  }

  private static @Nullable String movements(Encoder encoder, Commit.Change change) {
    Object movements = Columns.movements(change);
    return movements == null ? null : text(encoder, movements);
  }

  private static @Nullable String[] texts(
      List<Commit.Change> changes, Function<Commit.Change, @Nullable String> column) {
    @Nullable String[] texts = new String[changes.size()];
    Arrays.setAll(texts, i -> column.apply(changes.get(i)));
    return texts;
  }

  private static long[] longs(List<Commit.Change> changes, ToLongFunction<Commit.Change> column) {
    long[] longs = new long[changes.size()];
    Arrays.setAll(longs, i -> column.applyAsLong(changes.get(i)));
    return longs;
  }

  private static Entity value(Commit.Change change) {
    return Objects.requireNonNull(change.value());
  }

  private static String key(Commit.Change change) {
    return change.key().text();
  }

  private static @Nullable String tag(Commit.Change change) {
    String tag = value(change).tag(change.key());
    return tag == null ? null : change.key().kind().code() + tag;
  }

  private static String text(Encoder encoder, Object value) {
    return new String(encoder.encode(0, value), StandardCharsets.UTF_8);
  }
}
