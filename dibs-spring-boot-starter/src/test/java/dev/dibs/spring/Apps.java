package dev.dibs.spring;

import dev.dibs.NewOrder;
import dev.dibs.servers.LocalPostgres;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Starts applications as a user's would start. The same tests run on Boot 4 and on Boot 3. */
final class Apps {
  static final String DATABASE = LocalPostgres.shared().newDatabase();
  private static final AtomicInteger SCHEMAS = new AtomicInteger();
  private static final String WITHOUT_JPA =
      "spring.autoconfigure.exclude="
          + "org.springframework.boot.hibernate.autoconfigure.HibernateJpaAutoConfiguration,"
          + "org.springframework.boot.autoconfigure.orm.jpa.HibernateJpaAutoConfiguration";

  private Apps() {}

  @EnableAutoConfiguration
  static class Plain {}

  static SpringApplicationBuilder withJpa(Class<?>... beans) {
    return new SpringApplicationBuilder(Plain.class)
        .sources(beans)
        .properties(
            "spring.datasource.url=" + DATABASE,
            "dibs.store=postgres",
            "dibs.postgres.schema=s" + SCHEMAS.incrementAndGet());
  }

  static SpringApplicationBuilder withJdbc(Class<?>... beans) {
    return withJpa(beans).properties(WITHOUT_JPA);
  }

  static TransactionTemplate transactions(ConfigurableApplicationContext context) {
    return new TransactionTemplate(context.getBean(PlatformTransactionManager.class));
  }

  static NewOrder order(String id, String sku) {
    return NewOrder.withId(id).line(sku, 1);
  }
}
