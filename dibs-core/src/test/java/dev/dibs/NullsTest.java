package dev.dibs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.dibs.internal.rules.Doomed;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Method;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** A null that a method does not declare never turns a request into another one. */
class NullsTest {
  private static final Map<String, Object> SAMPLES =
      Map.ofEntries(
          sample(String.class, "a"),
          sample(long.class, 1L),
          sample(boolean.class, true),
          sample(Duration.class, Duration.ofSeconds(1)),
          sample(Instant.class, Instant.EPOCH),
          sample(Object.class, Map.of("a", 1)),
          sample(Line.class, Line.item("a", 1)),
          sample(NewOrder.class, NewOrder.withId("a").line("a", 1)),
          sample(Amendment.class, Amendment.none().orRetake()),
          sample(Span.class, Span.of(Instant.EPOCH, Instant.EPOCH.plusSeconds(60))),
          sample(BookingCalendar.By.class, BookingCalendar.By.DAY),
          sample(Settings.class, Settings.none()),
          sample(LocationSettings.class, LocationSettings.none()),
          sample(Settings.Name.class, Settings.Name.PAUSED),
          sample(Count.class, Count.overwrite(1)),
          sample(Increment.class, Increment.by(1)),
          sample(RecordKey.class, RecordKey.of("a", "a")),
          sample(Put.class, Put.of(Map.of())),
          sample(Update.class, Update.of("REMOVE a")),
          sample(Condition.class, Condition.of("attribute_exists(a)")),
          Map.entry("java.util.List<dev.dibs.Line>", List.of(Line.item("a", 1))),
          Map.entry("java.util.List<dev.dibs.Use>", List.of(new Use("a", 1))),
          Map.entry("java.util.List<java.lang.String>", List.of("a")));

  private static Map.Entry<String, Object> sample(Class<?> type, Object value) {
    return Map.entry(type.getTypeName(), value);
  }

  @Test
  void anOperationRefusesIt() {
    assertThat(
            Stream.of(
                    Actions.stock(),
                    Actions.orders(),
                    Actions.pools(),
                    Actions.calendars(),
                    Actions.counters(),
                    Actions.leases(),
                    Actions.records())
                .flatMap(calls -> acceptedNulls(calls).stream()))
        .isEmpty();
  }

  @Test
  void aPartOfARequestRefusesIt() {
    assertThat(acceptedNulls(Settings.none())).isEmpty();
    assertThat(acceptedNulls(Amendment.none())).isEmpty();
    assertThat(acceptedNulls(Increment.by(1))).isEmpty();
    assertThat(acceptedNulls(NewOrder.withId("a").line("a", 1))).isEmpty();
  }

  @Test
  @SuppressWarnings("NullAway") // The null is the test.
  void theErrorNamesTheArgument() {
    assertThat(catchThrowable(() -> assertThat(NewOrder.withId("a").holdFor(null)).isNull()))
        .isInstanceOf(NullPointerException.class)
        .hasMessage("hold");
  }

  private static List<String> acceptedNulls(Object target) {
    List<String> accepted = new ArrayList<>();
    for (Method method : target.getClass().getMethods()) {
      AnnotatedType[] parameters = method.getAnnotatedParameterTypes();
      if (method.getDeclaringClass() == Object.class || method.getName().equals("equals")) {
        continue;
      }
      IntStream.range(0, parameters.length)
          .filter(i -> !method.getParameterTypes()[i].isPrimitive())
          .filter(i -> !parameters[i].isAnnotationPresent(Nullable.class))
          .filter(i -> accepts(target, method, i))
          .forEach(i -> accepted.add("argument " + i + " of " + method));
    }
    return accepted;
  }

  private static boolean accepts(Object target, Method method, int nullAt) {
    @Nullable Object[] arguments = new Object[method.getParameterCount()];
    for (int i = 0; i < arguments.length; i++) {
      String type = method.getGenericParameterTypes()[i].getTypeName();
      assertThat(SAMPLES).containsKey(type);
      arguments[i] = i == nullAt ? null : SAMPLES.get(type);
    }
    try {
      Object made = method.invoke(target, arguments);
      Object request = made instanceof NewOrder order ? Actions.orders().place(order) : made;
      return !(request instanceof Action<?> action && action.call.nested() instanceof Doomed);
    } catch (ReflectiveOperationException e) {
      assertThat(e).hasCauseInstanceOf(NullPointerException.class);
      return false;
    }
  }
}
