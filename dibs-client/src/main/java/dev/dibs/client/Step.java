package dev.dibs.client;

import dev.dibs.Code;
import dev.dibs.Done;
import dev.dibs.Failed;
import dev.dibs.Outcome;
import dev.dibs.Reason;
import dev.dibs.Refused;
import dev.dibs.Unknown;
import dev.dibs.internal.requests.ActionJson;
import dev.dibs.internal.requests.Call;
import dev.dibs.internal.requests.Options;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One call of a job, and what is known of it. Its job guards it. */
final class Step {
  final Call<?> call;

  /** The call as an action. It is empty for a call that was refused here. */
  byte[] json;

  /** Whether only this client knows the call's key. */
  private final boolean ownKey;

  private @Nullable Outcome<?> outcome;
  private @Nullable Outcome<?> lastSetback;

  /** Whether an attempt may have taken effect unseen. */
  private boolean inDoubt;

  Step(Call<?> given, Supplier<String> keys) {
    Reason fault = given.fault();
    this.call = fault == null ? given.repeatable(keys) : given;
    this.ownKey = !call.options().equals(given.options());
    this.json = fault == null ? ActionJson.write(call) : new byte[0];
    this.outcome = fault == null ? null : new Refused<>(fault);
  }

  boolean isSettled() {
    return outcome != null;
  }

  /**
   * Takes what an attempt brought.
   *
   * @param last whether this is the call's answer, provided that no earlier attempt is in doubt
   */
  void heard(Outcome<?> news, boolean last) {
    if (news instanceof Unknown && call.writes() && !inDoubt) {
      inDoubt = true;
      if (call.options().idempotencyKey() == null && call.options().ifNoneMatch() != null) {
        // With no receipt to answer first, the repeat would rule out what the lost attempt made.
        json = ActionJson.write(untagged(call));
      }
    }
    if (last && !inDoubt && !(news instanceof Unknown)) {
      outcome = news;
    } else {
      lastSetback = news;
    }
  }

  private static <T> Call<T> untagged(Call<T> call) {
    return new Call<>(call.request(), Options.NONE, call.command());
  }

  /** Takes a decision, which has looked for the effect of earlier attempts. */
  void decided(Outcome<?> decision) {
    // Under its own key, what is replayed can only be this very call.
    outcome =
        ownKey && decision instanceof Done<?> done && done.replayed()
            ? new Done<>(done.value(), done.effect(), false)
            : decision;
  }

  /** Returns the answer, or what can be said at the deadline. */
  Outcome<?> answer(boolean underWay) {
    if (outcome != null) {
      return outcome;
    }
    String why = lastSetback == null ? "no server answered in time" : lastSetback.message();
    if (inDoubt || (underWay && call.writes())) {
      return new Unknown<>(why);
    }
    return lastSetback instanceof Failed ? lastSetback : new Failed<>(Code.UNAVAILABLE, why);
  }
}
