package dev.dibs.apicheck;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ReleasedApiTest {
  private static List<String> lines(String file) throws IOException {
    return Files.readAllLines(Path.of(file)).stream()
        .filter(line -> !line.isBlank() && !line.startsWith("#"))
        .toList();
  }

  @Test
  void whatTheLastReleaseOfferedIsStillThere() throws IOException {
    List<Class<?>> types = Signatures.publicTypes();
    Files.write(
        Path.of("target/current.txt"),
        types.stream().flatMap(Signatures::declaredBy).sorted().distinct().toList());
    Set<String> offered = types.stream().flatMap(Signatures::offeredBy).collect(toSet());

    assertThat(lines("released.txt"))
        .isNotEmpty()
        .filteredOn(fact -> !offered.contains(fact))
        .as("What is gone. Bring it back, or list it in withdrawn.txt and give the upgrade step")
        .containsExactlyInAnyOrderElementsOf(lines("withdrawn.txt"));
  }
}
