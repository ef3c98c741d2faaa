package dev.dibs.internal.stock;

import dev.dibs.Item;
import dev.dibs.LocationSettings;
import dev.dibs.internal.requests.ActionRequest;
import dev.dibs.internal.requests.Op;
import dev.dibs.internal.rules.Command;
import dev.dibs.internal.rules.IfMatch;
import org.jspecify.annotations.Nullable;

/** The operations on the locations of items. Each answers with the item, and goes by its tag. */
public final class LocationRequests {
  private LocationRequests() {}

  @Op(
      name = "addLocation",
      summary = "Give an item stock at one more location",
      routes = "PUT /items/{sku}/locations/{location}",
      creates = true,
      example = "{'sku': 'sneaker', 'location': 'north', 'onHand': 40, 'priority': 1}",
      exampleAfter = "createItem")
  public record Add(String sku, String location, long onHand, LocationSettings settings)
      implements ActionRequest<Item> {
    @Override
    public Command<Item> command(IfMatch tags) {
      return new AddLocation(sku, tags, location, onHand, settings);
    }
  }

  @Op(
      name = "updateLocation",
      summary = "Change a location's settings",
      routes = "PATCH /items/{sku}/locations/{location}",
      example = "{'sku': 'sneaker', 'location': 'north', 'paused': true}",
      exampleAfter = "addLocation")
  public record Change(String sku, String location, LocationSettings settings)
      implements ActionRequest<Item> {
    @Override
    public Command<Item> command(IfMatch tags) {
      return new UpdateLocation(sku, tags, location, settings);
    }
  }

  @Op(
      name = "deleteLocation",
      summary = "Delete a location that is not in use, with its stock",
      routes = "DELETE /items/{sku}/locations/{location}",
      example = "{'sku': 'sneaker', 'location': 'north'}",
      exampleAfter = "addLocation")
  public record Delete(String sku, String location) implements ActionRequest<Item> {
    @Override
    public Command<Item> command(IfMatch tags) {
      return new DeleteLocation(sku, tags, location);
    }
  }

  @Op(
      name = "transferStock",
      summary = "Move free units between locations; needs a key",
      routes = "POST /items/{sku}/transfers",
      example =
          "{'sku': 'sneaker', 'from': 'default', 'to': 'north', 'quantity': 5, 'idempotencyKey': 'van-3'}",
      exampleAfter = "addLocation")
  public record Transfer(String sku, String from, String to, long quantity, @Nullable String reason)
      implements ActionRequest<Item> {
    @Override
    public Command<Item> command(IfMatch tags) {
      return new TransferStock(sku, tags, from, to, quantity, reason);
    }
  }
}
