package dev.dibs.internal.supply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.dibs.Item;
import dev.dibs.Page;
import dev.dibs.internal.notes.Note;
import dev.dibs.internal.notes.Noted;
import dev.dibs.internal.notes.Notes;
import dev.dibs.internal.rules.Command;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Pages;
import dev.dibs.internal.rules.Query;
import dev.dibs.internal.rules.Txn;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What can really be bought of a thing: the least that it and its parts allow.
 *
 * @param onSale whether a buyer could have a unit now
 */
public record Availability(long units, boolean onSale) {
  private static final long UNBOUNDED = Long.MAX_VALUE;

  /** Names what the view of the thing at a key will need. */
  public static void load(Keys keys, Key key) {
    Offer thing = keys.peek(key, Offer.class);
    keys.needParts(Note.parent(key));
    if (thing != null) {
      loadParts(keys, thing.uses());
    }
  }

  static void loadParts(Keys keys, List<Want> parts) {
    for (Want part : parts) {
      keys.need(part.key());
      keys.needParts(Note.parent(part.key()));
    }
  }

  /** Returns it for a thing whose own totals already show its notes. */
  public static Availability of(Txn txn, Offer thing) {
    return of(thing, txn.now(), part -> shown(txn, part));
  }

  /** Returns it for a thing that has no parts. */
  public static Availability alone(Offer thing, long now) {
    return of(thing, now, part -> null);
  }

  private static Availability of(Offer thing, long now, Function<Key, @Nullable Offer> parts) {
    long units = bound(thing, 1);
    boolean open = isOpen(thing, 1, now);
    for (Want use : thing.uses()) {
      Offer part = parts.apply(use.key());
      units = part == null ? 0 : Math.min(units, bound(part, use.quantity()));
      open &= part != null && isOpen(part, use.quantity(), now);
    }
    return new Availability(units == UNBOUNDED ? Item.UNLIMITED : units, open && units > 0);
  }

  private static long bound(Offer offer, long each) {
    return offer.terms().untracked() ? UNBOUNDED : offer.available() / each;
  }

  private static boolean isOpen(Offer offer, long each, long now) {
    Long limit = offer.terms().perBuyerLimit();
    return offer.terms().onSaleAt(now) && (limit == null || each <= limit);
  }

  /** A write that quotes a part's totals waits for open transactions, as it does for its own. */
  private static @Nullable Offer shown(Txn txn, Key part) {
    if (txn.writing()) {
      Notes.drain(txn, part);
    }
    Noted stored = txn.get(part, Noted.class);
    return stored == null ? null : (Offer) Notes.shown(txn, part, stored, Noted.class);
  }

  /**
   * Returns the views of a page of things. Those that have parts or locations, or whose notes may
   * count, are read again through {@code get}.
   */
  public static <V> Page<V> views(
      Query.Lookup lookup,
      Page<Entry> page,
      BiFunction<Entry, Availability, V> view,
      Function<String, Command<V>> get,
      Class<V> type) {
    Predicate<Entry> incomplete =
        entry ->
            !((Offer) entry.value()).terms().uses().isEmpty()
                || ((Offer) entry.value()).terms().spread() != null
                || (lookup.joinable() && ((Noted) entry.value()).mayHaveNotes());
    long now = lookup.now();
    return Pages.views(
        lookup,
        page,
        incomplete,
        entry -> view.apply(entry, alone((Offer) entry.value(), now)),
        get,
        type);
  }

  /** Returns a receipt's view, with what format 1 did not keep in it. */
  public static JsonNode completed(JsonNode view) {
    if (view.has("onSale")) {
      return view;
    }
    ObjectNode whole = view.deepCopy();
    whole.putArray("uses");
    return whole
        .put("tracked", true)
        .put("free", view.path("available").asLong())
        .put("onSale", view.path("available").asLong() > 0 && !view.path("paused").asBoolean());
  }
}
