package dev.dibs.internal.records;

import dev.dibs.Page;
import dev.dibs.Paging;
import dev.dibs.StoredRecord;
import dev.dibs.internal.expression.Expressions;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.rules.Pages;
import dev.dibs.internal.rules.Query;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Range;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Lists records. */
public final class RecordLists {
  private RecordLists() {}

  /** Lists the live records of a collection, or of one key in it, that pass a filter. */
  public static Query<Page<StoredRecord>> matching(
      String collection, @Nullable String key, Clauses clauses, Paging paging) {
    return lookup -> {
      String prefix = RecordState.prefix(collection, Check.optionalName("key", key));
      Key after = paging.after() == null ? null : decode(paging.after(), prefix);
      Expressions filter = clauses.compile("filter");
      long now = lookup.now();
      Page<Entry> page =
          Pages.search(
              lookup.source(),
              new Range.Prefixed(RecordState.KIND, prefix, after, false),
              paging,
              entry -> entry.value().due() > now && filter.matches(record(entry).value()),
              entry -> encode(entry.key()));
      return Pages.map(page, entry -> record(entry).view(RecordState.address(entry.key())));
    };
  }

  private static RecordState record(Entry entry) {
    return (RecordState) entry.value();
  }

  private static String encode(Key last) {
    return Base64.getUrlEncoder()
        .withoutPadding()
        .encodeToString(last.path().getBytes(StandardCharsets.UTF_8));
  }

  private static Key decode(String cursor, String prefix) {
    try {
      String path = new String(Base64.getUrlDecoder().decode(cursor), StandardCharsets.UTF_8);
      Key key = new Key(RecordState.KIND, path);
      if (path.startsWith(prefix) && key.equals(RecordState.key(RecordState.address(key)))) {
        return key;
      }
    } catch (IllegalArgumentException | IndexOutOfBoundsException | Refusal e) {
      throw Pages.badCursor();
    }
    throw Pages.badCursor();
  }
}
