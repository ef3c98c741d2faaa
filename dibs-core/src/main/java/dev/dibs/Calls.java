package dev.dibs;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.dibs.internal.requests.ActionRequest;
import dev.dibs.internal.requests.Call;
import dev.dibs.internal.requests.Options;
import org.jspecify.annotations.Nullable;

/**
 * What every group of calls shares: options for the call that follows.
 *
 * @param <C> the group itself
 */
@CheckReturnValue
public abstract class Calls<C> {
  final Options options;

  Calls(Options options) {
    this.options = options;
  }

  abstract C with(Options options);

  final <T> Call<T> call(ActionRequest<T> request) {
    return Call.of(request, options);
  }

  /**
   * Applies the write once, however often it is sent under this key: a repeat gets the first
   * answer. Adjustments, shipments, refunds and returns require a key. Null sends none.
   */
  public final C idempotencyKey(@Nullable String key) {
    return with(options.withKey(key));
  }

  /**
   * Applies the write only while its subject still has this {@code etag}, or one of several between
   * commas. {@code *} matches whatever exists. Null sends none.
   */
  public final C ifMatch(@Nullable String etag) {
    return with(new Options(options.idempotencyKey(), etag, options.ifNoneMatch()));
  }

  /**
   * Applies the write only while its subject has none of these tags or, with {@code *}, does not
   * exist. Null sends none.
   */
  public final C ifNoneMatch(@Nullable String etags) {
    return with(new Options(options.idempotencyKey(), options.ifMatch(), etags));
  }
}
