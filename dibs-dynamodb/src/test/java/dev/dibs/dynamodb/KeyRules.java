package dev.dibs.dynamodb;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Set;

/** DynamoDB's rule that a key of the table or of an index is neither empty nor too long. */
final class KeyRules {
  private static final int MOST_PARTITION_BYTES = 2_048;
  private static final int MOST_SORT_BYTES = 1_024;
  private static final Map<String, Integer> MOST_BYTES =
      Map.of(
          Layout.PARTITION, MOST_PARTITION_BYTES,
          Layout.TAG, MOST_PARTITION_BYTES,
          Layout.DUE_SHARD, MOST_PARTITION_BYTES,
          Layout.SORT, MOST_SORT_BYTES,
          Layout.DUE, MOST_SORT_BYTES);
  private static final Set<String> ROWS = Set.of("Item", "Key", "Keys", "ExclusiveStartKey");

  private KeyRules() {}

  /** Tells whether DynamoDB would answer a request with a {@code ValidationException}. */
  static boolean brokenBy(JsonNode request) {
    return (request.has("KeyConditionExpression") && hasBadCondition(request))
        || hasBadRow(request);
  }

  /** Dibs sends no filter with a query, so every value is compared with a key. */
  private static boolean hasBadCondition(JsonNode query) {
    return query
        .path("ExpressionAttributeValues")
        .propertyStream()
        .anyMatch(
            value ->
                isBad(
                    value.getValue(),
                    MOST_BYTES.getOrDefault(value.getKey().substring(1), MOST_SORT_BYTES)));
  }

  private static boolean hasBadRow(JsonNode part) {
    return part.isArray()
        ? part.valueStream().anyMatch(KeyRules::hasBadRow)
        : part.propertyStream()
            .anyMatch(
                field ->
                    ROWS.contains(field.getKey())
                        ? hasBadKey(field.getValue())
                        : hasBadRow(field.getValue()));
  }

  private static boolean hasBadKey(JsonNode rows) {
    return rows.isArray()
        ? rows.valueStream().anyMatch(KeyRules::hasBadKey)
        : MOST_BYTES.entrySet().stream()
            .anyMatch(
                key -> rows.has(key.getKey()) && isBad(rows.get(key.getKey()), key.getValue()));
  }

  private static boolean isBad(JsonNode value, int mostBytes) {
    int bytes = value.path("S").asText().getBytes(StandardCharsets.UTF_8).length;
    return bytes == 0 || bytes > mostBytes;
  }
}
