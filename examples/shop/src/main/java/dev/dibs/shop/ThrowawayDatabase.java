package dev.dibs.shop;

import dev.dibs.servers.LocalPostgres;
import javax.sql.DataSource;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.boot.jdbc.DataSourceBuilder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** A PostgreSQL that goes when the shop does, unless {@code spring.datasource.url} names one. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnExpression("!@environment.containsProperty('spring.datasource.url')")
class ThrowawayDatabase {
  @Bean
  LocalPostgres postgres() {
    return LocalPostgres.startUntilClosed();
  }

  @Bean
  DataSource dataSource(LocalPostgres postgres) {
    return DataSourceBuilder.create().url(postgres.jdbcUrl()).build();
  }
}
