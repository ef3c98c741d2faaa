package dev.dibs.server.ops;

import dev.dibs.Dibs;
import dev.dibs.server.StoreOptions;
import java.io.IOException;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;

/** The options of a command that reads either a running server or a store. */
@SuppressWarnings("NullAway.Init") // Picocli sets the spec.
final class Target {
  /** What to do with a store that has been opened. */
  interface Local<T> {
    T apply(Dibs dibs) throws IOException;
  }

  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

  @Mixin private final Remote remote = new Remote();
  @Mixin private final StoreOptions store = new StoreOptions();

  /** Gets a path from the server or, if the user named a store, does the same on that. */
  <T> T read(String path, Remote.Reader<T> fromServer, Local<T> onStore)
      throws IOException, InterruptedException {
    if (!namesStore()) {
      return remote.call(remote.request(path), fromServer);
    }
    try (StoreOptions.Connected connected = store.connectToExisting();
        Dibs dibs = Dibs.builder(connected.store()).backgroundSweeps(false).build()) {
      return onStore.apply(dibs);
    }
  }

  /** An option beats an environment variable, and of two variables the server wins. */
  private boolean namesStore() {
    ParseResult typed = spec.commandLine().getParseResult();
    boolean storeTyped = typed.hasMatchedOption("--store") || typed.hasMatchedOption("--schema");
    if (storeTyped && typed.hasMatchedOption("--server")) {
      throw new ParameterException(spec.commandLine(), "give --server or a store, not both");
    }
    return storeTyped || (store.isGiven() && !remote.isNamed());
  }
}
