package dev.dibs.store;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import dev.dibs.internal.Json;
import dev.dibs.internal.backup.RestoreMark;
import dev.dibs.internal.counters.CounterState;
import dev.dibs.internal.engine.ClockMark;
import dev.dibs.internal.leases.LeaseState;
import dev.dibs.internal.notes.Format1Note;
import dev.dibs.internal.notes.Note;
import dev.dibs.internal.orders.Allowance;
import dev.dibs.internal.orders.OrderState;
import dev.dibs.internal.pools.PoolState;
import dev.dibs.internal.pools.UnitState;
import dev.dibs.internal.records.RecordState;
import dev.dibs.internal.stock.HistoryPage;
import dev.dibs.internal.stock.ItemState;
import dev.dibs.internal.stock.LimitGroup;
import dev.dibs.internal.stock.Opening;
import dev.dibs.internal.transactions.Receipt;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;

/** The kinds of entry. Their codes are part of every store's format. */
public enum Kind {
  ITEM('i', ItemState.class),
  /** The changes that one commit made to one item. Written once. */
  HISTORY('h', HistoryPage.class),
  /** When an item's sale will open. */
  OPENING('w', Opening.class),
  ORDER('o', OrderState.class),
  /** A step made in a caller's transaction that an item or a pool does not show yet. */
  NOTE('m', Note.class),
  FORMAT_1_NOTE('n', Format1Note.class),
  /** How much of a per-buyer limit one buyer has used. */
  ALLOWANCE('a', Allowance.class),
  /** Which items and pools have moved into or out of a group that shares a limit. */
  LIMIT_GROUP('g', LimitGroup.class),
  POOL('p', PoolState.class),
  UNIT('u', UnitState.class),
  RECEIPT('k', Receipt.class),
  COUNTER('c', CounterState.class),
  LEASE('l', LeaseState.class),
  RECORD('r', RecordState.class),
  /** Where the clock was last known to stand. */
  CLOCK('t', ClockMark.class),
  /** Says that the store was restored from a backup, and whether that finished. */
  RESTORE('z', RestoreMark.class);

  private static final Kind[] ALL = values();

  /** Each kind's reader, made at its first use. */
  private static final ClassValue<ObjectReader> READERS =
      new ClassValue<>() {
        @Override
        protected ObjectReader computeValue(Class<?> type) {
          return Json.MAPPER
              .readerFor(type)
              .with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
        }
      };

  private final char code;
  private final Class<? extends Entity> type;

  Kind(char code, Class<? extends Entity> type) {
    this.code = code;
    this.type = type;
  }

  /** Returns the letter that keys of this kind start with. */
  public char code() {
    return code;
  }

  /**
   * Reads what {@link Entity#encode()} wrote.
   *
   * @throws StoreException for a field that this release does not know, since writing the value
   *     again or backing it up would drop the field
   */
  public Entity decode(byte[] json, int offset, int length) {
    try {
      return READERS.get(type).readValue(json, offset, length);
    } catch (UnrecognizedPropertyException e) {
      throw new StoreException(
          StoreException.Problem.REJECTED,
          "a stored %s has the field '%s', which this release of Dibs does not know: upgrade Dibs"
              .formatted(name().toLowerCase(Locale.ROOT), e.getPropertyName()),
          e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads what {@link Entity#encode()} wrote. */
  public Entity decode(byte[] json) {
    return decode(json, 0, json.length);
  }

  /** Returns the kind with this letter. */
  public static Kind of(char code) {
    for (Kind kind : ALL) {
      if (kind.code == code) {
        return kind;
      }
    }
    throw new IllegalArgumentException("no kind of entry has the code '" + code + "'");
  }
}
