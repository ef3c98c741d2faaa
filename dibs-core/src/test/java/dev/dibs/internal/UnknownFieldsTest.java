package dev.dibs.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dibs.internal.catalogue.Catalogue;
import dev.dibs.internal.kinds.Descriptor;
import dev.dibs.internal.records.RecordState;
import dev.dibs.internal.stock.ItemState;
import dev.dibs.store.Kind;
import dev.dibs.store.StoreException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A value that was read without one of its fields would be written back without it. */
class UnknownFieldsTest {

  static List<Descriptor> kinds() {
    return Catalogue.KINDS.all();
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void aValueWithAFieldOfALaterReleaseIsRefused(Kind kind) {
    assertRefused(
        kind, kind == RecordState.KIND ? "{\"value\":{},\"colour\":1}" : "{\"colour\":1}");
  }

  @Test
  void soIsOneWhosePartHasSuchAField() {
    assertRefused(ItemState.KIND, "{\"version\":1,\"terms\":{\"colour\":1}}");
  }

  private static void assertRefused(Kind kind, String json) {
    assertThatThrownBy(() -> kind.decode(json.getBytes(UTF_8)))
        .isInstanceOf(StoreException.class)
        .hasMessageContainingAll("'colour'", "upgrade Dibs");
  }
}
