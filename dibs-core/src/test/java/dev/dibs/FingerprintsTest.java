package dev.dibs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.internal.transactions.Keyed;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;

/** A retry across an upgrade replays only if its fingerprint is the one in the stored receipt. */
class FingerprintsTest {
  @Test
  void everyKeyedRequestHasTheFingerprintOfFormat1() throws IOException {
    Properties stored = new Properties();
    try (InputStream file = getClass().getResourceAsStream("/fingerprints-format-1.properties")) {
      stored.load(file);
    }
    Map<Object, Object> actual = new HashMap<>();
    KeyedRequests.all()
        .forEach(
            (name, action) ->
                actual.put(
                    name,
                    action.call.alone() instanceof Keyed<?> keyed ? keyed.fingerprint() : action));

    assertThat(actual).containsExactlyInAnyOrderEntriesOf(stored);
  }
}
