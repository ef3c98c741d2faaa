package dev.dibs.postgres;

import dev.dibs.Event;
import dev.dibs.Receiver;
import dev.dibs.postgres.MirroredColumn.Lag;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * Decides which rows of a mirror to write, and when. Events say only which items to look at: the
 * figure always comes from the view, so a repeated or late event does no harm.
 *
 * <p>No event tells of a row that the user inserts or overwrites. So the mirror also goes round all
 * items without end: quickly the first time in a turn, and slowly from then on.
 */
final class Mirroring implements Receiver {
  private static final int SKUS_A_WRITE = 1_000;
  private static final long WRITE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
  private static final long ROUND_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  /** How many skus of each sort are looked at again. Any more are left to the round. */
  private static final int MOST_REMEMBERED = 1_000;

  private final MirroredColumn column;
  private final Set<String> changed = new LinkedHashSet<>();
  private final Set<String> locked = new LinkedHashSet<>();
  private final Set<String> missing = new LinkedHashSet<>();
  private String reached = "";
  private boolean firstRound;
  private long writtenAt = System.nanoTime();
  private long roundAt = System.nanoTime();

  Mirroring(MirroredColumn column) {
    this.column = column;
  }

  @Override
  public void begin() {
    reached = "";
    firstRound = true;
  }

  @Override
  public void receive(List<Event> events) {
    boolean deleted = false;
    for (Event event : events) {
      if (event.type().startsWith("item.")) {
        changed.add(event.subject());
        deleted |= event.type().equals("item.deleted");
      } else if (event.data().get("movements") instanceof List<?> movements) {
        for (Object movement : movements) {
          if (movement instanceof Map<?, ?> moved && moved.get("sku") instanceof String sku) {
            changed.add(sku);
          }
        }
      }
    }
    // No round would come upon a deleted item, so its row is written before the cursor moves on.
    if (deleted || changed.size() >= SKUS_A_WRITE) {
      writeChanged();
    }
  }

  @Override
  public void tick() {
    if (System.nanoTime() - writtenAt >= WRITE_NANOS) {
      writeChanged();
    }
    if (System.nanoTime() - roundAt >= ROUND_NANOS) {
      roundAt = System.nanoTime();
      missing.retainAll(write(missing));
      goRound();
    }
    for (long start = System.nanoTime(); firstRound && System.nanoTime() - start < WRITE_NANOS; ) {
      goRound();
    }
  }

  /** Writes the rows that events have named, and those of their bundles. */
  void writeChanged() {
    writtenAt = System.nanoTime();
    Set<String> due = new LinkedHashSet<>(changed);
    for (List<String> part : parts(changed)) {
      due.addAll(column.bundlesOf(part));
    }
    due.addAll(locked);
    write(due).forEach(sku -> remember(missing, sku));
    changed.clear();
  }

  private void goRound() {
    List<String> skus = column.skusAfter(reached, SKUS_A_WRITE);
    Set<String> unused = write(skus);
    boolean last = skus.size() < SKUS_A_WRITE;
    reached = last ? "" : skus.get(skus.size() - 1);
    firstRound &= !last;
  }

  /** Returns the skus that have no row. */
  private Set<String> write(Collection<String> skus) {
    Set<String> rowless = new LinkedHashSet<>();
    for (List<String> part : parts(skus)) {
      Lag lag = column.write(part);
      part.forEach(locked::remove);
      lag.locked().forEach(sku -> remember(locked, sku));
      rowless.addAll(lag.missing());
    }
    return rowless;
  }

  private static void remember(Set<String> latest, String sku) {
    if (latest.add(sku) && latest.size() > MOST_REMEMBERED) {
      Iterator<String> oldest = latest.iterator();
      oldest.next();
      oldest.remove();
    }
  }

  private static List<List<String>> parts(Collection<String> skus) {
    List<String> all = List.copyOf(skus);
    List<List<String>> parts = new ArrayList<>();
    for (int from = 0; from < all.size(); from += SKUS_A_WRITE) {
      parts.add(all.subList(from, Math.min(all.size(), from + SKUS_A_WRITE)));
    }
    return parts;
  }
}
