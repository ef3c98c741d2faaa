package dev.dibs.internal.value;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.util.ClassUtil;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Which Jackson a class is written for. Most annotations serve both, but those such as {@code
 * JsonNaming} and {@code JsonSerialize} exist once for each, and the other one ignores them.
 */
enum Dialect {
  EITHER,
  /** Also that of a class with the annotations of both. */
  JACKSON_2,
  JACKSON_3;

  private static final ClassValue<Dialect> KNOWN =
      new ClassValue<>() {
        @Override
        protected Dialect computeValue(Class<?> type) {
          Set<String> packages = new HashSet<>();
          family(type).stream()
              .flatMap(Dialect::declarations)
              .flatMap(Dialect::annotations)
              .forEach(annotation -> packages.add(annotation.getPackageName()));
          if (packages.contains("com.fasterxml.jackson.databind.annotation")) {
            return JACKSON_2;
          }
          return packages.contains("tools.jackson.databind.annotation") ? JACKSON_3 : EITHER;
        }
      };

  static Dialect of(Class<?> type) {
    return ClassUtil.isJDKClass(type) ? EITHER : KNOWN.get(type);
  }

  /** With its subtypes, because the Jackson that reads a type's name must read the rest too. */
  private static Set<Class<?>> family(Class<?> type) {
    Set<Class<?>> family = new HashSet<>(ClassUtil.findRawSuperTypes(type, Object.class, true));
    for (Class<?> parent : List.copyOf(family)) {
      if (parent.isAnnotationPresent(JsonTypeInfo.class)) {
        addSubtypes(parent, family);
      }
    }
    family.removeIf(ClassUtil::isJDKClass);
    return family;
  }

  private static void addSubtypes(Class<?> parent, Set<Class<?>> family) {
    List<Class<?>> subtypes = new ArrayList<>();
    if (parent.isSealed()) {
      Collections.addAll(subtypes, parent.getPermittedSubclasses());
    }
    JsonSubTypes listed = parent.getDeclaredAnnotation(JsonSubTypes.class);
    if (listed != null) {
      Stream.of(listed.value()).forEach(subtype -> subtypes.add(subtype.value()));
    }
    for (Class<?> subtype : subtypes) {
      if (family.add(subtype)) {
        addSubtypes(subtype, family);
      }
    }
  }

  private static Stream<AnnotatedElement> declarations(Class<?> type) {
    List<AnnotatedElement> declarations = new ArrayList<>(List.of(type.getDeclaredFields()));
    declarations.add(type);
    for (Executable[] group : List.of(type.getDeclaredMethods(), type.getDeclaredConstructors())) {
      for (Executable executable : group) {
        declarations.add(executable);
        Collections.addAll(declarations, executable.getParameters());
      }
    }
    return declarations.stream();
  }

  private static Stream<Class<? extends Annotation>> annotations(AnnotatedElement declaration) {
    return Stream.of(declaration.getDeclaredAnnotations())
        .flatMap(
            annotation ->
                annotation.annotationType().isAnnotationPresent(JacksonAnnotationsInside.class)
                    ? Stream.of(annotation.annotationType().getDeclaredAnnotations())
                    : Stream.of(annotation))
        .map(Annotation::annotationType);
  }
}
