package shop;

import dev.dibs.Dibs;
import dev.dibs.NewOrder;
import dev.dibs.RecordKey;
import dev.dibs.RecordVersion;
import dev.dibs.Update;
import dev.dibs.embedded.EmbeddedStore;
import dev.dibs.postgres.PostgresStore;
import dev.dibs.store.Store;
import java.nio.file.Path;
import org.postgresql.ds.PGSimpleDataSource;

/** A user's application. It takes a folder for the embedded store, and a JDBC URL. */
public class Shop {
  record Account(String owner, long points, @RecordVersion String version) {}

  public static void main(String[] args) {
    PGSimpleDataSource database = new PGSimpleDataSource();
    database.setUrl(args[1]);
    trade(EmbeddedStore.at(Path.of(args[0])));
    trade(PostgresStore.of(database));
  }

  private static void trade(Store store) {
    try (Dibs dibs = Dibs.builder(store).build()) {
      dibs.stock().idempotencyKey("new").create("sneaker", 1).orThrow();
      dibs.orders().place(NewOrder.withId("first").line("sneaker", 1)).orThrow();
      var second = dibs.orders().place(NewOrder.withId("second").line("sneaker", 1));

      RecordKey key = RecordKey.of("accounts", "mina");
      dibs.records().put(key, new Account("Mina", 1, null)).orThrow();
      dibs.records().update(key, Update.of("SET points = points + points")).orThrow();
      dibs.records()
          .modify(key, Account.class, old -> new Account("Mina", old.points() + 1, old.version()))
          .orThrow();

      System.out.printf(
          "%s: %s, %d points, %d problems%n",
          Dibs.class.getModule().getName(),
          second.code().id(),
          dibs.records().get(key, Account.class).orThrow().points(),
          dibs.audit().orThrow().problems().size());
    }
  }
}
