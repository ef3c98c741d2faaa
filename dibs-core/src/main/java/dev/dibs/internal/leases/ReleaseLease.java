package dev.dibs.internal.leases;

import dev.dibs.Done;
import dev.dibs.Lease;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.rules.Txn;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Ends a live lease: the one with the caller's token, or, given none, whoever's it is. */
public final class ReleaseLease extends LeaseCommand {
  private final @Nullable Long token;

  public ReleaseLease(String name, @Nullable Long token) {
    super(name);
    this.token = token;
  }

  @Override
  public Done<Lease> decide(Txn txn) {
    LeaseState lease = token == null ? live(txn) : heldWith(txn, token);
    if (lease == null) {
      throw Refusal.notFound("live lease", key.path());
    }
    LeaseState ended = lease.lasting(0, txn.now());
    txn.put(key, ended.freed());
    return Done.changed(ended.view(key));
  }

  @Override
  public String name() {
    return token == null ? "forceReleaseLease" : "releaseLease";
  }

  @Override
  public List<?> meaning() {
    return Arrays.asList(key.path(), token);
  }

  @Override
  public List<?> parts() {
    return List.of("name", "token");
  }
}
