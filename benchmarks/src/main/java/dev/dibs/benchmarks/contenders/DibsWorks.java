package dev.dibs.benchmarks.contenders;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.Counter;
import dev.dibs.Dibs;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.RecordKey;
import dev.dibs.Settings;
import dev.dibs.StoredRecord;
import dev.dibs.Update;
import dev.dibs.race.DibsWork;
import dev.dibs.race.load.Checkout;
import dev.dibs.race.load.Sale;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/** The work of {@link SqlPeers}, done with Dibs. */
public enum DibsWorks implements DibsWork {
  HOLD_THEN_CONFIRM {
    @Override
    public Action<Order> action(Checkout checkout) {
      return Actions.orders().place(hold(checkout));
    }

    @Override
    public Optional<Action<?>> followUp(Checkout checkout) {
      return Optional.of(Actions.orders().confirm(checkout.orderId()));
    }
  },

  /** Hold then confirm, by a new buyer each time, of items that have a limit for each buyer. */
  LIMITED {
    @Override
    public Settings itemSettings() {
      return Settings.none().perBuyerLimit(OneTrip.BUYERS_LIMIT);
    }

    @Override
    public Action<Order> action(Checkout checkout) {
      return Actions.orders().place(hold(checkout).buyer(OneTrip.buyer(checkout)));
    }

    @Override
    public Optional<Action<?>> followUp(Checkout checkout) {
      return HOLD_THEN_CONFIRM.followUp(checkout);
    }
  },

  /** Purchases that leave it to Dibs which of an item's locations serves them. */
  LOCATIONS {
    @Override
    public void stock(Dibs dibs, Sale sale) {
      for (String sku : sale.skus()) {
        dibs.stock().create(sku, 0).orThrow();
        for (int place = 0; place < SqlPeers.PLACES; place++) {
          dibs.stock().addLocation(sku, "place-" + place, sale.stock() / SqlPeers.PLACES).orThrow();
        }
      }
    }

    @Override
    public Action<?> action(Checkout checkout) {
      return PURCHASE.action(checkout);
    }
  },

  COUNTER {
    @Override
    public void stock(Dibs dibs, Sale sale) {
      sale.skus().forEach(name -> dibs.counters().add(name, 0).orThrow());
    }

    @Override
    public Action<Counter> action(Checkout checkout) {
      return Actions.counters()
          .idempotencyKey(checkout.orderId())
          .add(checkout.sku(), checkout.quantity());
    }

    @Override
    public List<Long> unitsSold(Dibs dibs, Sale sale) {
      return sale.skus().stream().map(name -> dibs.counters().get(name).orThrow().value()).toList();
    }
  },

  RECORD {
    @Override
    public void stock(Dibs dibs, Sale sale) {
      sale.skus().forEach(name -> dibs.records().put(key(name), new Tally(0)).orThrow());
    }

    @Override
    public Action<StoredRecord> action(Checkout checkout) {
      Update update = Update.of("SET sold = sold + :units").value(":units", checkout.quantity());
      return Actions.records()
          .idempotencyKey(checkout.orderId())
          .update(key(checkout.sku()), update);
    }

    @Override
    public List<Long> unitsSold(Dibs dibs, Sale sale) {
      return sale.skus().stream()
          .map(name -> dibs.records().get(key(name)).orThrow().as(Tally.class).sold())
          .toList();
    }
  },

  ANY_UNIT {
    @Override
    public void stock(Dibs dibs, Sale sale) {
      for (String pool : sale.skus()) {
        for (long from = 0; from < sale.stock(); from += UNITS_A_CALL) {
          List<String> units =
              LongStream.range(from, Math.min(from + UNITS_A_CALL, sale.stock()))
                  .mapToObj(unit -> "unit-" + unit)
                  .toList();
          dibs.pools().addUnits(pool, units).orThrow();
        }
      }
    }

    @Override
    public Action<Order> action(Checkout checkout) {
      return Actions.orders()
          .place(NewOrder.withId(checkout.orderId()).anyOf(checkout.sku(), checkout.quantity()));
    }

    @Override
    public List<Long> unitsSold(Dibs dibs, Sale sale) {
      return sale.skus().stream()
          .map(pool -> sale.stock() - dibs.pools().get(pool).orThrow().available())
          .toList();
    }
  };

  private static final int UNITS_A_CALL = 10_000;

  private static NewOrder hold(Checkout checkout) {
    return DibsWork.order(checkout).holdFor(Duration.ofMinutes(10));
  }

  static RecordKey key(String name) {
    return RecordKey.of("tallies", name);
  }

  private record Tally(long sold) {}
}
