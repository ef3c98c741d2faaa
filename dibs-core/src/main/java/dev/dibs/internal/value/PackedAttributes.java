package dev.dibs.internal.value;

import dev.dibs.Value;
import dev.dibs.internal.Json;
import java.lang.ref.WeakReference;
import java.nio.charset.StandardCharsets;
import java.util.AbstractMap;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * The attributes of a document of many small values, kept as JSON, since as objects they take
 * twenty times the heap. They are read back on use, and the garbage collector may drop them again.
 */
@SuppressWarnings("JdkObsolete") // It is the type that a document gives its attributes.
public final class PackedAttributes extends AbstractMap<String, Value>
    implements SortedMap<String, Value> {
  /** About what one value takes on the heap, beyond its content. */
  private static final int VALUE_BYTES = 128;

  private static final int FEW_VALUES = 128;

  /** A document this small is not worth counting. */
  private static final int FEW_BYTES = 512;

  private final byte[] json;
  private final int count;
  private volatile WeakReference<SortedMap<String, Value>> unpacked;

  private PackedAttributes(Value.Document document) {
    this.json = Json.bytes(document);
    this.count = count(document);
    this.unpacked = new WeakReference<>(document.attributes());
  }

  /** Returns an equal document, which is packed if it has many values. */
  public static Value.Document compact(Value.Document document) {
    if (document.size() <= FEW_BYTES
        || document.attributes() instanceof PackedAttributes
        || count(document) <= FEW_VALUES) {
      return document;
    }
    return new Value.Document(new PackedAttributes(document));
  }

  /** Returns about how many bytes of heap a document holds on to. */
  public static int heapWeight(Value.Document document) {
    return document.attributes() instanceof PackedAttributes packed
        ? VALUE_BYTES + packed.jsonBytes()
        : 2 * document.size() + VALUE_BYTES * count(document);
  }

  /** Returns how many values a value is made of, itself included. */
  public static int count(Value value) {
    Collection<Value> children = List.of();
    if (value instanceof Value.Document document) {
      if (document.attributes() instanceof PackedAttributes packed) {
        return packed.count;
      }
      children = document.attributes().values();
    } else if (value instanceof Value.Array array) {
      children = array.items();
    } else if (value instanceof Value.SetOf set) {
      children = set.members();
    }
    int count = 1;
    for (Value child : children) {
      count += count(child);
    }
    return count;
  }

  int jsonBytes() {
    return json.length;
  }

  String json() {
    return new String(json, StandardCharsets.UTF_8);
  }

  private SortedMap<String, Value> unpack() {
    SortedMap<String, Value> attributes = unpacked.get();
    if (attributes == null) {
      attributes = Json.read(json, 0, json.length, Value.Document.class).attributes();
      unpacked = new WeakReference<>(attributes);
    }
    return attributes;
  }

  @Override
  public Set<Entry<String, Value>> entrySet() {
    return unpack().entrySet();
  }

  @Override
  public @Nullable Value get(Object name) {
    return unpack().get(name);
  }

  @Override
  public boolean containsKey(Object name) {
    return unpack().containsKey(name);
  }

  @Override
  public @Nullable Comparator<? super String> comparator() {
    return null;
  }

  @Override
  public SortedMap<String, Value> subMap(String from, String to) {
    return unpack().subMap(from, to);
  }

  @Override
  public SortedMap<String, Value> headMap(String to) {
    return unpack().headMap(to);
  }

  @Override
  public SortedMap<String, Value> tailMap(String from) {
    return unpack().tailMap(from);
  }

  @Override
  public String firstKey() {
    return unpack().firstKey();
  }

  @Override
  public String lastKey() {
    return unpack().lastKey();
  }
}
