package dev.dibs.internal.value;

import static dev.dibs.InvalidValueException.invalid;

import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import dev.dibs.RecordVersion;
import dev.dibs.Value;
import dev.dibs.Value.Document;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How a user's class maps to a record: its attributes, and its {@link RecordVersion} property. */
public final class RecordClass {
  private static final ClassValue<RecordClass> KNOWN =
      new ClassValue<>() {
        @Override
        protected RecordClass computeValue(Class<?> type) {
          return new RecordClass(type);
        }
      };

  private final @Nullable String versionName;

  /**
   * An object taken apart.
   *
   * @param tag the tag that it was read at; null if it is new or has no property for one
   */
  public record Parts(Document attributes, @Nullable String tag) {}

  private RecordClass(Class<?> type) {
    List<BeanPropertyDefinition> marked =
        Mapping.MAPPER
            .getSerializationConfig()
            .introspect(Mapping.MAPPER.constructType(type))
            .findProperties()
            .stream()
            .filter(property -> property.getPrimaryMember() != null)
            .filter(property -> property.getPrimaryMember().hasAnnotation(RecordVersion.class))
            .toList();
    if (marked.size() > 1 || marked.stream().anyMatch(p -> p.getRawPrimaryType() != String.class)) {
      throw invalid(
          type.getName()
              + " may have one @RecordVersion, and it must be a String: a number would repeat once"
              + " a record is deleted and created again");
    }
    versionName = marked.isEmpty() ? null : attributeOf(type, marked.get(0));
  }

  private static String attributeOf(Class<?> type, BeanPropertyDefinition property) {
    return Dialect.of(type) == Dialect.JACKSON_3
        ? Jackson3Mapping.attributeOf(type, property.getInternalName()).orElse(property.getName())
        : property.getName();
  }

  public static Parts split(Object object) {
    Document whole = Mapping.toDocument(object);
    String versionName = KNOWN.get(object.getClass()).versionName;
    if (versionName == null) {
      return new Parts(whole, null);
    }
    var attributes = new TreeMap<>(whole.attributes());
    String tag = attributes.remove(versionName) instanceof Value.Text text ? text.value() : null;
    return new Parts(new Document(attributes), tag);
  }

  public static <T> T read(Class<T> type, Document attributes, String tag) {
    RecordClass known = KNOWN.get(type);
    return known.versionName == null
        ? attributes.as(type)
        : attributes.with(known.versionName, tag).as(type);
  }

  /**
   * Makes in {@code stored} the changes that lead from {@code before} to {@code after}, which are
   * what a class saw of it. So attributes that the class does not know, or cannot hold exactly,
   * stay as they are.
   */
  public static Document merge(Document stored, Document before, Document after) {
    var merged = new TreeMap<>(stored.attributes());
    before.attributes().keySet().stream().filter(n -> after.get(n) == null).forEach(merged::remove);
    after
        .attributes()
        .forEach(
            (name, now) -> {
              if (stored.get(name) instanceof Document inStore
                  && before.get(name) instanceof Document was
                  && now instanceof Document is) {
                merged.put(name, merge(inStore, was, is));
              } else if (!now.equals(before.get(name))) {
                merged.put(name, now);
              }
            });
    return new Document(merged);
  }
}
