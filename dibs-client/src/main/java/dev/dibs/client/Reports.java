package dev.dibs.client;

import dev.dibs.Observer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the observer, if there is one. Its faults are not the client's. */
record Reports(@Nullable Observer observer) {
  private static final Logger LOG = LoggerFactory.getLogger(Reports.class);

  void tell(Consumer<Observer> news) {
    if (observer == null) {
      return;
    }
    try {
      news.accept(observer);
    } catch (RuntimeException e) {
      LOG.warn("The observer failed", e);
    }
  }
}
