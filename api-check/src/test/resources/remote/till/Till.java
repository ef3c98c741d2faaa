package till;

import dev.dibs.Dibs;
import dev.dibs.NewOrder;
import dev.dibs.Paging;
import dev.dibs.client.DibsClient;

/** A user's application that calls a server. It takes the URL and a token. */
public class Till {
  public static void main(String[] args) {
    try (Dibs dibs = DibsClient.builder(args[0]).token(args[1]).build()) {
      dibs.stock().create("sneaker", 1).orThrow();
      dibs.orders().place(NewOrder.withId("first").line("sneaker", 1)).orThrow();
      var second = dibs.orders().place(NewOrder.withId("second").line("sneaker", 1));
      System.out.printf(
          "%s: %s, %d order%n",
          DibsClient.class.getModule().getName(),
          second.code().id(),
          dibs.orders().list(Paging.first()).orThrow().values().size());
    }
  }
}
