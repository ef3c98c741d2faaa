package dev.dibs.internal.log;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import com.fasterxml.jackson.databind.SerializerProvider;
import dev.dibs.Event;
import dev.dibs.internal.Json;
import dev.dibs.internal.rules.Fact;
import dev.dibs.store.Log;
import dev.dibs.store.PackedEvents;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The stored form of events: a line of JSON each, so that a reader can skip without parsing. */
public final class EventLines {

  /** Only a restored event has a time of its own, since it shares a commit with later ones. */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  private record Stored(
      String type,
      String subject,
      long version,
      int byExpiry,
      Map<String, Object> data,
      @Nullable Long at) {}

  private EventLines() {}

  /** Packs the events of a commit. */
  public static PackedEvents pack(List<Fact> facts) {
    if (facts.isEmpty()) {
      return PackedEvents.NONE;
    }
    ByteArrayBuilder bytes = new ByteArrayBuilder(160 * facts.size());
    SerializerProvider serializers = Json.MAPPER.getSerializerProviderInstance();
    try (JsonGenerator json = Json.MAPPER.createGenerator(bytes)) {
      json.setRootValueSeparator(null);
      for (Fact fact : facts) {
        json.writeStartArray();
        json.writeString(fact.type());
        json.writeString(fact.subject());
        json.writeNumber(fact.version());
        json.writeNumber(fact.cause() == Event.Cause.EXPIRY ? 1 : 0);
        serializers.defaultSerializeValue(fact.data(), json);
        json.writeEndArray();
        json.writeRaw('\n');
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new PackedEvents(facts.size(), bytes.toByteArray());
  }

  /** Visits the events of a commit made {@code at}, each as a line that has its own time. */
  public static void forEachTimed(PackedEvents events, long at, Consumer<byte[]> visitor) {
    byte[] lines = events.lines();
    byte[] time = ("," + at + "]\n").getBytes(StandardCharsets.US_ASCII);
    for (int start = 0, end = 0; end < lines.length; end++) {
      if (lines[end] == '\n') {
        // The data is an object, so a line that has no time ends in "}]".
        if (lines[end - 2] == '}') {
          byte[] line = Arrays.copyOfRange(lines, start, end - 1 + time.length);
          System.arraycopy(time, 0, line, line.length - time.length, time.length);
          visitor.accept(line);
        } else {
          visitor.accept(Arrays.copyOfRange(lines, start, end + 1));
        }
        start = end + 1;
      }
    }
  }

  /**
   * Adds a commit's events, less the first {@code skip}, until there are {@code limit} or they hold
   * about {@code values} values. Returns how many of those are left.
   */
  public static int unpack(
      long epoch, Log.Segment segment, int skip, int limit, int values, List<Event> events) {
    int left = values;
    byte[] lines = segment.events().lines();
    int count = segment.events().count();
    Instant at = Instant.ofEpochMilli(segment.at());
    for (int index = 0, start = 0; index < count && events.size() < limit && left > 0; index++) {
      int end = start;
      int marks = 0;
      while (lines[end] != '\n') {
        marks += lines[end] == ',' || lines[end] == '{' || lines[end] == '[' ? 1 : 0;
        end++;
      }
      if (index >= skip) {
        left -= marks;
        Stored stored = Json.read(lines, start, end - start, Stored.class);
        Cursor next =
            index + 1 == count
                ? new Cursor(epoch, segment.position() + 1, 0, segment.commit())
                : new Cursor(epoch, segment.position(), index + 1, segment.commit());
        events.add(
            new Event(
                next.toString(),
                stored.type(),
                stored.subject(),
                stored.version(),
                stored.at() == null ? at : Instant.ofEpochMilli(stored.at()),
                stored.byExpiry() == 1 ? Event.Cause.EXPIRY : Event.Cause.CALLER,
                Collections.unmodifiableMap(stored.data())));
      }
      start = end + 1;
    }
    return left;
  }
}
