package dev.dibs.internal.value;

import static dev.dibs.InvalidValueException.invalid;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.dibs.Value;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Month;
import java.time.Year;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.cfg.DateTimeFeature;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.deser.DeserializationProblemHandler;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedClass;
import tools.jackson.databind.introspect.BeanPropertyDefinition;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.util.TokenBuffer;

/** Maps the classes that are written for Jackson 3, by the rules of {@link Mapping}. */
final class Jackson3Mapping {
  private static final JsonMapper MAPPER =
      JsonMapper.builderWithJackson2Defaults()
          .annotationIntrospector(new Annotations())
          .addHandler(new Problems())
          .disable(
              DateTimeFeature.WRITE_DATES_AS_TIMESTAMPS,
              DateTimeFeature.WRITE_DURATIONS_AS_TIMESTAMPS,
              DateTimeFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
          .enable(DateTimeFeature.WRITE_DATES_WITH_ZONE_ID)
          .enable(MapperFeature.DETECT_PARAMETER_NAMES)
          .disable(
              DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
              DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .changeDefaultPropertyInclusion(usual -> Mapping.WITHOUT_NULLS)
          .withConfigOverride(
              Set.class,
              set ->
                  set.setIncludeAsProperty(Mapping.UNLESS_EMPTY)
                      .setNullHandling(Mapping.EMPTY_IF_ABSENT))
          .build();
  private static final ClassValue<List<BeanPropertyDefinition>> PROPERTIES =
      new ClassValue<>() {
        @Override
        protected List<BeanPropertyDefinition> computeValue(Class<?> type) {
          JavaType bean = MAPPER.constructType(type);
          var classes = MAPPER.serializationConfig().classIntrospectorInstance();
          return classes
              .introspectForSerialization(bean, classes.introspectClassAnnotations(bean))
              .findProperties();
        }
      };

  private Jackson3Mapping() {}

  static Value toValue(Object object) throws IOException {
    try (TokenBuffer tokens = MAPPER.writeValueIntoBuffer(object)) {
      JsonParser json = tokens.asParser();
      json.nextToken();
      return Jackson3Tokens.read(json);
    } catch (JacksonException e) {
      throw new IOException(e.getMessage(), e.getCause());
    }
  }

  static Object fromValue(Value value, com.fasterxml.jackson.databind.JavaType type)
      throws IOException {
    try (TokenBuffer tokens = MAPPER.writeValueIntoBuffer(value)) {
      return MAPPER.readValue(tokens, translate(type));
    } catch (JacksonException e) {
      throw new IOException(e.getMessage(), e.getCause());
    }
  }

  private static JavaType translate(com.fasterxml.jackson.databind.JavaType type) {
    var types = MAPPER.getTypeFactory();
    return type.isArrayType()
        ? types.constructArrayType(translate(type.getContentType()))
        : types.constructParametricType(
            type.getRawClass(),
            type.getBindings().getTypeParameters().stream()
                .map(Jackson3Mapping::translate)
                .toArray(JavaType[]::new));
  }

  /** Returns the attribute of a property, which is given by its name in Java. */
  static Optional<String> attributeOf(Class<?> type, String property) {
    return PROPERTIES.get(type).stream()
        .filter(candidate -> candidate.getInternalName().equals(property))
        .map(BeanPropertyDefinition::getName)
        .findFirst();
  }

  /**
   * Hands back what is written for Jackson 2, such as values, and what Jackson 3 maps otherwise.
   */
  @SuppressWarnings("serial")
  private static final class Annotations extends JacksonAnnotationIntrospector {
    private static final List<Class<?>> MAPPED_OTHERWISE =
        List.of(Set.class, ByteBuffer.class, Month.class, Year.class);

    private static boolean isHandedBack(Annotated annotated) {
      return annotated instanceof AnnotatedClass
          && (MAPPED_OTHERWISE.stream()
                  .anyMatch(type -> type.isAssignableFrom(annotated.getRawType()))
              || Dialect.of(annotated.getRawType()) == Dialect.JACKSON_2);
    }

    @Override
    public @Nullable Object findSerializer(MapperConfig<?> config, Annotated annotated) {
      return isHandedBack(annotated)
          ? new ToJackson2.Writer()
          : super.findSerializer(config, annotated);
    }

    @Override
    public @Nullable Object findDeserializer(MapperConfig<?> config, Annotated annotated) {
      return isHandedBack(annotated)
          ? new ToJackson2.Reader()
          : super.findDeserializer(config, annotated);
    }

    /** Unknown attributes are ignored anyway, but {@link Problems} has to see them first. */
    @Override
    public JsonIgnoreProperties.Value findPropertyIgnoralByName(
        MapperConfig<?> config, Annotated annotated) {
      return super.findPropertyIgnoralByName(config, annotated).withoutIgnoreUnknown();
    }
  }

  private static final class Problems extends DeserializationProblemHandler {
    /** Reads what is inside a set's or binary's wrapper, where a collection or array is wanted. */
    @Override
    public Object handleUnexpectedToken(
        DeserializationContext context,
        JavaType wanted,
        JsonToken token,
        JsonParser json,
        String message) {
      if (token != JsonToken.START_OBJECT
          || !wanted.isContainerType()
          || !ValueJson.isTag(json.nextName())) {
        return NOT_HANDLED;
      }
      json.nextToken();
      Object content = context.readValue(json, wanted);
      json.nextToken();
      return content;
    }

    /** A record from before its class's {@code JsonNaming} applied must not be read as empty. */
    @Override
    public boolean handleUnknownProperty(
        DeserializationContext context,
        JsonParser json,
        ValueDeserializer<?> reader,
        Object beanOrClass,
        String name) {
      Class<?> type = reader.handledType();
      for (BeanPropertyDefinition property : PROPERTIES.get(type)) {
        if (property.getInternalName().equals(name)
            && !property.getName().equals(name)
            && !property.isExplicitlyNamed()) {
          throw invalid(
              "the value has the attribute %s, which %s names %s: rename it, or add a @JsonAlias"
                  .formatted(name, type.getName(), property.getName()));
        }
      }
      return false;
    }
  }
}
