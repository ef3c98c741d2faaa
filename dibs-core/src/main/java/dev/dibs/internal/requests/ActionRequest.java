package dev.dibs.internal.requests;

import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.rules.Command;
import dev.dibs.internal.rules.IfMatch;

/** A request that a command decides, alone or as an action of a transaction or a batch. */
public interface ActionRequest<T> extends Request<T> {
  /**
   * Returns the command.
   *
   * @throws Refusal if the request is malformed
   */
  Command<T> command(IfMatch tags);

  /**
   * Returns those of a caller's options that count.
   *
   * @throws Refusal if one of them cannot be met
   */
  default Options heed(Options options) {
    return options;
  }

  /** Tells whether it carries an id that does the work of an idempotency key. */
  default boolean isItsOwnKey() {
    return false;
  }

  /** A write that only ever makes its subject, so that no tag could match. */
  interface Creating<T> extends ActionRequest<T> {
    @Override
    default Options heed(Options options) {
      if (options.ifMatch() != null) {
        throw misplaced("ifMatch");
      }
      return isItsOwnKey() ? options.withKey(null) : options;
    }
  }

  /** A write on something that has no tag to match. */
  interface Untagged<T> extends ActionRequest<T> {
    Command<T> command();

    @Override
    default Command<T> command(IfMatch none) {
      return command();
    }

    @Override
    default Options heed(Options options) {
      if (options.ifMatch() != null || options.ifNoneMatch() != null) {
        throw misplaced(options.ifMatch() != null ? "ifMatch" : "ifNoneMatch");
      }
      return options;
    }
  }

  /**
   * A write that may need several commits, each of which is right by itself. It goes on where it
   * stopped when it is sent again, so it ignores an idempotency key.
   */
  interface InRounds<T> extends Untagged<T> {
    /** Tells whether a round with this answer has left work for another. */
    boolean leavesMore(T view);

    /** Returns the answer for all rounds so far and one more. */
    T sum(T earlier, T next);

    @Override
    default Options heed(Options options) {
      return Untagged.super.heed(options).withKey(null);
    }

    @Override
    default boolean isItsOwnKey() {
      return true;
    }
  }

  /** A read, which ignores the options. */
  interface Read<T> extends Untagged<T> {
    @Override
    default Options heed(Options options) {
      return Options.NONE;
    }
  }

  private static Refusal misplaced(String option) {
    return Refusal.invalid(option, "does not apply to this operation");
  }
}
