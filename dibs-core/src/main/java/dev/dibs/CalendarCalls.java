package dev.dibs;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.dibs.internal.calendars.CalendarRequests;
import dev.dibs.internal.requests.Call;
import dev.dibs.internal.requests.Options;
import java.util.function.Function;

/**
 * The operations on calendars. Orders book them.
 *
 * @param <C> what a call on a calendar returns: an outcome, a future of one, or an action
 * @param <A> the same for its availability
 */
@CheckReturnValue
public class CalendarCalls<C, A> extends Calls<CalendarCalls<C, A>> {
  private final Function<Call<BookingCalendar>, C> run;
  private final Function<Call<BookingCalendar.Availability>, A> read;

  CalendarCalls(
      Function<Call<BookingCalendar>, C> run,
      Function<Call<BookingCalendar.Availability>, A> read,
      Options options) {
    super(options);
    this.run = run;
    this.read = read;
  }

  @Override
  final CalendarCalls<C, A> with(Options options) {
    return new CalendarCalls<>(run, read, options);
  }

  /** Creates a calendar that has this many units at every moment. */
  public final C create(String calendar, long capacity, BookingCalendar.By by) {
    return create(calendar, capacity, by, Settings.none());
  }

  /** Creates a calendar with settings, which are those of a pool. */
  public final C create(String calendar, long capacity, BookingCalendar.By by, Settings settings) {
    return run.apply(call(new CalendarRequests.Create(calendar, capacity, by, settings)));
  }

  /** Reads a calendar. */
  public final C get(String calendar) {
    return run.apply(call(new CalendarRequests.Get(calendar)));
  }

  /** Changes the named settings. */
  public final C update(String calendar, Settings settings) {
    return run.apply(call(new CalendarRequests.Change(calendar, null, settings)));
  }

  /** Changes the capacity wherever no span was given one of its own. */
  public final C setCapacity(String calendar, long capacity) {
    return run.apply(call(new CalendarRequests.Change(calendar, capacity, Settings.none())));
  }

  /** Gives a span a capacity of its own. 0 closes it. Bookings stay as they are. */
  public final C setCapacity(String calendar, Span span, long capacity) {
    return run.apply(call(new CalendarRequests.SetCapacity(calendar, span, capacity)));
  }

  /** Reads what is booked and available over a range. */
  public final A availability(String calendar, Span range) {
    return read.apply(call(new CalendarRequests.GetAvailability(calendar, range)));
  }
}
