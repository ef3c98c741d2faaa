package dev.dibs.internal.supply;

import dev.dibs.Use;
import dev.dibs.internal.audit.Books;
import dev.dibs.internal.audit.Figure;
import dev.dibs.internal.kinds.Descriptor;
import dev.dibs.internal.rules.Txn;
import dev.dibs.store.Entity;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Range;
import dev.dibs.store.Walk;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * How many items and pools have an item among their parts. It is kept apart from the item, whose
 * version a new bundle must not change.
 */
public record PartUse(long wholes) implements Entity {
  public static final Descriptor KIND =
      Descriptor.of('b', "part", PartUse.class).auditedBy(PartUse::enterAll).build();

  private static final Figure WHOLES = new Figure("part", "wholes", "the settings that name it");
  private static final Figure USABLE = new Figure("part", "usable", "its item");

  /** With their items, so many can be read at one moment from every store. */
  private static final int AUDITED_TOGETHER = 40;

  /** Returns the key of an item's count. */
  public static Key key(String sku) {
    return Key.of(KIND, sku);
  }

  static long wholes(Txn txn, String sku) {
    PartUse use = txn.get(key(sku), PartUse.class);
    return use == null ? 0 : use.wholes;
  }

  static void add(Txn txn, String sku, long more) {
    long wholes = wholes(txn, sku) + more;
    if (wholes > 0) {
      txn.put(key(sku), new PartUse(wholes));
    } else {
      txn.delete(key(sku));
    }
  }

  /** Enters the parts that the entry of an item or a pool names. */
  public static void enterWhole(Books books, Entry whole) {
    for (Use part : ((Offer) whole.value()).terms().uses()) {
      books.counted(WHOLES.of(part.sku()), 1, whole.stamp());
    }
  }

  private static void enterAll(Books books) {
    new Walk(books.source(), Range.Prefixed.all(KIND), AUDITED_TOGETHER)
        .forEachPage(page -> enter(books, page));
  }

  private static void enter(Books books, List<Entry> page) {
    List<Key> keys =
        page.stream().flatMap(use -> Stream.of(use.key(), Parts.keyOf(use.key().path()))).toList();
    Map<Key, Entry> now = books.source().load(keys);
    for (Entry use : page) {
      String sku = use.key().path();
      books.stored(WHOLES.of(sku), ((PartUse) use.value()).wholes, use.stamp());
      if (now.containsKey(use.key())) {
        Entry item = now.get(Parts.keyOf(sku));
        boolean usable = item != null && ((Offer) item.value()).terms().uses().isEmpty();
        books.compare(USABLE.of(sku), 1, usable ? 1 : 0);
      }
    }
  }

  @Override
  public int weight() {
    return 32;
  }

  @Override
  public boolean worthCaching() {
    return false;
  }
}
