package dev.dibs.internal.calendars;

import dev.dibs.Line;
import dev.dibs.Reason;
import dev.dibs.Span;
import dev.dibs.internal.audit.Books;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Limits;
import dev.dibs.internal.notes.Note;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.Claim;
import dev.dibs.internal.supply.Offer;
import dev.dibs.internal.supply.OrderStep;
import dev.dibs.internal.supply.Supply;
import dev.dibs.internal.supply.Want;
import dev.dibs.store.Key;
import dev.dibs.store.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How orders book calendars. An order has a claim for each calendar and span. */
public final class CalendarSupply implements Supply {
  static final CalendarSupply INSTANCE = new CalendarSupply();

  private static final Map<String, Class<? extends Claim.Detail>> DETAILS =
      Map.of(Booking.FIELD, Booking.class);

  @Override
  public Kind kind() {
    return CalendarState.KIND;
  }

  @Override
  public @Nullable Want want(Line line) {
    return line instanceof Line.OfCalendar booked
        ? new CalendarWant(
            CalendarState.key(Check.name("calendar", booked.calendar())),
            Interval.checked(booked.from(), booked.to(), Limits.BOOKING_DAYS),
            Check.range("quantity", booked.quantity(), 1, Limits.CAPACITY))
        : null;
  }

  @Override
  public Map<String, Class<? extends Claim.Detail>> storedDetails() {
    return DETAILS;
  }

  @Override
  public Offer offer(Txn txn, Key key) {
    return txn.require(key, CalendarState.class);
  }

  /** Tells each want what else the order wants and has of its calendar. */
  @Override
  public List<Want> allocate(Txn txn, List<Want> wants, List<Claim> held, boolean split) {
    if (!anyOwn(wants)) {
      return wants;
    }
    Map<Key, Demand> demands = new HashMap<>();
    List<Want> allocated = new ArrayList<>(wants);
    for (int i = 0; i < wants.size(); i++) {
      if (wants.get(i) instanceof CalendarWant want) {
        Demand demand =
            demands.computeIfAbsent(
                want.key(), key -> new Demand(new ArrayList<>(1), new ArrayList<>()));
        demand.wanted().add(want);
        allocated.set(i, want.amid(demand));
      }
    }
    for (Claim claim : held) {
      Demand demand = demands.get(claim.key());
      if (demand != null) {
        demand.had().add(Booking.of(claim).asked(claim));
      }
    }
    return allocated;
  }

  private static boolean anyOwn(List<Want> wants) {
    for (int i = 0; i < wants.size(); i++) {
      if (wants.get(i) instanceof CalendarWant) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void check(OrderStep step, Offer offer, Want want, @Nullable Claim had) {
    CalendarWant line = (CalendarWant) want;
    CalendarState calendar = (CalendarState) offer;
    line.span().requireFits(calendar, line::fromField);
    List<Demand.Rise> rises = Objects.requireNonNull(line.demand()).risesIn(line.span());
    if (!rises.isEmpty()) {
      step.requireOnSale(line.key(), calendar.terms());
      String name = line.key().path();
      Gap gap = firstGap(step.txn(), name, calendar.capacity(), rises);
      if (gap != null) {
        Span span = new Span(gap.span.start(), gap.span.end());
        step.lacks(Reason.Shortage.ofCalendar(name, span, gap.wanted, gap.most));
      }
    }
  }

  /** A span throughout which the order can have only {@code most} units. */
  private record Gap(Interval span, long wanted, long most) {}

  private static @Nullable Gap firstGap(
      Txn txn, String calendar, long capacity, List<Demand.Rise> rises) {
    Gap gap = null;
    for (Demand.Rise rise : rises) {
      for (Timeline.Level level : Timeline.levels(txn, calendar, rise.span(), capacity)) {
        Interval span = level.span();
        long most = rise.had() + level.free();
        if (gap == null) {
          gap = rise.wanted() > most ? new Gap(span, rise.wanted(), most) : null;
        } else if (gap.span.to() == span.from()
            && gap.wanted == rise.wanted()
            && gap.most == most) {
          gap = new Gap(span.with(gap.span.from(), span.to()), gap.wanted, most);
        } else {
          return gap;
        }
      }
    }
    return gap;
  }

  @Override
  public Claim take(OrderStep step, Want want, @Nullable Claim had, @Nullable String allowance) {
    boolean confirms = step.type() == OrderStep.Type.CONFIRM && had != null;
    long more = want.quantity() - (had == null ? 0 : had.quantity());
    move(
        step,
        want.key().path(),
        ((CalendarWant) want).span(),
        more,
        confirms ? want.quantity() : 0);
    return wish(offer(step.txn(), want.key()), want, allowance);
  }

  @Override
  public Claim wish(Offer offer, Want want, @Nullable String allowance) {
    Interval span = ((CalendarWant) want).span();
    return new Claim(
        want.key().path(), 0, want.quantity(), allowance, new Booking(span.start(), span.end(), 0));
  }

  @Override
  public void release(OrderStep step, Claim held) {
    move(step, held.name(), Booking.of(held).span(), -held.quantity(), 0);
  }

  /** Whether a booking is held or bought is its order's to say, so nothing is written. */
  @Override
  public void confirm(OrderStep step, Claim held) {
    move(step, held.name(), Booking.of(held).span(), 0, held.quantity());
  }

  @Override
  public Claim.Detail fulfil(OrderStep step, Claim bought, Want portion) {
    Booking booking = Booking.of(bought);
    long units = portion.quantity();
    boolean frees = step.type() == OrderStep.Type.REFUND || step.type() == OrderStep.Type.RESTOCK;
    move(step, bought.name(), booking.span(), frees ? -units : 0, frees ? 0 : units);
    return step.type() == OrderStep.Type.WRITE_OFF
        ? new Booking(booking.from(), booking.to(), booking.writtenOff() + units)
        : booking;
  }

  /** Books so many more units, or fewer, and reports them with those that were used. */
  private static void move(OrderStep step, String calendar, Interval span, long more, long used) {
    if (more != 0) {
      Timeline.book(step.txn(), calendar, span, more);
    }
    if (more < 0) {
      Key key = CalendarState.key(calendar);
      step.txn().require(key, CalendarState.class).terms().wakeWaiters(step.txn(), key);
    }
    if (more != 0 || used != 0) {
      step.report(new CalendarReport(calendar, span, Math.max(0, more), Math.max(0, -more), used));
    }
  }

  @Override
  public void audit(Books books, List<Owned> claims) {
    claims.forEach(owned -> CalendarAudit.enterClaim(books, owned));
  }

  @Override
  public long auditNote(Books books, Claim claim, Key totals, Note.Step step, long stamp) {
    throw new IllegalStateException("a booking leaves no note");
  }
}
