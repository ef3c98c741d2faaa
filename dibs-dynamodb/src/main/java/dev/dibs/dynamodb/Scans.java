package dev.dibs.dynamodb;

import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Kind;
import dev.dibs.store.Portion;
import dev.dibs.store.Range;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;

/** Reads a range by merging a query of each shard. */
final class Scans {
  private final Table table;
  private final Layout layout;
  private final EntryRows entries;

  Scans(Table table, Layout layout, EntryRows entries) {
    this.table = table;
    this.layout = layout;
    this.entries = entries;
  }

  Portion scan(Range range, int limit, long bytes) {
    Portion found = Table.despiteRivals(() -> merged(range, limit, bytes));
    return range.kind().habit() == Kind.Habit.JOURNAL
            && range instanceof Range.Prefixed pages
            && !found.entries().isEmpty()
        ? withoutGaps(pages, found, limit, bytes)
        : found;
  }

  /**
   * The shards are not read at one moment, so a history that grows meanwhile may show a page and
   * lack the one before. A second reading has all that came before the newest page of the first.
   */
  private Portion withoutGaps(Range.Prefixed range, Portion first, int limit, long bytes) {
    if (range.descending()) {
      if (range.after() != null || (first.cut() && first.entries().size() == 1)) {
        return first;
      }
      Entry newest = first.entries().get(0);
      Portion older =
          merged(range.following(newest), limit - 1, Math.max(1, bytes - newest.weight()));
      List<Entry> pages = new ArrayList<>(List.of(newest));
      pages.addAll(older.entries());
      return new Portion(pages, older.cut());
    }
    Key newest = first.last().key();
    Portion again = merged(range, limit, bytes);
    List<Entry> pages =
        again.entries().stream().filter(page -> page.key().compareTo(newest) <= 0).toList();
    return new Portion(pages, !pages.isEmpty() && (first.cut() || again.cut()));
  }

  private Portion merged(Range range, int limit, long bytes) {
    Portion.Builder found = new Portion.Builder(bytes);
    if (limit == 0 || isEmpty(range)) {
      return found.build();
    }
    Merge merge = new Merge(range, limit);
    while (found.size() < limit && !merge.ended() && found.wantsMore()) {
      if (range instanceof Range.Prefixed) {
        merge.next(1).stream().map(entries::decode).filter(Objects::nonNull).forEach(found::add);
      } else {
        reread(range, merge.next(limit - found.size()), found);
      }
    }
    return found.build();
  }

  /** An index may lag, so it only names candidates. */
  private void reread(Range range, List<Row> candidates, Portion.Builder found) {
    for (List<Row> rest = candidates; !rest.isEmpty() && found.wantsMore(); ) {
      // An index that lags can list a key twice.
      List<Key> keys = rest.stream().map(EntryRows::keyOf).distinct().toList();
      Portion loaded = entries.loadEach(keys, found.room());
      Set<Key> covered = Set.copyOf(keys.subList(0, loaded.covered(keys)));
      List<Row> rows =
          rest.stream().takeWhile(row -> covered.contains(EntryRows.keyOf(row))).toList();
      Map<Key, Entry> current = loaded.byKey();
      for (Row row : rows) {
        Entry entry = current.get(EntryRows.keyOf(row));
        if (entry != null && isListedAs(entry, row, range)) {
          found.add(entry);
        }
      }
      rest = rest.subList(rows.size(), rest.size());
    }
  }

  private static boolean isListedAs(Entry entry, Row row, Range range) {
    return range.contains(entry.key(), entry.value())
        && (!(range instanceof Range.Due)
            || row.text(Layout.DUE).equals(Layout.due(entry.value().due(), entry.key().path())));
  }

  /** DynamoDB refuses a query whose start lies beyond its end. */
  private static boolean isEmpty(Range range) {
    Key after = range.after();
    if (after == null) {
      return false;
    }
    if (range instanceof Range.Prefixed prefixed && !startsInside(prefixed)) {
      return prefixed.descending()
          == after.compareTo(new Key(range.kind(), prefixed.prefix())) <= 0;
    }
    return range instanceof Range.Due due && due.afterDue() > due.until();
  }

