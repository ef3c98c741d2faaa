package dev.dibs;

/** Keeps the signature that programs compiled against 0.1.0 link to. */
interface Counting<R> {
  CounterCalls<R> counters();
}
