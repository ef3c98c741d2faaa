package dev.dibs.benchmarks.harness;

import java.util.Locale;

/** A form of a deployed row's work. */
public enum Variant {
  /** Purchases from stock that does not run out. */
  PLAIN,
  /** With a buyer, a limit for each buyer, and hold then confirm. */
  LIMIT,
  /** A sale that sells out. */
  SELLOUT;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
