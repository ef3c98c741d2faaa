package dev.dibs.dynamodb;

import dev.dibs.store.StoreException;
import dev.dibs.store.StoreException.Problem;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;

/**
 * Gives commits their positions after they have landed, so that writers share no counter. Any
 * instance may do it, whenever it reads the log and as upkeep.
 *
 * <p>A commit's row names the commits whose writes it read, and gets its position only once none of
 * those still waits. One transaction advances the head, writes a page and deletes the rows, so each
 * commit is numbered once, and of two rivals one fails and starts again.
 *
 * <p>A commit that finds a key absent has read no stamp, yet must follow the deletion of that key.
 * So a deletion leaves a tombstone with its stamp until it is numbered, and a commit that meets the
 * tombstone names it too.
 */
final class Numbering {
  private final Table table;
  private final Layout layout;

  /** The waiting commits that one look at every shard found. */
  private record Backlog(List<CommitRow> commits, boolean whole) {}

  /** How a round ended. */
  enum Progress {
    /** Every commit that had landed when it began has a position. */
    COMPLETE,
    MORE_WAITING,
    OVERTAKEN
  }

  Numbering(Table table, Layout layout) {
    this.table = table;
    this.layout = layout;
  }

  /** Numbers a bounded share of the waiting commits. */
  Progress round() {
    List<Backlog> shards =
        table.threads.sideBySide(layout.allShards().boxed().toList(), this::waitingIn);
    Map<Long, CommitRow> waiting = new HashMap<>();
    shards.forEach(shard -> shard.commits.forEach(commit -> waiting.put(commit.id(), commit)));
    if (!waiting.isEmpty()) {
      addPredecessors(waiting);
      if (!append(inOrder(waiting))) {
        return Progress.OVERTAKEN;
      }
    }
    return shards.stream().allMatch(Backlog::whole) ? Progress.COMPLETE : Progress.MORE_WAITING;
  }

  private Backlog waitingIn(int shard) {
    QueryRequest.Builder query =
        Table.partition(Layout.PARTITION, CommitRow.partition(shard), Guard.NONE);
    while (true) {
      Table.Page page = table.query(query);
      List<CommitRow> commits = landed(page.rows());
      if (!commits.isEmpty() || page.rest() == null) {
        return new Backlog(commits, page.rest() == null);
      }
      query.exclusiveStartKey(page.rest());
    }
  }

  private static List<CommitRow> landed(List<Row> rows) {
    return rows.stream().filter(row -> !row.has(CommitRow.VOID)).map(CommitRow::new).toList();
  }

  /**
   * The queries may have passed a shard before a predecessor landed there, or seen only half of its
   * transaction. A predecessor that a transactional read does not find has been numbered.
   */
  private void addPredecessors(Map<Long, CommitRow> waiting) {
    Set<Long> sought = new HashSet<>(waiting.keySet());
    for (List<CommitRow> added = List.copyOf(waiting.values()); !added.isEmpty(); ) {
      List<Row> keys = new ArrayList<>();
      for (CommitRow commit : added) {
        commit.follows().stream()
            .filter(sought::add)
            .forEach(id -> keys.add(CommitRow.key(layout, id)));
      }
      added = landed(Table.despiteRivals(() -> lookUp(keys)));
      added.forEach(commit -> waiting.put(commit.id(), commit));
    }
  }

  private List<Row> lookUp(List<Row> keys) {
    try {
      return table.getTogether(keys);
    } catch (StoreException e) {
      if (e.problem() != Problem.REJECTED || keys.size() == 1) {
        throw e;
      }
      // Together the rows exceed what one transaction may read.
      return keys.stream().flatMap(key -> table.getTogether(List.of(key)).stream()).toList();
    }
  }

  /** Sorts commits after their predecessors, and otherwise by time. */
  private static Queue<CommitRow> inOrder(Map<Long, CommitRow> waiting) {
    Queue<CommitRow> ready =
        new PriorityQueue<>(
            Comparator.comparingLong(CommitRow::at).thenComparingLong(CommitRow::id));
    Map<Long, List<CommitRow>> successors = new HashMap<>();
    Map<Long, Integer> unmet = new HashMap<>();
    for (CommitRow commit : waiting.values()) {
      List<Long> before = commit.follows().stream().filter(waiting::containsKey).toList();
      before.forEach(id -> successors.computeIfAbsent(id, unused -> new ArrayList<>()).add(commit));
      unmet.put(commit.id(), before.size());
      if (before.isEmpty()) {
        ready.add(commit);
      }
    }
    Queue<CommitRow> ordered = new ArrayDeque<>();
    for (CommitRow commit; (commit = ready.poll()) != null; ) {
      ordered.add(commit);
      for (CommitRow successor : successors.getOrDefault(commit.id(), List.of())) {
        if (unmet.merge(successor.id(), -1, Integer::sum) == 0) {
          ready.add(successor);
        }
      }
    }
    return ordered;
  }

  /** Returns false when a rival has numbered some of the commits, or moved the head. */
  private boolean append(Queue<CommitRow> commits) {
    LogHead head = LogHead.read(table);
    List<Write> tombstones = new ArrayList<>();
    try {
      while (!commits.isEmpty()) {
        LogPage page = nextPage(head.next(), commits);
        LogHead next = new LogHead(head.first(), page.end(), head.droppedAt());
        List<Write> writes = new ArrayList<>();
        writes.add(head.replacedBy(next));
        writes.add(Write.put(page.encode(), Guard.NONE));
        Guard stillWaiting = Guard.PRESENT.and(Guard.lacks(CommitRow.VOID));
        page.commits()
            .forEach(commit -> writes.add(Write.delete(commit.row().key(), stillWaiting)));
        if (!table.write(writes).isEmpty()) {
          return false;
        }
        head = next;
        for (CommitRow commit : page.commits()) {
          Guard own = EntryRows.tombstoneOf(commit.id());
          commit.buried().forEach(key -> tombstones.add(Write.delete(layout.key(key), own)));
        }
      }
      return true;
    } finally {
      table.tidy(tombstones);
    }
  }

  private static LogPage nextPage(long position, Queue<CommitRow> commits) {
    List<CommitRow> taken = new ArrayList<>();
    int bytes = 0;
    do {
      bytes += commits.element().bytes();
      taken.add(commits.remove());
    } while (!commits.isEmpty()
        && taken.size() < LogPage.room(position)
        && bytes + commits.element().bytes() <= Pieces.BYTES);
    return new LogPage(position, taken);
  }
}
