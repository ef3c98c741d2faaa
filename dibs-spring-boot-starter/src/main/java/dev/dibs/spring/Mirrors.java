package dev.dibs.spring;

import dev.dibs.Dibs;
import dev.dibs.Subscription;
import dev.dibs.postgres.Mirror;
import dev.dibs.spring.MirrorProperties.Column;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.springframework.context.SmartLifecycle;
import org.springframework.util.ClassUtils;

/** Runs the mirrors. They start once all beans exist, since JPA may still be making the tables. */
final class Mirrors implements SmartLifecycle {
  private final Dibs dibs;
  private final List<Column> columns;
  private final List<Subscription> running = new CopyOnWriteArrayList<>();

  Mirrors(Dibs dibs, List<Column> columns) {
    this.dibs = dibs;
    this.columns = columns;
  }

  @Override
  public void start() {
    for (int i = 0; i < columns.size(); i++) {
      running.add(start("dibs.mirrors[" + i + "]", columns.get(i)));
    }
  }

  private Subscription start(String property, Column wanted) {
    if (wanted.table() == null || wanted.column() == null) {
      throw new IllegalStateException(property + " needs both table and column");
    }
    if (!ClassUtils.isPresent("dev.dibs.postgres.Mirror", getClass().getClassLoader())) {
      throw new IllegalStateException(property + " needs the dependency dev.dibs:dibs-postgres");
    }
    try {
      return Mirror.of(wanted.table(), wanted.skuColumn(), wanted.column()).start(dibs);
    } catch (IllegalArgumentException | IllegalStateException e) {
      throw new IllegalStateException(property + ": " + e.getMessage(), e);
    }
  }

  @Override
  public void stop() {
    running.forEach(Subscription::close);
    running.clear();
  }

  @Override
  public boolean isRunning() {
    return !running.isEmpty();
  }
}
