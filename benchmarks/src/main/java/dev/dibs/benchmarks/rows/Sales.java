package dev.dibs.benchmarks.rows;

import dev.dibs.benchmarks.harness.Bench;
import dev.dibs.benchmarks.harness.Entry;
import dev.dibs.race.load.Database;
import dev.dibs.race.load.Sale;
import dev.dibs.race.peers.Recipe;
import java.util.List;
import java.util.stream.Stream;

/** What several rows have in common. */
final class Sales {
  static final Sale HOT_ITEM = new Sale(1, Sale.PLENTY, 1);

  private Sales() {}

  /** The sound recipes that run as JDBC transactions. */
  static List<Entry> recipes(Bench bench, Database database, Sale sale) {
    return Stream.of(
            Recipe.FOR_UPDATE,
            Recipe.ADVISORY_LOCK,
            Recipe.CONDITIONAL_UPDATE,
            Recipe.VERSION_CHECK)
        .map(recipe -> bench.sqlPeer(recipe.entrant(database), sale))
        .toList();
  }

  static Entry singleStatement(Bench bench, Database database, Sale sale) {
    return bench.sqlPeer(Recipe.SINGLE_STATEMENT.entrant(database), sale);
  }

  /** Dibs at every number in flight, then its peers. */
  static List<Entry> atEveryLoad(Bench bench, Entry dibs, List<Entry> peers) {
    return join(join(List.of(dibs), bench.otherLoads(dibs)), peers);
  }

  static List<Entry> join(List<Entry> first, List<Entry> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
