package dev.dibs.internal.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.PropertyNamingStrategies.KebabCaseStrategy;
import dev.dibs.InvalidValueException;
import dev.dibs.RecordVersion;
import dev.dibs.StoredRecord;
import dev.dibs.Value;
import dev.dibs.Value.Document;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Month;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.annotation.JsonNaming;
import tools.jackson.databind.annotation.JsonSerialize;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.util.StdConverter;

class Jackson3MappingTest {
  @JsonNaming(SnakeCaseStrategy.class)
  @JsonIgnoreProperties(ignoreUnknown = true)
  record Account(String ownerName, @RecordVersion String readAt) {}

  @JsonNaming(SnakeCaseStrategy.class)
  record Tolerant(@JsonAlias("ownerName") String ownerName, @JsonProperty("n") int bankNumber) {}

  @JsonNaming(SnakeCaseStrategy.class)
  record Box<T>(T theContent) {}

  @JsonNaming(SnakeCaseStrategy.class)
  @com.fasterxml.jackson.databind.annotation.JsonNaming(KebabCaseStrategy.class)
  record Both(String ownerName) {}

  @JsonNaming(SnakeCaseStrategy.class)
  @com.fasterxml.jackson.databind.annotation.JsonSerialize
  record Kept(String ownerName) {}

  record Plain<T>(T theContent) {}

  record Mixed(Box<Plain<Box<Both>>> nested, Set<Account> accounts) {}

  static final class ToCents extends StdConverter<BigDecimal, Long> {
    @Override
    public Long convert(BigDecimal price) {
      return price.movePointRight(2).longValueExact();
    }
  }

  static final class FromCents extends StdConverter<Long, BigDecimal> {
    @Override
    public BigDecimal convert(Long cents) {
      return BigDecimal.valueOf(cents, 2);
    }
  }

  record Priced(
      @JsonSerialize(converter = ToCents.class) @JsonDeserialize(converter = FromCents.class)
          BigDecimal price) {}

  @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
  @JsonSubTypes({@JsonSubTypes.Type(Card.class), @JsonSubTypes.Type(Cash.class)})
  interface Payment {}

  @JsonNaming(SnakeCaseStrategy.class)
  record Card(String lastDigits) implements Payment {}

  record Cash(int amount) implements Payment {}

  record Bill(List<Payment> payments) {}

  record Times(
      Instant at,
      ZonedDateTime zoned,
      LocalDate day,
      Month month,
      Duration span,
      Year year,
      OffsetDateTime utc,
      Date date,
      Map<Month, DayOfWeek> byMonth) {}

  record Boxes(Box<MappingTest.Rich> rich, Box<Times> times, Box<Float> fraction) {}

  @Test
  void itsAnnotationsApply() {
    Document stored = Document.EMPTY.with("owner_name", "Mina");
    assertThat(RecordClass.split(new Account("Mina", "t")))
        .isEqualTo(new RecordClass.Parts(stored, "t"));
    assertThat(RecordClass.read(Account.class, stored.with("more", 1), "t"))
        .isEqualTo(new Account("Mina", "t"));

    Priced priced = new Priced(new BigDecimal("12.34"));
    assertThat(Value.of(priced)).hasToString("{\"price\":1234}");
    assertThat(Value.of(priced).as(Priced.class)).isEqualTo(priced);
  }

  @Test
  void eachClassInsideAnotherKeepsItsOwnJackson() {
    var mixed =
        new Mixed(new Box<>(new Plain<>(new Box<>(new Both("a")))), Set.of(new Account("b", null)));
    assertThat(Value.of(mixed))
        .hasToString(
            """
            {"accounts":[{"owner_name":"b"}],\
            "nested":{"the_content":{"theContent":{"the_content":{"owner-name":"a"}}}}}""");
    assertThat(Value.of(mixed).as(Mixed.class)).isEqualTo(mixed);
  }

  @Test
  void subtypesKeepTheirNames() {
    var bill = new Bill(List.of(new Card("42"), new Cash(1)));
    assertThat(Value.of(bill))
        .hasToString(
            """
            {"payments":[{"@type":"Card","last_digits":"42"},{"@type":"Cash","amount":1}]}""");
    assertThat(Value.of(bill).as(Bill.class)).isEqualTo(bill);
    assertThat(Value.of(new Card("42")).as(Card.class)).isEqualTo(new Card("42"));
  }

  @Test
  void whatNoAnnotationChangesIsStoredAsEver() {
    var times =
        new Times(
            Instant.parse("2030-01-02T03:04:05.006Z"),
            ZonedDateTime.parse("2030-01-02T03:04:05+09:00[Asia/Seoul]"),
            LocalDate.of(2030, 1, 2),
            Month.MARCH,
            Duration.ofMinutes(90),
            Year.of(2030),
            OffsetDateTime.parse("2030-01-02T03:04:05Z"),
            Date.from(Instant.EPOCH),
            Map.of(Month.MAY, DayOfWeek.MONDAY));
    var boxes = new Boxes(new Box<>(MappingTest.rich()), new Box<>(times), new Box<>(0.1f));
    for (Box<?> box : List.of(boxes.rich(), boxes.times(), boxes.fraction())) {
      assertThat(Value.of(box)).isEqualTo(Document.EMPTY.with("the_content", box.theContent()));
    }
    assertThat(Value.of(boxes).as(Boxes.class)).isEqualTo(boxes);
  }

  @Test
  void aRecordWithTheNamesOfJavaIsNotReadAsEmpty() {
    Document old = Document.EMPTY.with("ownerName", "Mina").with("n", 1).with("bankNumber", 2);
    assertThatThrownBy(() -> old.as(Account.class))
        .isInstanceOf(InvalidValueException.class)
        .hasMessageContainingAll("ownerName", "owner_name", "@JsonAlias");
    assertThat(old.as(Tolerant.class)).isEqualTo(new Tolerant("Mina", 1));
    assertThat(old.as(Kept.class)).isEqualTo(new Kept("Mina"));
  }

  @Test
  void whatDoesNotFitIsAnInvalidValue() {
    assertThatThrownBy(() -> Value.of(Map.of("price", "free")).as(Priced.class))
        .isInstanceOf(InvalidValueException.class)
        .hasMessageContaining("free");
    assertThatThrownBy(() -> Value.of(new Box<>(Double.NaN)))
        .isInstanceOf(InvalidValueException.class)
        .hasMessageContaining("finite");
  }

  @Test
  void anApplicationsMapperFindsTheModule() {
    JsonMapper mapper = JsonMapper.builder().findAndAddModules().build();
    Document value = Mapping.toDocument(MappingTest.rich());
    var stored = new StoredRecord("c", "k", null, value, 1, "t", null);
    assertThat(mapper.writeValueAsString(value)).isEqualTo(value.toString());
    assertThat(mapper.convertValue(stored, StoredRecord.class)).isEqualTo(stored);
  }
}
