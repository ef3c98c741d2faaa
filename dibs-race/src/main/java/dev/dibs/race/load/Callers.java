package dev.dibs.race.load;

/** How the application asks for a checkout. The recipes always block. */
public enum Callers {
  /** It sends the next checkout from the last one's callback. */
  ASYNCHRONOUS,
  /** A thread waits for each answer. */
  BLOCKING,
  /** It blocks in a transaction of its own, and adds a row to a {@link CallersTable} after. */
  IN_TRANSACTION
}
