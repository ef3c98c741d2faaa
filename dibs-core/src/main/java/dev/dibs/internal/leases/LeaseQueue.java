package dev.dibs.internal.leases;

import com.fasterxml.jackson.annotation.JsonFormat;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who waits for a lease. A group is the waiters of one process, which keeps their order itself, so
 * only its first ticket is stored. Nobody has to show signs of life while the lease is held: once
 * it is free, each group in turn has a few seconds to take it, and is otherwise passed over.
 *
 * @param drawn the last ticket
 * @param groups by ticket
 */
public record LeaseQueue(long drawn, List<Group> groups) {
  static final LeaseQueue NONE = new LeaseQueue(0, List.of());
  static final long TURN_MILLIS = 3_000;

  /** Those behind them keep their tickets, and get their places as the queue moves up. */
  private static final int MOST_GROUPS = 256;

  /** A group, with its first waiter's ticket and the time by which that one will have given up. */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  record Group(long id, long ticket, long until) {}

  /** Returns the queue without the first so many groups, and without those that have given up. */
  LeaseQueue without(long passedOver, long now) {
    return new LeaseQueue(
        drawn, groups.stream().skip(passedOver).filter(group -> now < group.until).toList());
  }

  /** Returns the queue with a group at another place, or gone from it. */
  LeaseQueue with(long id, @Nullable Group group) {
    return new LeaseQueue(
        drawn,
        Stream.concat(groups.stream().filter(other -> other.id != id), Stream.ofNullable(group))
            .sorted(Comparator.comparingLong(Group::ticket))
            .limit(MOST_GROUPS)
            .toList());
  }

  LeaseQueue drawing(long tickets) {
    return new LeaseQueue(drawn + tickets, groups);
  }

  boolean has(long id, long ticket) {
    return groups.stream().anyMatch(group -> group.id == id && group.ticket == ticket);
  }

  @Nullable Group first() {
    return groups.isEmpty() ? null : groups.get(0);
  }

  /** Tells whether nobody is ahead of a group, or of a caller who is in none. */
  boolean admits(@Nullable Long id) {
    return groups.isEmpty() || (id != null && groups.get(0).id == id);
  }

  int weight() {
    return 50 + 64 * groups.size();
  }
}
