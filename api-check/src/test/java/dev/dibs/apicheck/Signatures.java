package dev.dibs.apicheck;

import static java.lang.reflect.Modifier.isAbstract;
import static java.lang.reflect.Modifier.isFinal;
import static java.lang.reflect.Modifier.isPublic;
import static java.lang.reflect.Modifier.isStatic;
import static java.util.stream.Collectors.joining;

import java.lang.reflect.Executable;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * What a program can rely on in a type, one fact to a line. A compatible change only adds lines.
 */
final class Signatures {
  private static final String PUBLIC_PACKAGES =
      "dev\\.dibs(\\.(client|dynamodb|embedded|jackson|metrics|postgres|spring|testkit))?";

  /** The manual names these, but what is in them may change with the store interface. */
  private static final Set<String> NAMES_ONLY =
      Set.of(
          "dev.dibs.store.Store",
          "dev.dibs.testkit.contract.StoreContract",
          "dev.dibs.testkit.contract.StoreFixture");

  private Signatures() {}

  static List<Class<?>> publicTypes() {
    return ReflectionSupport.findAllClassesInPackage(
        "dev.dibs",
        Signatures::isVisible,
        name -> name.matches(PUBLIC_PACKAGES + "\\.[^.]+") || NAMES_ONLY.contains(name));
  }

  /** The facts that a release writes down. */
  static Stream<String> declaredBy(Class<?> type) {
    return of(
        type,
        member -> member.getDeclaringClass() == type || !isVisible(member.getDeclaringClass()));
  }

  /** The facts that hold, so that a member may move to a supertype. */
  static Stream<String> offeredBy(Class<?> type) {
    return Stream.concat(of(type, member -> true), overridden(type));
  }

  /** A method whose result was narrowed is still there, through the bridge to its interface. */
  private static Stream<String> overridden(Class<?> type) {
    return Stream.of(type.getGenericInterfaces())
        .filter(ParameterizedType.class::isInstance)
        .map(ParameterizedType.class::cast)
        .filter(parent -> !isVisible((Class<?>) parent.getRawType()))
        .flatMap(
            parent ->
                Stream.of(((Class<?>) parent.getRawType()).getMethods())
                    .map(
                        method ->
                            signature(method)
                                .replace(
                                    "<R>", "<" + names(parent.getActualTypeArguments()) + ">")))
        .map(fact -> shorten(type.getName() + ": " + fact));
  }

  private static Stream<String> of(Class<?> type, Predicate<Member> wanted) {
    if (NAMES_ONLY.contains(type.getName())) {
      return Stream.of(shorten(type.getName() + ": " + kind(type)));
    }
    List<String> facts = new ArrayList<>();
    facts.add(kind(type) + variables(type.getTypeParameters()));
    supertypes(type).forEach(parent -> facts.add("is " + parent.getTypeName()));
    if (isOpenToSubtypes(type)) {
      facts.add("a subtype needs only " + required(type));
    }
    Stream.of(type.getFields())
        .filter(wanted)
        .forEach(
            field ->
                facts.add(
                    scope(field) + field.getGenericType().getTypeName() + " " + field.getName()));
    Stream.of(type.getConstructors()).forEach(maker -> facts.add("new" + parameters(maker)));
    Stream.of(type.getMethods())
        .filter(wanted)
        .filter(method -> !method.isSynthetic() && !isIncidental(type, method))
        .forEach(method -> facts.add(signature(method)));
    return facts.stream()
        .filter(fact -> !fact.matches(".*dev\\.dibs\\.(internal\\.|store\\.(?!Store\\b)).*"))
        .map(fact -> shorten(type.getName() + ": " + fact));
  }

  private static boolean isVisible(Class<?> type) {
    Class<?> outer = type.getEnclosingClass();
    return isPublic(type.getModifiers()) && (outer == null || isVisible(outer));
  }

  private static String kind(Class<?> type) {
    if (type.isInterface()) {
      return type.isAnnotation() ? "annotation" : "interface";
    }
    return type.isRecord() ? "record" : type.isEnum() ? "enum" : "class";
  }

  private static Stream<Type> supertypes(Class<?> type) {
    Stream<Type> direct =
        Stream.concat(
            Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()));
    return Stream.concat(
            direct, Stream.ofNullable(type.getSuperclass()).flatMap(Signatures::supertypes))
        .filter(
            parent ->
                !parent
                    .getTypeName()
                    .matches("java\\.lang\\.(Object|Record|Enum<.*|constant.*|Comparable<E>)"));
  }

  private static boolean isOpenToSubtypes(Class<?> type) {
    return !type.isSealed()
        && !isFinal(type.getModifiers())
        && (type.isInterface() || type.getConstructors().length > 0);
  }

  /** One line for all, since a further one breaks each implementation. */
  private static List<String> required(Class<?> type) {
    return Stream.of(type.getMethods())
        .filter(method -> isAbstract(method.getModifiers()) && method.getDefaultValue() == null)
        .filter(method -> !type.isAnnotation() || method.getDeclaringClass() == type)
        .map(Method::getName)
        .sorted()
        .toList();
  }

  /** Tells whether a method is there for every object, or for the store interface. */
  private static boolean isIncidental(Class<?> type, Method method) {
    return Stream.concat(Stream.of(Object.class), Stream.of(type.getInterfaces()))
        .filter(
            parent -> parent == Object.class || parent.getPackageName().equals("dev.dibs.store"))
        .flatMap(parent -> Stream.of(parent.getMethods()))
        .anyMatch(
            inherited ->
                inherited.getName().equals(method.getName())
                    && Arrays.equals(inherited.getParameterTypes(), method.getParameterTypes()));
  }

  private static String signature(Method method) {
    return scope(method)
        + method.getName()
        + variables(method.getTypeParameters())
        + parameters(method)
        + " -> "
        + method.getGenericReturnType().getTypeName();
  }

  private static String scope(Member member) {
    return isStatic(member.getModifiers()) ? "static " : "";
  }

  private static String variables(TypeVariable<?>[] variables) {
    return variables.length == 0
        ? ""
        : Stream.of(variables)
            .map(each -> each.getName() + " extends " + names(each.getBounds()))
            .collect(joining(", ", "<", ">"))
            .replace(" extends java.lang.Object", "");
  }

  private static String parameters(Executable call) {
    String list = names(call.getGenericParameterTypes());
    Type[] thrown = call.getGenericExceptionTypes();
    return "("
        + (call.isVarArgs() ? list.replaceFirst("\\[]$", "...") : list)
        + (thrown.length == 0 ? ")" : ") throws " + names(thrown));
  }

  private static String names(Type[] types) {
    return Stream.of(types).map(Type::getTypeName).collect(joining(", "));
  }

  private static String shorten(String line) {
    return line.replaceAll("dev\\.dibs\\.|java\\.(lang|util|time)\\.", "").replace('$', '.');
  }
}
