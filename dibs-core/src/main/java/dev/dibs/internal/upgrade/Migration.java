package dev.dibs.internal.upgrade;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.dibs.store.Key;
import dev.dibs.store.Kind;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * One step towards a format: every entry of some kinds is edited and written again.
 *
 * @param format the version that the step leads to
 * @param edit changes a value's JSON in place. It may meet a value that it has changed already, or
 *     one of a later format, and must leave that as it is. It must keep the value's due time and
 *     tag, and does not see records that a store keeps in a shape of its own.
 */
public record Migration(int format, Set<Kind> kinds, BiConsumer<Key, ObjectNode> edit) {

  /** A step that changes no value, for a store that lays entries out in a new way. */
  public static Migration rewriting(int format, Kind... kinds) {
    return new Migration(format, Set.of(kinds), (key, json) -> {});
  }
}
