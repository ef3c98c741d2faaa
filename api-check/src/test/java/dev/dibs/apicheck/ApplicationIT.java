package dev.dibs.apicheck;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.server.Main;
import dev.dibs.servers.LocalPostgres;
import java.io.BufferedReader;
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
  private static final String CLASS_PATH = System.getProperty("java.class.path");
  private static final String JARS = coreAnd("dibs-embedded|dibs-postgres|postgresql|rocksdbjni");

  @TempDir Path folder;

  @Test
  void itWorksOnTheClassPath() throws Exception {
    assertThat(compile("--class-path", JARS, SHOP)).isEmpty();
    assertTrades(null, "--class-path", withClasses(JARS), "shop.Shop");
  }

  @Test
  void itWorksOnTheModulePath() throws Exception {
    assertThat(compile("--module-path", JARS, MODULE_INFO, SHOP)).isEmpty();
    assertTrades("dev.dibs", "--module-path", withClasses(JARS), "--module", "shop/shop.Shop");
  }

  @Test
  void theClientWorksOnTheModulePathAndKeepsItsTokenOutOfTheFullestLog() throws Exception {
    String jars = coreAnd("dibs-client|httpclient5|httpcore5|httpcore5-h2|slf4j-simple");
    String sources = "src/test/resources/remote/";
    String token = "secret-0123456789abcdef";
    assertThat(
            compile(
                "--module-path", jars, sources + "module-info.java", sources + "till/Till.java"))
        .isEmpty();
    Process server =
        java(
                "--class-path",
                CLASS_PATH,
                Main.class.getName(),
                "serve",
                "--port=0",
                "--store=" + folder.resolve("store"),
                "--write-token=" + token)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try (BufferedReader said = server.inputReader()) {
      String url = said.readLine().replace("Dibs is serving ", "");
      assertThat(
              outputOf(
                  java(
                      "-Dorg.slf4j.simpleLogger.defaultLogLevel=trace",
                      "--module-path",
                      withClasses(jars),
                      "--module",
                      "till/till.Till",
                      url,
                      token)))
          .contains("dev.dibs.client: out_of_stock, 1 order")
          .anyMatch(line -> line.contains("DEBUG org.apache.hc"))
          .noneMatch(line -> line.contains(token));
    } finally {
      server.destroyForcibly().waitFor();
    }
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

  private String withClasses(String jars) {
    return folder.resolve("classes") + File.pathSeparator + jars;
  }

  private static String coreAnd(String artifacts) {
    String needed =
        "(dibs-core|antlr4-runtime|caffeine|error_prone_annotations|jspecify|slf4j-api|"
            + artifacts
            + ")-[0-9].*|jackson-(annotations|core|databind|datatype-jsr310)-2.*";
    return Stream.of(CLASS_PATH.split(File.pathSeparator))
        .filter(jar -> Path.of(jar).getFileName().toString().matches(needed))
        .collect(joining(File.pathSeparator));
  }

  private void assertTrades(String module, String... launch) throws Exception {
    ProcessBuilder shop = java(launch);
    shop.command().add(folder.resolve("store").toString());
    shop.command().add(LocalPostgres.shared().newDatabase());
    String expected = module + ": out_of_stock, 3 points, 0 problems";
    assertThat(outputOf(shop)).endsWith(expected, expected);
  }

  private static ProcessBuilder java(String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("-XX:TieredStopAtLevel=1");
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command);
  }

  private List<String> outputOf(ProcessBuilder program) throws Exception {
    Path output = folder.resolve("output");
    Process process = program.redirectErrorStream(true).redirectOutput(output.toFile()).start();
    try {
      assertThat(process.waitFor(2, TimeUnit.MINUTES)).as("ended in time").isTrue();
    } finally {
      process.destroyForcibly();
    }
    return Files.readAllLines(output);
  }
}
