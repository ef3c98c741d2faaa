package dev.dibs.testkit;

import dev.dibs.store.Log;
import dev.dibs.store.Snapshot;
import dev.dibs.store.Store;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Shows a test each call of a store, its log and its snapshots, before the caller hears of it. */
final class Intercepted {
  interface Listener {
    void called(String method, List<Object> arguments, @Nullable Object result);
  }

  private Intercepted() {}

  static Store store(Store store, Listener listener) {
    return wrap(Store.class, store, listener);
  }

  private static <T> T wrap(Class<T> type, T target, Listener listener) {
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          if (method.getName().equals("walk")) {
            return InvocationHandler.invokeDefault(proxy, method, arguments);
          }
          Object result;
          try {
            result = method.invoke(target, arguments);
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
          listener.called(
              method.getName(), arguments == null ? List.of() : List.of(arguments), result);
          if (result instanceof Optional<?> maybe && maybe.orElse(null) instanceof Snapshot view) {
            return Optional.of(wrap(Snapshot.class, view, listener));
          }
          return result instanceof Log log ? wrap(Log.class, log, listener) : result;
        };
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
