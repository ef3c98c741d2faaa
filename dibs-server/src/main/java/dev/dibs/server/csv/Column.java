package dev.dibs.server.csv;

import dev.dibs.Item;
import dev.dibs.Settings;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The columns of a stock file, in the order of an export. */
enum Column {
  SKU("itemsku productsku variantsku itemcode productcode itemnumber article item product"),
  ON_HAND("quantity qty stock quantityonhand qtyonhand stockonhand stockquantity inventory count"),
  MARK(""),
  SAFETY_STOCK(""),
  BACKORDER_LIMIT(""),
  LOW_STOCK_AT(""),
  PER_BUYER_LIMIT(""),
  LIMIT_GROUP(""),
  PAUSED(""),
  OPENS_AT(""),
  CLOSES_AT("");

  static final List<Column> ALL = List.of(values());

  /** The columns that hold a {@link Settings.Name} of the same name. */
  static final List<Column> SETTINGS = List.copyOf(EnumSet.range(SAFETY_STOCK, CLOSES_AT));

  private final String title = name().toLowerCase(Locale.ROOT);
  private final String synonyms;

  Column(String synonyms) {
    this.synonyms = synonyms;
  }

  /** Returns the heading that an export gives it. */
  String title() {
    return title;
  }

  /** Tells whether a heading is this column's own, in any case and with any punctuation. */
  boolean isTitled(String heading) {
    return letters(heading).equals(letters(title));
  }

  boolean isAlsoCalled(String heading) {
    return !synonyms.isEmpty() && List.of(synonyms.split(" ")).contains(letters(heading));
  }

  private static String letters(String heading) {
    return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
  }

  /** Returns an item's value in this column. */
  @Nullable Object of(Item item) {
    return switch (this) {
      case SKU -> item.sku();
      case ON_HAND -> item.onHand();
      case MARK -> Origin.cell(item);
      case SAFETY_STOCK -> item.safetyStock();
      case BACKORDER_LIMIT -> item.backorderLimit();
      case LOW_STOCK_AT -> item.lowStockAt();
      case PER_BUYER_LIMIT -> item.perBuyerLimit();
      case LIMIT_GROUP -> item.limitGroup();
      case PAUSED -> item.paused();
      case OPENS_AT -> item.opensAt();
      case CLOSES_AT -> item.closesAt();
    };
  }

  /** Returns the settings with this one as a cell gives it. An empty cell gives the default. */
  Settings set(Settings settings, String cell) {
    boolean empty = cell.isEmpty();
    if (empty && isDefault(null)) {
      return settings.clear(setting());
    }
    return switch (this) {
      case SAFETY_STOCK -> settings.safetyStock(empty ? 0 : Cells.amount(title, cell));
      case BACKORDER_LIMIT -> settings.backorderLimit(empty ? 0 : Cells.amount(title, cell));
      case LOW_STOCK_AT -> settings.lowStockAt(Cells.amount(title, cell));
      case PER_BUYER_LIMIT -> settings.perBuyerLimit(Cells.amount(title, cell));
      case LIMIT_GROUP -> settings.limitGroup(Cells.name(title, cell));
      case PAUSED -> settings.paused(!empty && Cells.flag(title, cell));
      case OPENS_AT -> settings.opensAt(Cells.time(title, cell));
      case CLOSES_AT -> settings.closesAt(Cells.time(title, cell));
      case SKU, ON_HAND, MARK -> throw new AssertionError(title + " is no setting");
    };
  }

  /** Tells whether a value of this setting is the one that an empty cell gives. */
  boolean isDefault(@Nullable Object value) {
    return switch (this) {
      case SAFETY_STOCK, BACKORDER_LIMIT -> Objects.equals(value, 0L);
      case PAUSED -> Objects.equals(value, false);
      default -> value == null;
    };
  }

  Settings.Name setting() {
    return Settings.Name.valueOf(name());
  }
}
