package dev.dibs;

import com.google.errorprone.annotations.CanIgnoreReturnValue;

/**
 * The call took effect, or only read.
 *
 * @param value the thing as the call left it
 * @param effect what the call did or, for a replay, what the first call did
 * @param replayed true when this answers the repeat of an earlier call, which was not applied again
 */
public record Done<T>(T value, Effect effect, boolean replayed) implements Outcome<T> {

  /** What a call did to the thing it names. */
  public enum Effect {
    CREATED,
    CHANGED,
    NONE
  }

  /** The answer of a call that made the thing. */
  public static <T> Done<T> created(T value) {
    return new Done<>(value, Effect.CREATED, false);
  }

  /** The answer of a call that changed or removed the thing. */
  public static <T> Done<T> changed(T value) {
    return new Done<>(value, Effect.CHANGED, false);
  }

  /** The answer of a call that left the thing as it was. */
  public static <T> Done<T> unchanged(T value) {
    return new Done<>(value, Effect.NONE, false);
  }

  /** Tells whether this call changed anything, which a replay never does. */
  public boolean changed() {
    return effect != Effect.NONE && !replayed;
  }

  @Override
  @CanIgnoreReturnValue
  public T orThrow() {
    return value;
  }

  @Override
  public Code code() {
    return Code.DONE;
  }

  @Override
  public String message() {
    return replayed ? "an earlier call did this" : "the call was done";
  }
}
