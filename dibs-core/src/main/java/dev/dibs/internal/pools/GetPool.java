package dev.dibs.internal.pools;

import dev.dibs.Done;
import dev.dibs.Pool;
import dev.dibs.internal.notes.Notes;
import dev.dibs.internal.rules.IfMatch;
import dev.dibs.internal.rules.Txn;
import java.util.List;

/** Reads a pool. */
public final class GetPool extends PoolCommand {
  public GetPool(String pool) {
    super(pool, IfMatch.NONE, List.of());
  }

  @Override
  public Done<Pool> decide(Txn txn) {
    return Done.unchanged(view(txn, Notes.shown(txn, key, current(txn), PoolState.class)));
  }

  @Override
  public Intent intent() {
    return Intent.READ;
  }

  @Override
  public String name() {
    return "getPool";
  }

  @Override
  public List<?> meaning() {
    return List.of(pool);
  }
}
