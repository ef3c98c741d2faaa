package dev.dibs.internal.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.dibs.RecordVersion;
import dev.dibs.Value;
import dev.dibs.Value.Document;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.DayOfWeek;
import java.time.OffsetDateTime;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class MappingTest {
  record Part(String name, int count) {}

  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME)
  @JsonSubTypes(@JsonSubTypes.Type(Circle.class))
  interface Shape {}

  record Circle(int radius) implements Shape {}

  record Drawing(Set<Shape> shapes) {}

  record Rich(
      UUID id,
      OffsetDateTime at,
      BigDecimal price,
      ByteBuffer photo,
      Set<String> tags,
      Set<Long> sizes,
      Set<DayOfWeek> days,
      Set<Part> parts,
      Set<String> none,
      List<Part> list,
      Value raw,
      String absent) {}

  record Versioned(String name, @RecordVersion String version) {}

  record Numbered(@RecordVersion long version) {}

  public static final class Bean {
    @RecordVersion private String tag;
    public byte[] bytes;

    public String getTag() {
      return tag;
    }

    public void setTag(String tag) {
      this.tag = tag;
    }
  }

  static Rich rich() {
    return new Rich(
        UUID.randomUUID(),
        OffsetDateTime.parse("2030-01-02T03:04:05.000000006+09:00"),
        new BigDecimal("1234567890123456789.0123456789"),
        ByteBuffer.wrap(new byte[] {1, 2}),
        Set.of("a", "b"),
        Set.of(1L),
        Set.of(DayOfWeek.MONDAY),
        Set.of(new Part("p", 1)),
        Set.of(),
        List.of(new Part("q", 2)),
        Value.setOf(1, 2),
        null);
  }

  @Test
  void aRecordClassSurvivesTheRoundTrip() {
    Rich rich = rich();
    Document value = Mapping.toDocument(rich);
    assertThat(value.get("tags")).isEqualTo(Value.setOf("a", "b"));
    assertThat(value.get("photo").type()).isEqualTo(Value.Type.B);
    assertThat(value.get("parts").type()).isEqualTo(Value.Type.L);
    assertThat(value.attributes()).doesNotContainKeys("none", "absent");
    assertThat(value.as(Rich.class)).isEqualTo(rich);
    assertThat(Value.of(value.as(Map.class))).isEqualTo(value);
  }

  @Test
  void aSetOfObjectsKeepsTheirTypesAndHasOneOrder() {
    var drawing = new Drawing(new LinkedHashSet<>(List.of(new Circle(2), new Circle(1))));
    var reversed = new Drawing(new LinkedHashSet<>(List.of(new Circle(1), new Circle(2))));
    assertThat(Value.of(drawing)).isEqualTo(Value.of(reversed));
    assertThat(Value.of(drawing).as(Drawing.class)).isEqualTo(drawing);
  }

  @Test
  void theVersionPropertyIsFilledInAndNotStored() {
    Document stored = Document.EMPTY.with("name", "a");
    assertThat(RecordClass.read(Versioned.class, stored, "t")).isEqualTo(new Versioned("a", "t"));
    assertThat(RecordClass.split(new Versioned("a", "t")))
        .isEqualTo(new RecordClass.Parts(stored, "t"));
    assertThat(RecordClass.split(new Versioned("a", null)).tag()).isNull();

    Document bytes = Document.EMPTY.with("bytes", new byte[] {9});
    Bean bean = RecordClass.read(Bean.class, bytes, "t");
    assertThat(RecordClass.split(bean)).isEqualTo(new RecordClass.Parts(bytes, "t"));
  }

  @Test
  void aNumberIsNoVersionProperty() {
    assertThatThrownBy(() -> RecordClass.split(new Numbered(1)))
        .hasMessageContaining("must be a String");
    assertThatThrownBy(() -> RecordClass.read(Numbered.class, Document.EMPTY, "t"))
        .hasMessageContaining("must be a String");
  }

  @Test
  void aMergeSparesWhatTheClassNeverSaw() {
    Document stored = Mapping.toDocument(Map.of("x", 1, "gone", 2, "m", Map.of("a", 1, "y", 2)));
    Document before = Mapping.toDocument(Map.of("gone", 2, "m", Map.of("a", 1)));
    Document after = Mapping.toDocument(Map.of("new", 3, "m", Map.of("a", 5)));
    assertThat(RecordClass.merge(stored, before, after))
        .isEqualTo(Value.of(Map.of("x", 1, "new", 3, "m", Map.of("a", 5, "y", 2))));
  }

  @Test
  void refusesWhatWouldLoseInformation() {
    assertThatThrownBy(() -> Value.of(Map.of("count", 1.5)).as(Part.class))
        .hasMessageContaining("count");
    assertThatThrownBy(() -> Value.of(Map.of("count", 1L << 40)).as(Part.class))
        .hasMessageContaining("out of range");
    assertThatThrownBy(() -> Value.of(Double.NaN)).hasMessageContaining("finite");
    assertThatThrownBy(() -> Mapping.toDocument("text")).hasMessageContaining("must be an object");
  }
}
