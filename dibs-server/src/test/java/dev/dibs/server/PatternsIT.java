package dev.dibs.server;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Dibs;
import dev.dibs.servers.DibsProcess;
import dev.dibs.testkit.MemoryStore;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the manual's snippets as they are printed, and checks the result after each {@code =>}. */
class PatternsIT {
  private static final Pattern JAVA_RESULT = Pattern.compile("(?m)^(.*); // => (.*)$");
  private static final Pattern SHELL_RESULT = Pattern.compile("(?m)^(.*?) +# => (.*)$");

  @TempDir Path folder;

  @Test
  void theJavaSnippetsGiveTheResultsShown() throws Exception {
    String snippets =
        blocks(
                "java",
                "patterns.md",
                "records.md",
                "counters-and-leases.md",
                "seats.md",
                "calendars.md",
                "waiting-lists.md",
                "ticket-patterns.md")
            .stream()
            .collect(joining("}\n{\n", "{\n", "}\n"));
    Path source = folder.resolve("Snippets.java");
    Files.writeString(
        source,
        """
        import dev.dibs.*; import java.math.*; import java.time.*; import java.util.*;
        public class Snippets {
          public static void run(Dibs dibs, List<String> results) { %s }
        }
        """
            .formatted(JAVA_RESULT.matcher(snippets).replaceAll("results.add(\"\" + $1);")));
    var errors = new ByteArrayOutputStream();
    ToolProvider.getSystemJavaCompiler()
        .run(null, null, errors, "-proc:none", "-nowarn", "-encoding", "UTF-8", source.toString());
    assertThat(folder.resolve("Snippets.class"))
        .as(errors.toString(StandardCharsets.UTF_8))
        .exists();

    List<String> results = new ArrayList<>();
    URL[] compiled = {folder.toUri().toURL()};
    try (var loader = new URLClassLoader(compiled, getClass().getClassLoader());
        Dibs dibs = Dibs.builder(new MemoryStore()).build()) {
      loader
          .loadClass("Snippets")
          .getMethod("run", Dibs.class, List.class)
          .invoke(null, dibs, results);
    }
    assertThat(results).isNotEmpty().isEqualTo(shown(JAVA_RESULT, snippets));
  }

  @Test
  void theShellSnippetsGiveTheResultsShown() throws Exception {
    String snippets = String.join("", blocks("sh", "patterns.md", "ticket-patterns.md"));
    Path script = folder.resolve("snippets.sh");
    Files.writeString(
        script, SHELL_RESULT.matcher(snippets).replaceAll("{ $1; echo; } >> results"));
    try (DibsProcess server = DibsProcess.serve()) {
      ProcessBuilder bash =
          new ProcessBuilder("bash", "-e", script.toString())
              .directory(folder.toFile())
              .redirectErrorStream(true);
      bash.environment().put("DIBS_URL", server.url());
      bash.environment().put("no_proxy", "*");
      Process process = bash.start();
      String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      assertThat(process.waitFor()).as(output).isZero();
      assertThat(output).as("the answers to the steps that set up").doesNotContain("\"code\"");
    }
    assertThat(Files.readAllLines(folder.resolve("results")))
        .isNotEmpty()
        .zipSatisfy(
            shown(SHELL_RESULT, snippets), (answer, part) -> assertThat(answer).contains(part));
  }

  private static List<String> shown(Pattern result, String snippets) {
    return result.matcher(snippets).results().map(match -> match.group(2)).toList();
  }

  private static List<String> blocks(String language, String... pages) throws IOException {
    Pattern fenced = Pattern.compile("(?s)```" + language + "\n(.*?)```");
    List<String> blocks = new ArrayList<>();
    for (String page : pages) {
      String text = Files.readString(Path.of("..", "docs", page));
      fenced.matcher(text).results().forEach(block -> blocks.add(block.group(1)));
    }
    return blocks;
  }
}
