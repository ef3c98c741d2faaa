package dev.dibs.spring;

import dev.dibs.Dibs;
import dev.dibs.Observer;
import dev.dibs.metrics.DibsMetrics;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;

/** Sends the meters of Dibs to the application's registry, if it has one. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(MeterRegistry.class)
final class MetricsConfiguration
    implements DibsCustomizer, Meters, SmartInitializingSingleton, Ordered {
  private final ObjectProvider<MeterRegistry> registry;
  private final ObjectProvider<Dibs> dibs;
  private @Nullable DibsMetrics metrics;

  MetricsConfiguration(ObjectProvider<MeterRegistry> registry, ObjectProvider<Dibs> dibs) {
    this.registry = registry;
    this.dibs = dibs;
  }

  @Override
  public void customize(Dibs.Builder builder) {
    observe(builder::observer);
  }

  @Override
  public void observe(Consumer<Observer> builder) {
    registry.ifUnique(
        meters -> {
          metrics = new DibsMetrics(meters);
          builder.accept(metrics);
        });
  }

  @Override
  public void afterSingletonsInstantiated() {
    if (metrics != null) {
      metrics.watch(dibs.getObject());
    }
  }

  /** First, so that the application's own observer takes the place of this one. */
  @Override
  public int getOrder() {
    return HIGHEST_PRECEDENCE;
  }
}
