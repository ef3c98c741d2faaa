package dev.dibs.internal.stock;

import dev.dibs.internal.kinds.Descriptor;
import dev.dibs.internal.kinds.Duty;
import dev.dibs.internal.kinds.Timing;
import dev.dibs.internal.rules.Chore;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.TermsPatch;
import dev.dibs.store.Entity;
import dev.dibs.store.Key;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Falls due when an item's sale opens, since no change to the item marks that moment. */
public record Opening(long at) implements Entity {
  public static final Descriptor KIND =
      Descriptor.of('w', "opening", Opening.class)
          .duty(Duty.every(Duration.ofSeconds(1), Timing.CLOCK, Opening::announcing))
          .build();

  static Key key(String sku) {
    return Key.of(KIND, sku);
  }

  /** Names what {@link #follow} will need for a change of settings. */
  static void load(Keys keys, String sku, TermsPatch settings) {
    if (settings.setsOpening()) {
      keys.need(key(sku));
    }
  }

  /** Keeps an item's opening in step with its {@code opensAt}. Call it before the item changes. */
  static void follow(Txn txn, String sku, ItemState item, @Nullable Instant after) {
    Opening next =
        after != null && txn.now() < after.toEpochMilli()
            ? new Opening(after.toEpochMilli())
            : null;
    Instant before = item.terms().opensAt();
    // The first change since an opening may have overtaken the sweep.
    boolean firstSince = before != null && item.changedAt() < before.toEpochMilli();
    if (next == null && !firstSince && Objects.equals(before, after)) {
      return;
    }
    Key key = key(sku);
    announceIfDue(txn, key);
    if (Objects.equals(next, txn.get(key, Opening.class))) {
      return;
    }
    if (next == null) {
      txn.delete(key);
    } else {
      txn.put(key, next);
    }
  }

  /** Returns the chore that announces an opening. */
  private static Chore announcing(Key openingKey) {
    return new Chore(openingKey) {
      @Override
      public void load(Keys keys) {
        keys.need(key);
        keys.need(ItemState.key(key.path()));
      }

      @Override
      protected void perform(Txn txn) {
        announceIfDue(txn, key);
      }
    };
  }

  private static void announceIfDue(Txn txn, Key key) {
    Opening opening = txn.get(key, Opening.class);
    if (opening != null && opening.at <= txn.now()) {
      txn.delete(key);
      ItemState item = txn.get(ItemState.key(key.path()), ItemState.class);
      if (item != null) {
        StockChange.announceOpening(txn, key.path(), item);
      }
    }
  }

  @Override
  public int weight() {
    return 32;
  }

  @Override
  public long due() {
    return at;
  }
}
