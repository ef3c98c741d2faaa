package dev.dibs;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.dibs.internal.backend.Backend;
import dev.dibs.internal.calendars.CalendarRequests;
import dev.dibs.internal.requests.Options;

/** Calendars, which hand out capacity over time. */
@CheckReturnValue
public final class Calendars
    extends CalendarCalls<Outcome<BookingCalendar>, Outcome<BookingCalendar.Availability>> {
  private final Backend backend;

  Calendars(Backend backend) {
    super(backend::call, backend::call, Options.NONE);
    this.backend = backend;
  }

  /** Lists calendars by name. */
  public Outcome<Page<BookingCalendar>> list(Paging paging) {
    return backend.list(new CalendarRequests.ListCalendars(paging));
  }
}
