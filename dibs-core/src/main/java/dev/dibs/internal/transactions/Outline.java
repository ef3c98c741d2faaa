package dev.dibs.internal.transactions;

import dev.dibs.internal.Json;
import dev.dibs.internal.rules.Command;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * The name of a request and a short checksum of each of its parts, as one text. It only explains a
 * reused key: the fingerprint decides, so a collision merely leaves a part unnamed.
 */
final class Outline {
  private static final String UNEXPLAINED = "a different request";

  private Outline() {}

  static String of(Command<?> command, List<?> meaning) {
    StringBuilder outline = new StringBuilder(command.name());
    forEachPart(command.parts(), meaning, (name, sum) -> outline.append(' ').append(sum));
    return outline.toString();
  }

  /** Describes the request that had this outline, which is null in format 1, beside a command. */
  static String contrast(@Nullable String first, Command<?> command) {
    if (first == null) {
      return UNEXPLAINED;
    }
    List<String> words = List.of(first.split(" ", -1));
    if (!words.get(0).equals(command.name())) {
      return words.get(0) + ", not " + command.name();
    }
    List<String> names = new ArrayList<>();
    List<String> differing = new ArrayList<>();
    forEachPart(
        command.parts(),
        command.meaning(),
        (name, sum) -> {
          names.add(name);
          if (names.size() < words.size() && !words.get(names.size()).equals(sum)) {
            differing.add(name);
          }
        });
    if (names.size() != words.size() - 1) {
      differing.add("length");
    }
    return differing.isEmpty()
        ? UNEXPLAINED
        : "a request that differs in: " + String.join(", ", differing);
  }

  private static void forEachPart(List<?> names, List<?> values, BiConsumer<String, String> sums) {
    for (int i = 0; i < names.size(); i++) {
      Object value = values.get(i);
      if (names.get(i) instanceof List<?> inner) {
        forEachPart(inner, (List<?>) value, sums);
      } else {
        sums.accept((String) names.get(i), checksum(value));
      }
    }
  }

  private static String checksum(@Nullable Object value) {
    CRC32 sum = new CRC32();
    if (value != null) {
      sum.update(Json.bytes(value));
    }
    return HexFormat.of().toHexDigits(sum.getValue(), 5);
  }
}
