package dev.dibs.internal.engine;

import dev.dibs.internal.rules.Keys;
import dev.dibs.store.Entity;
import dev.dibs.store.Key;
import dev.dibs.store.Range;
import org.jspecify.annotations.Nullable;

/** Finds out whether a batch has all that a command needs, without adding anything to it. */
final class Coverage implements Keys {
  private final Slots slots;
  private final boolean guessing;
  private boolean complete = true;

  Coverage(Slots slots, boolean guessing) {
    this.slots = slots;
    this.guessing = guessing;
  }

  boolean complete() {
    return complete;
  }

  @Override
  public void need(Key key) {
    peek(key, Entity.class);
  }

  @Override
  public void expectAbsent(Key key) {
    if (!guessing) {
      need(key);
    }
  }

  @Override
  public <E extends Entity> @Nullable E peek(Key key, Class<E> type) {
    Slot slot = slots.existing(key);
    complete &= slot != null && slot.origin == Slot.Origin.STORE;
    return slot == null ? null : type.cast(slot.value);
  }

  @Override
  public void expect(Range range, int entries) {}

  @Override
  public void needParts(Key parent) {}

  @Override
  public boolean joined() {
    return false;
  }
}
