package dev.dibs.benchmarks.contenders;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.dibs.race.load.Checkout;
import dev.dibs.race.load.Cleanup;
import dev.dibs.race.load.Contender;
import dev.dibs.race.load.Lane;
import dev.dibs.race.load.Sale;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.StringJoiner;

/**
 * Buys one hot item over HTTP. A checkout for several units goes as a batch of one-unit orders. The
 * server outlives the rounds, to keep its compiled code, so each set-up sells a new item.
 */
final class HttpShop implements Contender {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final String sku = "item-" + Checkout.freshId().substring(0, 8);
  private final String lines = "\"lines\":[{\"sku\":\"" + sku + "\",\"quantity\":1}]";
  private final URI item;
  private final HttpLanes load;

  HttpShop(InetSocketAddress server, Sale sale, Cleanup cleanup)
      throws IOException, InterruptedException {
    this.item = URI.create("http://127.0.0.1:" + server.getPort() + "/v1/items/" + sku);
    this.load = cleanup.add(new HttpLanes(server, sale.quantity() == 1 ? this::one : this::batch));
    send(
        HttpRequest.newBuilder(item)
            .header("Content-Type", "application/json")
            .PUT(BodyPublishers.ofString("{\"onHand\":" + sale.stock() + "}")));
  }

  private String one(Checkout checkout) {
    return HttpLanes.request("PUT /v1/orders/" + checkout.orderId(), "{" + lines + "}");
  }

  /** The answer goes unread: an order that failed would show in the units sold. */
  private String batch(Checkout checkout) {
    StringJoiner body = new StringJoiner(",", "{\"actions\":[", "]}");
    for (int i = 0; i < checkout.quantity(); i++) {
      body.add("{\"op\":\"placeOrder\",\"id\":\"" + Checkout.freshId() + "\"," + lines + "}");
    }
    return HttpLanes.request("POST /v1/batch", body.toString());
  }

  @Override
  public List<Lane.Async> lanes(int inFlight) throws IOException {
    return load.lanes(inFlight);
  }

  @Override
  public List<Long> unitsSold() throws IOException, InterruptedException {
    return List.of(send(HttpRequest.newBuilder(item)).required("sold").asLong());
  }

  private static JsonNode send(HttpRequest.Builder request)
      throws IOException, InterruptedException {
    HttpResponse<String> response = CLIENT.send(request.build(), BodyHandlers.ofString());
    if (response.statusCode() / 100 != 2) {
      throw new IOException("The server answered " + response.statusCode() + " " + response.body());
    }
    return new ObjectMapper().readTree(response.body());
  }
}
