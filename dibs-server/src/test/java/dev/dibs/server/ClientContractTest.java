package dev.dibs.server;

import dev.dibs.Dibs;
import dev.dibs.client.DibsClient;
import dev.dibs.store.Store;
import dev.dibs.testkit.MemoryStore;
import dev.dibs.testkit.contract.StoreContract;
import dev.dibs.testkit.contract.StoreFixture;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The contract suite, with a client and a server in front of each instance. */
class ClientContractTest extends StoreContract {
  /** The cases that cannot hold through a client, and why. */
  private static final Map<String, String> LOCAL_ONLY =
      Map.of(
          "anUnknownOutcomeIsSettledByRepeatingTheCall",
          "it waits for an Unknown, but a client repeats the call itself and finds the lost commit");

  @RegisterExtension
  static final ExecutionCondition REMOTE =
      context ->
          context
              .getTestMethod()
              .map(method -> LOCAL_ONLY.get(method.getName()))
              .map(ConditionEvaluationResult::disabled)
              .orElse(ConditionEvaluationResult.enabled("it applies to a client"));

  @Override
  protected StoreFixture newFixture() {
    MemoryStore data = new MemoryStore();
    List<Served> servers = new ArrayList<>();
    return new StoreFixture() {
      @Override
      public Store connect() {
        return data.shared();
      }

      @Override
      public Dibs front(Dibs instance, Duration timeout) {
        Served served = new Served(instance);
        servers.add(served);
        // Long enough to hear the server give up, and to try again.
        return DibsClient.builder(served.url).timeout(timeout.multipliedBy(5)).build();
      }

      @Override
      public void close() {
        servers.forEach(Served::close);
      }
    };
  }
}
