package dev.dibs;

import dev.dibs.internal.backend.AmbientBackend;
import dev.dibs.internal.backend.AsyncBackend;
import dev.dibs.internal.backend.Instance;
import org.jspecify.annotations.Nullable;

/** Lets Dibs's own server and client reach below the API. It is of no use to applications. */
public final class Backends {
  private Backends() {}

  /** Returns the API on an instance, whose blocking calls heed a framework's transactions. */
  public static Dibs dibsOn(Instance instance, @Nullable AmbientTransactions transactions) {
    return new Dibs(transactions == null ? instance : new AmbientBackend(instance, transactions));
  }

  /** Returns what a Dibs sits on. */
  public static AsyncBackend of(Dibs dibs) {
    return dibs.backend;
  }
}
