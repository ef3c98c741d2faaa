package dev.dibs.server.csv;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Count;
import dev.dibs.Item;
import dev.dibs.Settings;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** An export that comes back after the store has moved on. */
class RoundTripTest extends Shop {
  private static final Settings ALL =
      Settings.none()
          .safetyStock(1)
          .backorderLimit(2)
          .lowStockAt(0)
          .perBuyerLimit(4)
          .limitGroup("shoes")
          .opensAt(Instant.EPOCH)
          .closesAt(Instant.parse("2999-01-01T00:00:00.5Z"));

  private String exported = "";

  @BeforeEach
  void exportAndMoveOn() throws IOException {
    for (String sku : List.of("counted", "deleted", "paused", "reborn")) {
      dibs.stock().create(sku, 10, ALL).orThrow();
    }
    exported = export();
    dibs.stock().count("counted", Count.overwrite(2)).orThrow();
    dibs.stock().delete("deleted").orThrow();
    Settings other = Settings.none().paused(true).safetyStock(0).clear(Settings.Name.CLOSES_AT);
    dibs.stock().update("paused", other).orThrow();
    dibs.stock().idempotencyKey("k").adjust("paused", -3).orThrow();
    dibs.stock().delete("reborn").orThrow();
    dibs.stock().create("reborn", 3).orThrow();
  }

  private static String edit(String csv, String sku, Column column, String cell) {
    return csv.lines()
        .map(line -> line.split(",", -1))
        .map(
            cells -> {
              int place = Column.ALL.indexOf(column);
              cells[place] = cells[0].equals(sku) ? cell : cells[place];
              return String.join(",", cells);
            })
        .collect(joining("\n"));
  }

  private Item paused() {
    return dibs.stock().get("paused").orThrow();
  }

  @Test
  void anUntouchedFileChangesNothingHoweverItsCellsAreSpelt() throws IOException {
    String before = export();
    String respelt =
        exported.replace("false", "NO").replace(",10,", ",10.0,").replace("00:00:00Z", "09:00+09");

    assertThat(load(exported, BY_MARK).unchanged()).isEqualTo(4);
    assertThat(load(respelt, BY_MARK).unchanged()).isEqualTo(4);
    assertThat(export()).isEqualTo(before);
  }

  @Test
  void anEditedCellChangesOnlyItself() {
    load(edit(exported, "paused", Column.ON_HAND, "20"), BY_MARK);
    load(edit(exported, "paused", Column.LOW_STOCK_AT, ""), BY_MARK);
    load(edit(exported, "paused", Column.PER_BUYER_LIMIT, "5"), BY_MARK);
    load(edit(exported, "counted", Column.PAUSED, "yes"), BY_MARK);

    assertThat(paused())
        .extracting(
            Item::lowStockAt, Item::perBuyerLimit, Item::paused, Item::safetyStock, Item::closesAt)
        .containsExactly(null, 5L, true, 0L, null);
    assertThat(dibs.stock().get("counted").orThrow().paused()).isTrue();
    assertThat(onHand()).isEqualTo(Map.of("counted", 2L, "paused", 17L, "reborn", 3L));
  }

  @Test
  void anEditedFigureThatWasOvertakenIsABadRow() {
    assertThat(errors(exported.replace(",10,", ",11,"), BY_MARK))
        .satisfiesExactly(
            error -> assertThat(error).contains("'counted'", "has been counted or created"),
            error -> assertThat(error).contains("'deleted'", "has been deleted"),
            error -> assertThat(error).contains("'reborn'", "has been counted or created"));
  }

  @Test
  void aFileCanBeEditedFurtherAndImportedAgain() {
    String first = edit(exported, "paused", Column.ON_HAND, "20");
    load(first, BY_MARK);

    assertThat(load(edit(first, "counted", Column.PAUSED, "yes"), BY_MARK))
        .extracting(ImportReport::changed, ImportReport::unchanged)
        .containsExactly(1L, 3L);
    assertThat(paused().onHand()).isEqualTo(17);
  }

  @Test
  void theSameFileUndoesNothingThatFollowedItsImport() {
    String edited =
        edit(edit(exported, "paused", Column.ON_HAND, "40"), "paused", Column.SAFETY_STOCK, "9");
    load(edited, BY_MARK);
    dibs.stock().count("paused", Count.overwrite(2)).orThrow();
    Item latest = dibs.stock().update("paused", Settings.none().safetyStock(1)).orThrow();

    assertThat(load(edited, BY_MARK).skipped()).isOne();
    assertThat(paused()).isEqualTo(latest);
  }

  @Test
  void aCountAsOfATimeLeavesUneditedSettingsAlone() {
    assertThat(errors(exported, new Mode.AsOf(clock.instant()))).isEmpty();
    assertThat(paused().paused()).isTrue();
    assertThat(onHand()).doesNotContainKey("deleted");
  }

  @Test
  void aRowCopiedToAnotherSkuHasNoMark() {
    assertThat(load(edit(exported, "deleted", Column.SKU, "fresh"), BY_MARK).created()).isOne();
    assertThat(errors(edit(exported, "deleted", Column.SKU, "fresh") + "\n", BY_MARK))
        .singleElement()
        .asString()
        .contains("needs its own mark");
    assertThat(errors(exported.replace("x,", ","), BY_MARK))
        .hasSize(4)
        .allMatch(error -> error.contains("is not as an export writes it"));
  }

  @Test
  void aBareMarkBringsBackNeitherAFigureNorAnItem() {
    String bare = exported.replaceAll(",m([0-9]+)_\\w+,", ",$1,");
    assertThat(errors(bare, BY_MARK)).hasSize(3).noneMatch(error -> error.contains("'paused'"));
  }

  @Test
  void aBundleKeepsItsPartsAndIsNotCreatedWithoutThem() throws IOException {
    dibs.stock().createUntracked("box", Settings.none().uses("paused", 2)).orThrow();
    String withBox = export();

    load(edit(withBox, "box", Column.PER_BUYER_LIMIT, "5"), BY_MARK);
    assertThat(dibs.stock().delete("box").orThrow())
        .extracting(Item::perBuyerLimit, Item::tracked, item -> item.uses().size())
        .containsExactly(5L, false, 1);
    assertThat(errors(withBox, new Mode.Overwrite()))
        .singleElement()
        .asString()
        .contains("'box'", "had parts");
  }

  @Test
  void anExportFillsAnotherStore() {
    Shop other = new Shop() {};
    other.folder = folder;
    try {
      assertThat(other.load(exported, BY_MARK).created()).isEqualTo(4);
      assertThat(other.load(exported + "\n", BY_MARK).unchanged()).isEqualTo(4);
    } finally {
      other.close();
    }
  }
}
