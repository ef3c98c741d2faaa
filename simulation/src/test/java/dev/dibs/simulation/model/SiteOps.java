package dev.dibs.simulation.model;

import dev.dibs.Action;
import dev.dibs.Code;
import dev.dibs.LocationSettings;
import dev.dibs.Reason;
import dev.dibs.Settings;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The operations on the locations of items. */
public final class SiteOps {
  private SiteOps() {}

  public record AddSite(String sku, String name, long onHand, LocationSettings settings)
      implements StockOps.OnItem {
    @Override
    public Action<?> action(String key, String ifMatch) {
      return StockOps.calls(key, ifMatch).addLocation(sku, name, onHand, settings);
    }

    @Override
    public Answer apply(Turn turn) {
      Shelf old = StockOps.existing(turn, sku);
      Shelf.Figures before = old.figures(turn);
      Site.Stock all = Site.Stock.of(before);
      boolean hasAny = all.onHand() + all.held() + all.committed() + all.setting().backorders() > 0;
      turn.refuseIf(!old.rules().tracked(), Code.INVALID_REQUEST);
      old.awaitOpening(turn, old.rules());
      Shelf shelf = before.sites().isEmpty() && hasAny ? withDefault(turn, old, before) : old;
      turn.refuseIf(Site.all(turn, sku).containsKey(name), Code.ALREADY_EXISTS);
      Site.put(turn, sku, name, empty(turn, before, Site.Setting.NONE.patched(settings)));
      return Answer.created(log(turn, shelf, before, "location_added", Map.of(name, onHand)));
    }
  }

  public record UpdateSite(String sku, String name, LocationSettings settings)
      implements StockOps.OnItem {
    @Override
    public Action<?> action(String key, String ifMatch) {
      return StockOps.calls(key, ifMatch).updateLocation(sku, name, settings);
    }

    @Override
    public Answer apply(Turn turn) {
      Shelf old = StockOps.existing(turn, sku);
      Site.meant(turn, sku, name);
      turn.refuseIf(!old.rules().tracked(), Code.INVALID_REQUEST);
      Shelf.Figures before = old.figures(turn);
      Site site = Site.all(turn, sku).get(name);
      if (site != null && site.setting().patched(settings).equals(site.setting())) {
        return Answer.unchanged(old.view(turn));
      }
      old.awaitOpening(turn, old.rules());
      Shelf shelf = site == null ? withDefault(turn, old, before) : old;
      site = Site.all(turn, sku).get(name);
      Site.put(
          turn,
          sku,
          name,
          new Site(site.setting().patched(settings), site.counted(), site.moves()));
      return Answer.changed(log(turn, shelf, before, "updated", Map.of(name, 0L)));
    }
  }

  public record DeleteSite(String sku, String name) implements StockOps.OnItem {
    @Override
    public Action<?> action(String key, String ifMatch) {
      return StockOps.calls(key, ifMatch).deleteLocation(sku, name);
    }

    @Override
    public Answer apply(Turn turn) {
      Shelf shelf = StockOps.existing(turn, sku);
      turn.refuseIf(!Site.all(turn, sku).containsKey(name), Code.NOT_FOUND);
      Shelf.Figures before = shelf.figures(turn);
      Site.Stock stock = before.at(name);
      turn.refuseIf(stock.held() + stock.committed() > 0, Code.IN_USE);
      shelf.awaitOpening(turn, shelf.rules());
      Site.put(turn, sku, name, null);
      if (before.sites().size() == 1) {
        shelf = new Shelf(sku, shelf.born(), shelf.life(), countedNow(turn, before), shelf.rules());
      }
      return Answer.changed(
          log(turn, shelf, before, "location_deleted", Map.of(name, -stock.onHand())));
    }
  }

  public record Transfer(String sku, String from, String to, long quantity)
      implements StockOps.OnItem {
    @Override
    public Action<?> action(String key, String ifMatch) {
      return StockOps.calls(key, ifMatch).transfer(sku, from, to, quantity);
    }

    @Override
    public void validate(Turn turn) {
      turn.object(from.equals(to), Code.INVALID_REQUEST);
    }

    @Override
    public Answer apply(Turn turn) {
      Shelf shelf = StockOps.existing(turn, sku);
      Site.meant(turn, sku, from);
      Site.meant(turn, sku, to);
      Shelf.Figures before = shelf.figures(turn);
      long free = before.at(from).free();
      if (free < quantity) {
        turn.object(Code.OUT_OF_STOCK, new Reason.Shortage(sku, null, quantity, free, from));
      }
      turn.proceed();
      shelf.awaitOpening(turn, shelf.rules());
      return Answer.changed(
          log(turn, shelf, before, "transferred", Map.of(from, -quantity, to, quantity)));
    }

    @Override
    public boolean needsKey() {
      return true;
    }
  }

  private static Shelf.Counted countedNow(Turn turn, Shelf.Figures before) {
    return new Shelf.Counted(null, before.version() + 1, turn.now(), List.of());
  }

  private static Site empty(Turn turn, Shelf.Figures before, Site.Setting setting) {
    return new Site(setting, countedNow(turn, before), List.of());
  }

  /** Puts an item's stock and its backorder limit at default. */
  private static Shelf withDefault(Turn turn, Shelf old, Shelf.Figures before) {
    Site.Setting setting =
        new Site.Setting(0, 0, Site.Stock.of(before).setting().backorders(), false);
    Site site =
        empty(turn, before, setting)
            .after(before.version() + 1, turn.now(), "location_added", before.onHand());
    Site.put(turn, old.sku(), Site.DEFAULT, site);
    Rules.Patch none = new Rules.Patch(Map.of(Settings.Name.BACKORDER_LIMIT, Optional.empty()));
    return new Shelf(
        old.sku(), old.born(), old.life(), old.counted(), old.rules().patched(turn, none));
  }

  private static View log(
      Turn turn, Shelf shelf, Shelf.Figures before, String type, Map<String, Long> toSites) {
    turn.put(Model.Sort.ITEM, shelf.sku(), shelf);
    shelf.log(
        turn, before, type, null, null, toSites.values().stream().mapToLong(n -> n).sum(), toSites);
    return shelf.view(turn);
  }
}
