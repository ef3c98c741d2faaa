package dev.dibs.spring;

import dev.dibs.jackson.DibsModule;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import tools.jackson.databind.JacksonModule;

/** Teaches Boot 4's mapper Dibs's values, even where it does not look for modules by itself. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(JacksonModule.class)
final class JacksonConfiguration {
  @Bean
  JacksonModule dibsJacksonModule() {
    return new DibsModule();
  }
}
