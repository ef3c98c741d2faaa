package dev.dibs.spring;

import dev.dibs.Dibs;
import dev.dibs.Outcome;
import java.util.Map;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Reports whether the store answers. Boot 4 and Boot 3 have their health types apart. */
final class HealthConfiguration {
  private static final String BOOT_4 = "org.springframework.boot.health.contributor.Health";
  private static final String BOOT_3 = "org.springframework.boot.actuate.health.Health";
  private static final String ENABLED = "management.health.dibs.enabled";

  private HealthConfiguration() {}

  private record Report(String status, Map<String, Object> details) {
    static Report on(Dibs dibs) {
      Outcome<?> ping = dibs.ping();
      return ping.isDone()
          ? new Report("UP", Map.of("queued", dibs.queueDepth()))
          : new Report("DOWN", Map.of("error", ping.message()));
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = BOOT_4)
  @ConditionalOnBooleanProperty(name = ENABLED, matchIfMissing = true)
  static final class OnBoot4 {
    @Bean
    @ConditionalOnMissingBean(name = "dibsHealthIndicator")
    HealthIndicator dibsHealthIndicator(Dibs dibs) {
      return () -> {
        Report report = Report.on(dibs);
        return Health.status(report.status()).withDetails(report.details()).build();
      };
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = BOOT_3)
  @ConditionalOnBooleanProperty(name = ENABLED, matchIfMissing = true)
  static final class OnBoot3 {
    @Bean
    @ConditionalOnMissingBean(name = "dibsHealthIndicator")
    org.springframework.boot.actuate.health.HealthIndicator dibsHealthIndicator(Dibs dibs) {
      return () -> {
        Report report = Report.on(dibs);
        return org.springframework.boot.actuate.health.Health.status(report.status())
            .withDetails(report.details())
            .build();
      };
    }
  }
}
