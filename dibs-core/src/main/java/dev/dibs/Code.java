package dev.dibs;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How a call ended. Over HTTP it is the problem's {@code code}, in lower case. */
public enum Code {
  /** The call was done. Every other code says why a call was not. */
  DONE,
  /** Within a cancelled transaction: this action was not the cause. */
  NONE,
  INVALID_REQUEST,
  NOT_FOUND,
  OUT_OF_STOCK,
  UNIT_TAKEN,
  NOT_ADJACENT,
  BUYER_LIMIT,
  NOT_ON_SALE,
  HOLD_EXPIRED,
  ORDER_CANCELLED,
  ORDER_CONFIRMED,
  ORDER_NOT_CONFIRMED,
  ORDER_WAITING,
  EXCEEDS_ORDER,
  IN_USE,
  STALE_COUNT,
  LIMIT_REACHED,
  LEASE_HELD,
  LEASE_LOST,
  CONDITION_FAILED,
  ALREADY_EXISTS,
  TRANSACTION_CANCELLED,
  CURSOR_EXPIRED,
  VERSION_CONFLICT,
  TOO_LARGE,
  KEY_REUSED,
  PRECONDITION_REQUIRED,
  /** A server did not accept the client's token. */
  UNAUTHORIZED,
  /** A server does not allow this client the call. */
  FORBIDDEN,
  OVERLOADED,
  UNAVAILABLE,
  /** A fault in Dibs, or something the store will never accept. The log has the details. */
  INTERNAL_ERROR,
  OUTCOME_UNKNOWN;

  private final String id = name().toLowerCase(Locale.ROOT);

  /** Returns the name used over HTTP, such as {@code out_of_stock}. */
  @JsonValue
  public String id() {
    return id;
  }
}
