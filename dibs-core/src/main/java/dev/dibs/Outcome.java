package dev.dibs;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.errorprone.annotations.CheckReturnValue;
import java.util.Optional;
import java.util.function.Function;

/**
 * How a call ended: {@link Done}, {@link Refused}, {@link Failed} with no effect, or {@link
 * Unknown}.
 *
 * @param <T> the view of the thing that the call was about
 */
@CheckReturnValue
public sealed interface Outcome<T> permits Done, Refused, Failed, Unknown {

  /**
   * Returns the value of a call that was done.
   *
   * @throws DibsException for any other outcome
   */
  @CanIgnoreReturnValue
  default T orThrow() {
    throw new DibsException(this);
  }

  /** Tells whether the call was done. */
  default boolean isDone() {
    return this instanceof Done;
  }

  /** Returns {@link Code#DONE}, or why the call was not done. */
  Code code();

  /** Returns a sentence for people. */
  String message();

  /** Returns the reason of a call that was refused, and nothing for any other outcome. */
  default Optional<Reason> refusal() {
    return Optional.empty();
  }

  /** Returns the reason of a refusal if it is of this type, such as {@link Reason.OutOfStock}. */
  default <R extends Reason> Optional<R> refusal(Class<R> type) {
    return refusal().filter(type::isInstance).map(type::cast);
  }

  /** Changes the value of a call that was done. Any other outcome stays as it is. */
  default <U> Outcome<U> map(Function<? super T, ? extends U> change) {
    return this instanceof Done<T> done
        ? new Done<>(change.apply(done.value()), done.effect(), done.replayed())
        : Outcomes.retyped(this);
  }
}
