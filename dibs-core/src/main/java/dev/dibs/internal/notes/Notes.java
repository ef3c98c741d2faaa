package dev.dibs.internal.notes;

import dev.dibs.internal.kinds.Kinds;
import dev.dibs.internal.rules.Chore;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Txn;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Range;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;

/** Writing, reading and settling notes. */
public final class Notes {
  private Notes() {}

  /** Leaves a note on a thing for a step of an order. */
  public static void leave(
      Txn txn, Key key, String orderId, Note.Step step, long units, List<Note.Part> parts) {
    txn.put(
        Note.key(key, orderId, step == Note.Step.CONFIRMATION),
        new Note(
            txn.now(),
            step,
            units,
            new SplittableRandom(txn.newId()).nextInt(Integer.MAX_VALUE),
            parts));
  }

  /**
   * Returns how many units of a thing can be ordered, or {@code wanted} if that many can. Where
   * that depends on open transactions, it waits for them.
   */
  public static long availableUpTo(Txn txn, Key key, Noted thing, long wanted) {
    return above(txn, key, thing, thing.soldOutLevel(), wanted, Notes::drain);
  }

  /**
   * Returns how far a level is above a floor, or {@code wanted} if it is that far.
   *
   * @param drain makes the stored totals the whole truth
   */
  public static long above(
      Txn txn, Key key, Noted thing, long floor, long wanted, BiConsumer<Txn, Key> drain) {
    if (wanted <= 0) {
      return wanted;
    }
    if (thing.gauge(Noted.SURE_LEVEL) >= floor + wanted) {
      txn.rely(key, Noted.SURE_LEVEL, floor + wanted, Long.MAX_VALUE);
      return wanted;
    }
    if (thing.gauge(Noted.LEVEL) <= floor) {
      txn.rely(key, Noted.LEVEL, Long.MIN_VALUE, floor);
      return 0;
    }
    txn.relyExactly(key);
    if (thing.reserved() > 0) {
      drain.accept(txn, key);
    }
    long level = txn.require(key, Noted.class).gauge(Noted.LEVEL);
    return Math.max(0, Math.min(wanted, level - floor));
  }

  /** Returns a thing's totals with all that its committed notes owe. It writes nothing. */
  public static <T extends Noted> T shown(Txn txn, Key key, T stored, Class<T> type) {
    Noted[] shown = {stored};
    forEach(txn, key, stored, (at, note) -> shown[0] = shown[0].after(Note.orderOf(at), note));
    return type.cast(shown[0]);
  }

  /**
   * Makes a thing's stored totals the whole truth, if it exists: waits for the transactions that
   * have reserved any of it, settles its notes, and lets go of what was reserved in vain.
   */
  public static void drain(Txn txn, Key key) {
    Noted thing = txn.get(key, Noted.class);
    if (thing == null) {
      return;
    }
    if (thing.reserved() > 0) {
      txn.requireSole(key, draining(key));
    }
    settleAll(txn, key, thing);
    Noted settled = txn.require(key, Noted.class);
    if (settled.reserved() > 0) {
      txn.put(key, settled.withReserved(0));
    }
  }

  /** Settles the notes on a thing that are committed, without waiting for any others. */
  public static void settleAll(Txn txn, Key key, Noted thing) {
    forEach(txn, key, thing, (at, note) -> settle(txn, key, at));
  }

  /** Visits the committed notes on a thing. */
  public static void forEach(Txn txn, Key key, Noted thing, BiConsumer<Key, Note> visitor) {
    if (!txn.joinable() || !thing.mayHaveNotes()) {
      return;
    }
    Range all = Range.Prefixed.under(Note.KIND, key.text());
    for (Entry found = txn.first(all); found != null; found = txn.first(all.following(found))) {
      visitor.accept(found.key(), txn.require(found.key(), Note.class));
    }
  }

  /** Names the notes that an order may have on a thing. */
  public static void load(Keys keys, Key thing, String orderId, boolean confirmed) {
    keys.need(Note.key(thing, orderId, false));
    if (confirmed) {
      keys.need(Note.key(thing, orderId, true));
    }
  }

  /** Settles the notes that an order has on a thing, so that its next step comes after them. */
  public static void settle(Txn txn, Key thing, String orderId, boolean confirmed) {
    settle(txn, thing, Note.key(thing, orderId, false));
    if (confirmed) {
      settle(txn, thing, Note.key(thing, orderId, true));
    }
  }

  private static void settle(Txn txn, Key thing, Key at) {
    Note note = txn.get(at, Note.class);
    if (note != null) {
      txn.roughly(thing, Noted.class).settle(txn, thing, Note.orderOf(at), note);
      txn.delete(at);
    }
  }

  /** Returns the chore that settles a note. */
  static Chore settling(Key at, Kinds kinds) {
    Key thing = Note.thingOf(at, kinds);
    String orderId = Note.orderOf(at);
    boolean confirmation = at.equals(Note.key(thing, orderId, true));
    return new Chore(at) {
      @Override
      public void load(Keys keys) {
        Notes.load(keys, thing, orderId, confirmation);
        keys.need(thing);
      }

      @Override
      public boolean commutes() {
        return true;
      }

      @Override
      protected void perform(Txn txn) {
        if (txn.get(key, Note.class) != null) {
          settle(txn, thing, orderId, confirmation);
        }
      }
    };
  }

  private static Chore draining(Key thing) {
    return new Chore(thing) {
      @Override
      protected void perform(Txn txn) {
        drain(txn, key);
      }
    };
  }
}
