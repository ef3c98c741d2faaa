package dev.dibs.apicheck;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.servers.LocalPostgres;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles and runs a user's application with the jars that it needs, and no optional one. */
class ApplicationIT {
  private static final String MODULE_INFO = "src/test/resources/application/module-info.java";
  private static final String SHOP = "src/test/resources/application/shop/Shop.java";
  private static final String NEEDED =
      "(dibs-(core|embedded|postgres)|antlr4-runtime|caffeine|error_prone_annotations|jspecify"
          + "|postgresql|rocksdbjni|slf4j-api)-[0-9].*"
          + "|jackson-(annotations|core|databind|datatype-jsr310)-2.*";
  private static final String JARS =
      Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
          .filter(jar -> Path.of(jar).getFileName().toString().matches(NEEDED))
          .collect(joining(File.pathSeparator));

  @TempDir Path folder;

  @Test
  void itWorksOnTheClassPath() throws Exception {
    assertThat(compile("--class-path", JARS, SHOP)).isEmpty();
    assertTrades(null, "--class-path", withClasses(), "shop.Shop");
  }

  @Test
  void itWorksOnTheModulePath() throws Exception {
    assertThat(compile("--module-path", JARS, MODULE_INFO, SHOP)).isEmpty();
    assertTrades("dev.dibs", "--module-path", withClasses(), "--module", "shop/shop.Shop");
  }

  @Test
  void aModuleCannotUseWhatIsInternal() throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("Inside.java"),
            "package shop; class Inside { dev.dibs.internal.catalogue.Catalogue catalogue; }");

    assertThat(compile("--module-path", JARS, MODULE_INFO, source.toString()))
        .contains("package dev.dibs.internal.catalogue is not visible");
  }

  /** Returns the compiler's complaints. */
  private String compile(String... arguments) {
    List<String> all = new ArrayList<>(List.of("-d", folder.resolve("classes").toString()));
    all.addAll(List.of(arguments));
    StringWriter said = new StringWriter();
    PrintWriter out = new PrintWriter(said, true);
    ToolProvider.findFirst("javac").orElseThrow().run(out, out, all.toArray(String[]::new));
    return said.toString();
  }

  private String withClasses() {
    return folder.resolve("classes") + File.pathSeparator + JARS;
  }

  private void assertTrades(String module, String... launch) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("-XX:TieredStopAtLevel=1");
    command.addAll(List.of(launch));
    command.add(folder.resolve("store").toString());
    command.add(LocalPostgres.shared().newDatabase());
    Path output = folder.resolve("output");
    Process process =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(process.waitFor(2, TimeUnit.MINUTES)).as("ended in time").isTrue();
    } finally {
      process.destroyForcibly();
    }

    String expected = module + ": out_of_stock, 3 points, 0 problems";
    assertThat(Files.readAllLines(output)).endsWith(expected, expected);
  }
}
