package dev.dibs.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dibs.Actions;
import dev.dibs.Dibs;
import dev.dibs.NewOrder;
import dev.dibs.Outcome;
import dev.dibs.internal.orders.OrderState;
import dev.dibs.internal.transactions.Receipt;
import dev.dibs.store.Key;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedFolderTest {
  @TempDir Path folder;

  private static Dibs open(Path folder) {
    return Dibs.builder(EmbeddedStore.at(folder)).build();
  }

  /** Run as a process of its own. */
  static final class Intruder {
    public static void main(String[] args) {
      open(Path.of(args[0])).close();
    }
  }

  @Test
  void aSecondOpenerIsRefusedAndTheFirstCarriesOn() throws Exception {
    try (Dibs first = open(folder)) {
      first.stock().create("sneaker", 1).orThrow();
      assertThatThrownBy(() -> open(folder)).hasMessageContaining("in use by another Dibs");

      // Closing any descriptor of a file drops a POSIX lock, so this must come after the attempt
      // above.
      Process second =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-cp",
                  System.getProperty("java.class.path"),
                  Intruder.class.getName(),
                  folder.toString())
              .redirectErrorStream(true)
              .start();
      assertThat(second.getInputStream())
          .asString(StandardCharsets.UTF_8)
          .contains(folder + " is in use by another Dibs");
      assertThat(second.waitFor()).isNotZero();

      first.orders().place(NewOrder.withId("o").line("sneaker", 1)).orThrow();
    }
    try (Dibs next = open(folder)) {
      assertThat(next.stock().get("sneaker").orThrow().sold()).isOne();
    }
  }

  @Test
  void theFilterOfIdsRulesOutMostNewOnesAndNoStoredOne() {
    List<String> ids = IntStream.range(0, 25_000).mapToObj(i -> "o" + i).toList();
    try (Dibs dibs = open(folder)) {
      dibs.stock().create("sneaker", 1_000_000).orThrow();
      for (int from = 0; from < ids.size(); from += 1_000) {
        dibs.batch(
                ids.subList(from, from + 1_000).stream()
                    .map(id -> Actions.orders().place(NewOrder.withId(id).line("sneaker", 1)))
                    .toList())
            .forEach(Outcome::orThrow);
      }
      dibs.counters().idempotencyKey("key").add("visits", 1).orThrow();
    }
    KnownIds known = new KnownIds();
    assertThat(known.lacks(Key.of(OrderState.KIND, "o1"))).isFalse();

    Database database = Database.open(folder);
    known.learn(database);
    database.close();

    assertThat(ids).noneMatch(id -> known.lacks(Key.of(OrderState.KIND, id)));
    assertThat(known.lacks(Key.of(Receipt.KIND, "key"))).isFalse();
    assertThat(ids.stream().filter(id -> known.lacks(Key.of(OrderState.KIND, "new " + id))).count())
        .isGreaterThan(24_000);
  }

  @Test
  void aNewerFormatIsRefusedAndLeftAlone() throws IOException {
    open(folder).close();
    Path format = Files.writeString(folder.resolve("DIBS-FORMAT"), "3\n");

    assertThatThrownBy(() -> open(folder))
        .hasMessageContainingAll("format version 3", "upgrade Dibs");
    assertThat(format).hasContent("3");
  }

  @Test
  void somebodyElsesFolderIsRefusedAndLeftAlone() throws IOException {
    Path notes = Files.writeString(folder.resolve("notes.txt"), "mine");

    assertThatThrownBy(() -> open(folder)).hasMessageContaining("holds other files");
    assertThatThrownBy(() -> open(notes)).hasMessageContaining("is not a folder");
    assertThat(folder.toFile().list()).containsExactly("notes.txt");
  }

  @Test
  void aMissingFolderIsCreated() {
    try (Dibs dibs = open(folder.resolve("a b").resolve("data"))) {
      assertThat(dibs.stock().create("sneaker", 1).isDone()).isTrue();
    }
  }
}