  /** An empty path is before every key, and no place for a query to start. */
  private static boolean startsInside(Range.Prefixed range) {
    String after = range.after() == null ? "" : range.after().path();
    return !after.isEmpty() && after.startsWith(range.prefix());
  }

  private static QueryRequest.Builder query(Range range, int shard) {
    String partition = Layout.partition(range.kind(), shard);
    String after = range.after() == null ? "" : range.after().path();
    if (range instanceof Range.Due due) {
      String from = Layout.due(range.after() == null ? 0 : due.afterDue(), after);
      Guard between =
          new Guard(
              Layout.DUE + " BETWEEN :low AND :high",
              Map.of(":low", fromS(from), ":high", fromS(Layout.sortable(due.until() + 1))));
      return Table.partition(Layout.DUE_SHARD, partition, between).indexName(Layout.DUE_INDEX);
    }
    if (range instanceof Range.Tagged tagged) {
      String tag = Layout.tag(range.kind(), shard, tagged.tag());
      return Table.partition(Layout.TAG, tag, onPath(Layout.SORT + " > :path", after))
          .indexName(Layout.TAG_INDEX);
    }
    Range.Prefixed prefixed = (Range.Prefixed) range;
    Guard prefix = onPath("begins_with(" + Layout.SORT + ", :path)", prefixed.prefix());
    return Table.partition(Layout.PARTITION, partition, prefix)
        .scanIndexForward(!prefixed.descending())
        .exclusiveStartKey(startsInside(prefixed) ? Row.at(partition, after).attributes() : null);
  }

  private static Guard onPath(String expression, String path) {
    return path.isEmpty() ? Guard.NONE : new Guard(expression, Map.of(":path", fromS(path)));
  }

  /** The rows of all shards in the order of the range. */
  private final class Merge {
    private final PriorityQueue<Shard> shards;

    /** The shard of the last row. It is only asked for more once more is wanted. */
    private @Nullable Shard drawn;

    Merge(Range range, int limit) {
      String order = range instanceof Range.Due ? Layout.DUE : Layout.SORT;
      Comparator<Shard> ascending =
          Comparator.comparing(shard -> new Key(range.kind(), shard.rows.element().text(order)));
      boolean descending = range instanceof Range.Prefixed prefixed && prefixed.descending();
      shards = new PriorityQueue<>(descending ? ascending.reversed() : ascending);
      int[] numbers = layout.shardsOf(range).toArray();
      // Half again as much as an even share, so that few shards have to be asked twice.
      int share = (int) Math.min(limit, 3L * limit / (2L * numbers.length) + 4);
      List<Shard> all =
          Arrays.stream(numbers).mapToObj(n -> new Shard(query(range, n).limit(share))).toList();
      table.threads.sideBySide(all, Shard::fill);
      all.stream().filter(shard -> !shard.rows.isEmpty()).forEach(shards::add);
    }

    boolean ended() {
      return shards.isEmpty() && drawn == null;
    }

    List<Row> next(int count) {
      List<Row> rows = new ArrayList<>();
      while (rows.size() < count) {
        if (drawn != null && drawn.fill()) {
          shards.add(drawn);
        }
        drawn = shards.poll();
        if (drawn == null) {
          break;
        }
        rows.add(drawn.rows.remove());
      }
      return rows;
    }
  }

  private final class Shard {
    final Queue<Row> rows = new ArrayDeque<>();
    private QueryRequest.@Nullable Builder rest;

    Shard(QueryRequest.Builder query) {
      this.rest = query;
    }

    /** Reads on if it has no row at hand, and tells whether it has one now. */
    boolean fill() {
      while (rows.isEmpty() && rest != null) {
        Table.Page page = table.query(rest);
        rows.addAll(page.rows());
        rest = page.rest() == null ? null : rest.exclusiveStartKey(page.rest());
      }
      return !rows.isEmpty();
    }
  }
}
