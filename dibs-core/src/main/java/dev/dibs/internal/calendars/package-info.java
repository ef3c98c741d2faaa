/**
 * Calendars: capacity over time. A calendar's own entry has only its settings, and no booking
 * writes it. What is booked lies in {@link dev.dibs.internal.calendars.Stretch}es, which exist only
 * where something is, and {@link dev.dibs.internal.calendars.Timeline} says how they fit together.
 */
@NullMarked
package dev.dibs.internal.calendars;

import org.jspecify.annotations.NullMarked;
