package dev.dibs.spring;

import dev.dibs.Observer;
import java.util.function.Consumer;

/** The application's meters, which exist only where Micrometer does. */
interface Meters {
  /** Hands a builder the observer that feeds them, if there is a registry. */
  void observe(Consumer<Observer> builder);
}
