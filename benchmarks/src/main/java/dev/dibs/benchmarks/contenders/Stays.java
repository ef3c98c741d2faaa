package dev.dibs.benchmarks.contenders;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.BookingCalendar;
import dev.dibs.Dibs;
import dev.dibs.Moment;
import dev.dibs.NewOrder;
import dev.dibs.Outcome;
import dev.dibs.Span;
import dev.dibs.race.DibsWork;
import dev.dibs.race.load.Checkout;
import dev.dibs.race.load.Sale;
import dev.dibs.race.peers.Session;
import dev.dibs.race.peers.ShopTables;
import dev.dibs.race.peers.SqlRecipe;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Stays of three nights, anywhere in one year of one calendar.
 *
 * @param earlier how many stays are booked in the ten years before it
 */
public record Stays(int earlier) implements DibsWork {
  private static final int NIGHTS = 3;
  private static final int YEAR = 365;
  private static final LocalDate START = LocalDate.of(2040, 1, 1);

  /** Locks a row for each night, in their order, and takes from all or none. */
  public static final SqlRecipe SQL =
      new SqlRecipe() {
        @Override
        public void createTables(Session session, Sale sale) throws SQLException {
          ShopTables.create(session, sale);
          session.update(
              "CREATE TABLE $.nights (night int PRIMARY KEY, booked bigint, rooms bigint) WITH (fillfactor = 50)");
          session.update(
              "INSERT INTO $.nights SELECT n, 0, ? FROM generate_series(0, ?) n",
              sale.stock(),
              YEAR + NIGHTS);
        }

        @Override
        public boolean checkOut(Session session, Checkout stay) throws SQLException {
          String take =
              """
              UPDATE $.nights SET booked = booked + 1 WHERE booked < rooms AND night = ANY (ARRAY(
                SELECT night FROM $.nights WHERE night >= ? AND night < ? ORDER BY night FOR UPDATE))""";
          int arrival = arrival(stay);
          boolean repeat = !ShopTables.recordOrder(session, stay);
          return session.commitIf(
              repeat || session.update(take, arrival, arrival + NIGHTS) == NIGHTS);
        }

        @Override
        public List<Long> unitsSold(Session session) throws SQLException {
          return session.numbers("SELECT sum(booked)::bigint / " + NIGHTS + " FROM $.nights");
        }
      };

  private static int arrival(Checkout stay) {
    return Math.floorMod(stay.orderId().hashCode(), YEAR);
  }

  private static Action<?> book(String id, int arrival) {
    Span span = Span.of(START.plusDays(arrival), START.plusDays(arrival + (long) NIGHTS));
    return Actions.orders().place(NewOrder.withId(id).book(Sale.sku(0), span, 1));
  }

  @Override
  public void stock(Dibs dibs, Sale sale) {
    dibs.calendars().create(Sale.sku(0), sale.stock(), BookingCalendar.By.DAY).orThrow();
    for (int from = 0; from < earlier; from += AT_ONCE) {
      dibs.batch(
              IntStream.range(from, Math.min(from + AT_ONCE, earlier))
                  .<Action<?>>mapToObj(
                      n -> book(Checkout.freshId(), -NIGHTS - (int) (10L * YEAR * n / earlier)))
                  .toList())
          .forEach(Outcome::orThrow);
    }
  }

  @Override
  public Action<?> action(Checkout stay) {
    return book(stay.orderId(), arrival(stay));
  }

  @Override
  public List<Long> unitsSold(Dibs dibs, Sale sale) {
    Span year = Span.of(START, START.plusDays(YEAR + NIGHTS));
    long nights = 0;
    for (BookingCalendar.Slot slot :
        dibs.calendars().availability(Sale.sku(0), year).orThrow().spans()) {
      nights += slot.booked() * ChronoUnit.DAYS.between(date(slot.from()), date(slot.to()));
    }
    return List.of(nights / NIGHTS);
  }

  private static LocalDate date(Moment moment) {
    return LocalDate.parse(moment.toString());
  }
}
