package dev.dibs;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.dibs.internal.backend.Backend;
import dev.dibs.internal.requests.Listing;
import dev.dibs.internal.requests.Options;
import java.util.function.UnaryOperator;

/** Versioned records, with conditions and a time to live. */
@CheckReturnValue
public final class Records extends RecordCalls<Outcome<StoredRecord>> {
  private final Backend backend;

  Records(Backend backend) {
    super(backend::call, Options.NONE);
    this.backend = backend;
  }

  /** Reads a record as a record class or a bean. */
  public <T> Outcome<T> get(RecordKey key, Class<T> type) {
    return Modification.typed(get(key), type);
  }

  /** Reads, changes and writes a record, with up to three retries. */
  public <T> Outcome<StoredRecord> modify(RecordKey key, Class<T> type, UnaryOperator<T> change) {
    return modify(key, type, Modification.DEFAULT_RETRIES, change);
  }

  /**
   * Reads a record, changes it and writes it back. If a rival wrote meanwhile, it pauses and starts
   * again, so {@code change} may run several times; past {@code retries} the outcome is {@link
   * Code#VERSION_CONFLICT}. The deadline stays, and so do attributes that the class does not know.
   * An exception from {@code change} reaches the caller, with nothing written.
   */
  public <T> Outcome<StoredRecord> modify(
      RecordKey key, Class<T> type, int retries, UnaryOperator<T> change) {
    Modification<T> modification = new Modification<>(key, type, change);
    return Modification.retry(retries)
        .run(
            () -> {
              Outcome<Action<StoredRecord>> write = Outcomes.map(get(key), modification::write);
              return write.isDone() ? backend.call(write.orThrow().call) : Outcomes.retyped(write);
            });
  }

  /** Lists records by key and sort key. A page may be short, or empty, and still have a next. */
  public Outcome<Page<StoredRecord>> query(RecordQuery query, Paging paging) {
    Outcome<Listing<StoredRecord>> page = query.page(paging);
    return page.isDone() ? backend.list(page.orThrow()) : Outcomes.retyped(page);
  }
}
