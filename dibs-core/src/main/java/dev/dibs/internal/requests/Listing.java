package dev.dibs.internal.requests;

import dev.dibs.Page;
import dev.dibs.internal.rules.Query;

/** A request for one page of a list. */
public interface Listing<T> extends Request<T> {
  /** Returns the query, which checks its input when it runs. */
  Query<Page<T>> query();
}
