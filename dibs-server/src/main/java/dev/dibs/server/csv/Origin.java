package dev.dibs.server.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dibs.Item;
import dev.dibs.internal.input.Refusal;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * What a row's {@code mark} cell says of the item as it was exported, which shows the cells that
 * were edited since. The cell starts and ends with a letter, so spreadsheets leave it alone.
 *
 * @param onHand null if the cell is a bare mark, which says nothing of the other cells
 * @param settings for each setting that was not the default, a letter and a checksum of its value
 */
record Origin(long mark, @Nullable Long onHand, String settings) {
  private static final Pattern CELL =
      Pattern.compile("(m(-?[0-9]{1,16})_([0-9]{1,16})((?:_[A-Z][0-9a-f]{8})*))_([0-9a-f]{8})x");

  /** Stands for the settings that have no column. */
  private static final String UNLISTED = "_Z";

  /** Returns the cell of an item. */
  static String cell(Item item) {
    StringBuilder cell = new StringBuilder("m" + item.mark() + "_" + item.onHand());
    for (Column column : Column.SETTINGS) {
      cell.append(part(column, column.of(item)));
    }
    if (!item.tracked() || !item.uses().isEmpty() || !item.locations().isEmpty()) {
      cell.append(UNLISTED).append(checksum(List.of(item.tracked(), item.uses())));
    }
    return cell + "_" + checksum(item.sku() + cell) + "x";
  }

  /** Reads a cell. One that is empty, or was copied from another sku's row, says nothing. */
  static @Nullable Origin read(String sku, String cell) {
    if (cell.isEmpty()) {
      return null;
    }
    if (!Character.isLetter(cell.charAt(0))) {
      return new Origin(Cells.whole(Column.MARK.title(), cell), null, "");
    }
    Matcher parts = CELL.matcher(cell);
    if (!parts.matches()) {
      throw Refusal.invalid(
          Column.MARK.title(), Cells.quote(cell) + " is not as an export writes it");
    }
    return parts.group(5).equals(checksum(sku + parts.group(1)))
        ? new Origin(Long.parseLong(parts.group(2)), Long.valueOf(parts.group(3)), parts.group(4))
        : null;
  }

  /** Tells whether the item had settings that have no column. */
  boolean hadUnlistedSettings() {
    return settings.contains(UNLISTED);
  }

  /** Tells whether the export is known to have written this figure. */
  boolean had(long quantity) {
    return onHand != null && onHand == quantity;
  }

  /** Tells whether the export is known to have written this value of a setting. */
  boolean had(Column column, @Nullable Object value) {
    String part = part(column, value);
    return onHand != null
        && (part.isEmpty() ? !settings.contains(prefix(column)) : settings.contains(part));
  }

  private static String part(Column column, @Nullable Object value) {
    return column.isDefault(value) ? "" : prefix(column) + checksum(value);
  }

  private static String prefix(Column column) {
    return "_" + (char) ('A' + Column.SETTINGS.indexOf(column));
  }

  private static String checksum(@Nullable Object value) {
    CRC32 crc = new CRC32();
    crc.update(Objects.toString(value).getBytes(UTF_8));
    return HexFormat.of().toHexDigits((int) crc.getValue());
  }
}
