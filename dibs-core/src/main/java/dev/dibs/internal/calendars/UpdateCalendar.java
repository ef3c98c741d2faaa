package dev.dibs.internal.calendars;

import dev.dibs.BookingCalendar;
import dev.dibs.Done;
import dev.dibs.Settings;
import dev.dibs.internal.rules.IfMatch;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.LimitGroup;
import dev.dibs.internal.supply.Parts;
import dev.dibs.internal.supply.Terms;
import dev.dibs.internal.supply.TermsPatch;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Changes a calendar's settings and its own capacity. */
final class UpdateCalendar extends CalendarCommand {
  private final @Nullable Long capacity;
  private final TermsPatch settings;

  UpdateCalendar(String calendar, IfMatch ifMatch, @Nullable Long capacity, Settings settings) {
    super(calendar, ifMatch);
    this.capacity = capacity == null ? null : checked(capacity);
    this.settings = TermsPatch.forCalendar(settings);
  }

  @Override
  public void load(Keys keys) {
    super.load(keys);
    Parts.load(keys, key, settings.uses());
  }

  @Override
  public Done<BookingCalendar> decide(Txn txn) {
    CalendarState old = current(txn);
    long units = capacity == null ? old.capacity() : capacity;
    Terms terms = settings.applyTo(old.terms());
    if (units == old.capacity() && terms.equals(old.terms())) {
      return Done.unchanged(old.view(calendar));
    }
    Parts.follow(txn, key, old.terms(), terms);
    // The entry does not tell whether anything is booked, so it is taken that something is.
    terms = LimitGroup.carryOver(txn, old.ownLimit(calendar), true, old.terms(), terms);
    return Done.changed(change(txn, old, units, terms));
  }

  @Override
  public String name() {
    return "updateCalendar";
  }

  @Override
  public int weight() {
    return 100 + settings.weight();
  }

  @Override
  public List<?> meaning() {
    return Arrays.asList(calendar, ifMatch, capacity, settings.meaning());
  }

  @Override
  public List<?> parts() {
    return List.of("calendar", "ifMatch", "capacity", "settings");
  }
}
