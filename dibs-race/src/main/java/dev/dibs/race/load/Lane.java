package dev.dibs.race.load;

import java.util.concurrent.CompletionStage;
import java.util.function.Predicate;

/** Carries one checkout at a time to a contender. */
public sealed interface Lane {
  /** A lane that needs a thread of its own. */
  @FunctionalInterface
  non-sealed interface Blocking extends Lane {
    /** Returns whether the buyer got the units. */
    boolean checkOut(Checkout checkout) throws Exception;
  }

  /** A lane that returns at once and replies later, from any thread. */
  @FunctionalInterface
  non-sealed interface Async extends Lane {
    void checkOut(Checkout checkout, Reply reply);
  }

  /** Takes the end of an asynchronous checkout: exactly one call of one of its methods. */
  interface Reply {
    void answer(boolean bought);

    void fail(Throwable cause);

    /** Ends the checkout when {@code stage} completes. If {@code bought} throws, it has failed. */
    @SuppressWarnings("FutureReturnValueIgnored") // Every failure goes to fail().
    default <T> void follow(CompletionStage<T> stage, Predicate<? super T> bought) {
      stage.whenComplete(
          (value, failure) -> {
            if (failure != null) {
              fail(failure);
              return;
            }
            try {
              answer(bought.test(value));
            } catch (RuntimeException e) {
              fail(e);
            }
          });
    }
  }
}
