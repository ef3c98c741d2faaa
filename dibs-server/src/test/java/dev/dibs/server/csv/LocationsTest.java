package dev.dibs.server.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Item;
import dev.dibs.Location;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A file has one figure for each item, which cannot say where among several locations it is. */
class LocationsTest extends Shop {
  @BeforeEach
  void stock() {
    dibs.stock().create("one", 0).orThrow();
    dibs.stock().addLocation("one", "north", 3).orThrow();
    dibs.stock().create("two", 4).orThrow();
    dibs.stock().addLocation("two", "north", 1).orThrow();
  }

  @Test
  void noModeChangesTheFigureOfAnItemWithSeveral() throws IOException {
    Item before = dibs.stock().get("two").orThrow();
    for (Mode mode :
        List.of(new Mode.Overwrite(), new Mode.Add(null), new Mode.AsOf(clock.instant()))) {
      assertThat(errors("sku,on_hand\ntwo,9\n", mode))
          .singleElement()
          .asString()
          .contains("2 locations");
    }
    assertThat(errors(export().replace("two,5", "two,9"), BY_MARK))
        .singleElement()
        .asString()
        .contains("2 locations");
    assertThat(load(export(), BY_MARK).changed()).isZero();
    assertThat(dibs.stock().get("two").orThrow()).isEqualTo(before);
  }

  @Test
  void theFigureOfAnItemWithOneIsThatLocations() throws IOException {
    String edited = export().replace("one,3", "one,7");
    dibs.stock().idempotencyKey("k").adjust("one", -1).orThrow();
    assertThat(errors(edited, BY_MARK)).isEmpty();
    assertThat(dibs.stock().get("one").orThrow().locations())
        .extracting(Location::onHand)
        .containsExactly(6L);
  }

  @Test
  void anExportDoesNotCreateItWithoutItsLocations() throws IOException {
    String exported = export();
    dibs.stock().delete("two").orThrow();
    assertThat(errors(exported, new Mode.Overwrite()))
        .singleElement()
        .asString()
        .contains("or locations");
  }
}
