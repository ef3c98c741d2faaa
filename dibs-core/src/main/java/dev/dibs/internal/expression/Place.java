package dev.dibs.internal.expression;

import dev.dibs.internal.input.Refusal;

/** A position in an expression, counted in characters from 1. */
record Place(String field, int position) {
  Refusal error(String cause) {
    return Refusal.invalid(field, "at position " + position + ": " + cause);
  }
}
