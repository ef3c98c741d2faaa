package dev.dibs.internal.stock;

import dev.dibs.Code;
import dev.dibs.Done;
import dev.dibs.Item;
import dev.dibs.Outcome;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Limits;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.requests.Call;
import dev.dibs.internal.requests.Options;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Reads many items as a batch of reads, which share one load with each other and other callers. */
public final class ManyItems {
  private ManyItems() {}

  /** Validates the skus of a call, and returns each once. */
  public static List<String> checked(List<String> skus) {
    Limits.atMost(skus.size(), Limits.PAGE, "skus a call");
    Set<String> names = new LinkedHashSet<>(2 * skus.size());
    skus.forEach(sku -> names.add(Check.name("sku", sku)));
    return List.copyOf(names);
  }

  /** Returns the reads of some skus, or one call that is refused for what is wrong with them. */
  public static List<Call<?>> reads(List<String> skus) {
    try {
      return checked(skus).stream()
          .<Call<?>>map(sku -> Call.of(new StockRequests.Get(sku), Options.NONE))
          .toList();
    } catch (Refusal refusal) {
      return List.of(Call.refused(refusal.reason()));
    }
  }

  /** Returns the items that the reads found, or the first outcome that tells of neither. */
  public static Outcome<List<Item>> found(List<Outcome<?>> reads) {
    List<Item> items = new ArrayList<>(reads.size());
    for (Outcome<?> read : reads) {
      if (read.isDone()) {
        items.add((Item) read.orThrow());
      } else if (read.code() != Code.NOT_FOUND) {
        return read.map(none -> List.of());
      }
    }
    return Done.unchanged(List.copyOf(items));
  }
}
