package dev.dibs;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.dibs.internal.records.Clauses;
import dev.dibs.internal.records.RecordRequests;
import dev.dibs.internal.requests.Listing;
import org.jspecify.annotations.Nullable;

/** Which records to list. Each method returns a changed copy. */
@CheckReturnValue
public final class RecordQuery extends Bindings<RecordQuery> {
  private final String collection;
  private final @Nullable String key;

  private RecordQuery(String collection, @Nullable String key, Clauses clauses) {
    super(clauses);
    this.collection = collection;
    this.key = key;
  }

  /** All records of a collection. */
  public static RecordQuery in(String collection) {
    return new RecordQuery(collection, null, Clauses.NONE);
  }

  /** Only those with this key. Null takes every key. */
  public RecordQuery key(@Nullable String key) {
    return new RecordQuery(collection, key, clauses);
  }

  /** Only those for which a condition holds. Null takes all. */
  public RecordQuery filter(@Nullable String filter) {
    return with(clauses.withCondition(filter));
  }

  @Override
  RecordQuery with(Clauses clauses) {
    return new RecordQuery(collection, key, clauses);
  }

  /** Returns the request for a page, or the refusal of a placeholder that is no value. */
  Outcome<Listing<StoredRecord>> page(Paging paging) {
    return Outcomes.map(
        Done.unchanged(clauses),
        given ->
            new RecordRequests.Matching(collection, key, given.condition(), given.bound(), paging));
  }
}
