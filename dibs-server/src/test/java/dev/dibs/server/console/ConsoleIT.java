package dev.dibs.server.console;

import static dev.dibs.server.console.Browser.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.servers.DibsProcess;
import java.io.IOException;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** The console in a real browser, served by the packaged jar. */
class ConsoleIT {
  private static final String ADMIN = "an-admin-token-for-tests";
  private static final String READER = "a-read-token-for-tests";
  private static final String MARKUP = "<img src=x onerror=alert(1)> a/b#1?%2F+바나나";

  @TempDir static Path folder;
  private static Browser browser;
  private static DibsProcess server;

  @BeforeAll
  static void start() {
    browser = Browser.start(folder);
    server = DibsProcess.serve("--admin-token", ADMIN, "--read-token", READER);
    browser.driver.get(server.url());
    browser.sees("This server needs a token");
    browser.enter("[name=token]", "not-a-token-of-this-server");
    browser.sees("does not know this token");
    browser.enter("[name=token]", ADMIN);
    browser.sees("Live");
  }

  @AfterAll
  static void stop() {
    if (server != null) {
      server.close();
    }
    if (browser != null) {
      browser.close();
    }
  }

  @AfterEach
  void noScriptFailedAndNoNameBecameMarkup() {
    assertThat(browser.faults()).isEmpty();
    assertThat(browser.count("main img")).isZero();
  }

  @Test
  void anEmptyStoreOffersASaleAndSaysWhenTheServerIsAway() {
    try (DibsProcess open = DibsProcess.serve()) {
      assertThat(open.send("GET", "/", null).headers().firstValue("Content-Security-Policy").get())
          .startsWith("default-src 'none'; script-src 'self';");
      browser.driver.get(open.url());
      browser.click("Start the sample sale");
      browser.sees("A sample flash sale is running", "sample-sneakers");
      eventually(() -> assertThat(browser.text()).containsPattern("Orders placed [1-9]"));
      assertThat(browser.count(".plot canvas")).isEqualTo(3);
      browser.click("Stop now");
      browser.sees("The sample sale is over");
      browser.click("Audit");
      browser.click("Run the audit");
      browser.sees("Every total adds up. It read 3 items");
      browser.click("Overview");
      browser.click("Remove the sample items");
      browser.click("Remove them");
      browser.sees("There is nothing on sale yet");
      open.kill();
      browser.sees("The server is away");
    }
  }

  @Test
  void anItemIsCreatedAdjustedOncePausedAndLookedInto() {
    open("items");
    browser.click("New item");
    browser.type("[name=sku]", MARKUP, Keys.TAB, "10", Keys.ENTER);
    browser.sees(MARKUP, "On sale", "On hand 10");

    browser.click("Adjust");
    browser.type("[name=delta]", "5", Keys.TAB, "<b>found</b>");
    browser.on("Adjust", button -> new Actions(browser.driver).doubleClick(button).perform());
    browser.sees("On hand 15", "Adjusted <b>found</b> +5");

    loseTheNextWritesAnswer();
    browser.click("Adjust");
    browser.enter("[name=delta]", "2");
    browser.sees("It may have been applied");
    browser.enter("[name=delta]", "3");
    browser.sees("applied with its earlier values");
    browser.enter("[name=delta]", "2");
    browser.sees("has 17 on hand");
    assertThat(call("GET", "items/" + encoded(MARKUP), "")).contains("\"onHand\":17");

    call(
        "PUT",
        "orders/" + encoded(MARKUP),
        "{'buyer':'%1$s','holdSeconds':600,'lines':[{'sku':'%1$s','quantity':4}]}"
            .formatted(MARKUP));
    browser.click("Pause");
    browser.click("Pause the sale");
    browser.sees("Paused", "Available 13", "Live holds", MARKUP + " Held");

    browser.click("Orders");
    browser.sees("All orders");
    browser.enter("[aria-label='Order id']", "missing");
    browser.sees("missing");
    browser.enter("[aria-label='Order id']", MARKUP);
    browser.sees("Buyer " + MARKUP, "Lines", MARKUP + " 4");
    browser.click(MARKUP);
    browser.sees("Orders of " + MARKUP, "4 × " + MARKUP);
  }

  @Test
  void aStaleFormErasesNothing() {
    call("PUT", "items/shelf", "{'onHand':10}");
    open("items/shelf");
    browser.click("Count");
    call("POST", "items/shelf/adjustments", "{'delta':-3}");
    browser.enter("[name=onHand]", "9");
    browser.sees("shelf has 6 on hand");
    browser.sees("On hand 6");

    browser.click("Count");
    call("POST", "items/shelf/counts", "{'onHand':20,'overwrite':true}");
    browser.enter("[name=onHand]", "7");
    browser.sees("Someone has counted this item");
    browser.click("Cancel");

    browser.click("Settings");
    call("PATCH", "items/shelf", "{'safetyStock':2}");
    browser.enter("[name=lowStockAt]", "5");
    browser.sees("On hand 20", "Safety stock 2", "Low stock at 5");
  }

  @Test
  void aCountThatIsOvertakenOnItsWayErasesNothing() {
    call("PUT", "items/bin", "{'onHand':10}");
    open("items/bin");
    browser.click("Count");
    browser.driver.executeScript(
        """
        const real = fetch;
        window.fetch = async (url, options) => {
          if (options.method === "POST") {
            window.fetch = real;
            const headers = { Authorization: options.headers.Authorization };
            await real(url, { method: "POST", headers, body: '{"onHand":20,"overwrite":true}' });
          }
          return real(url, options);
        };
        """);
    browser.enter("[name=onHand]", "7");
    browser.sees("Someone has counted this item");
    browser.click("Cancel");
    browser.sees("On hand 20");

    loseTheNextWritesAnswer();
    browser.click("Count");
    browser.enter("[name=onHand]", "8");
    browser.sees("It may have been applied");
    call("POST", "items/bin/counts", "{'onHand':30,'overwrite':true}");
    browser.enter("[name=onHand]", "8");
    browser.sees("bin has 8 on hand");
    assertThat(call("GET", "items/bin", "")).contains("\"onHand\":30");
  }

  @Test
  void aCountIsOneRequestHoweverFastTheItemSells() {
    call("PUT", "items/hot", "{'onHand':100}");
    open("items/hot");
    browser.click("Count");
    browser.driver.executeScript(
        """
        const real = (window.realFetch = fetch);
        window.counts = 0;
        window.fetch = async (url, options) => {
          if (options.method === "POST") {
            const headers = { Authorization: options.headers.Authorization };
            const body = '{"lines":[{"sku":"hot","quantity":1}]}';
            await real(`/v1/orders/hot-${window.counts++}`, { method: "PUT", headers, body });
          }
          return real(url, options);
        };
        """);
    browser.enter("[name=onHand]", "90");
    browser.sees("hot has 90 on hand");
    assertThat(browser.driver.executeScript("window.fetch = realFetch; return counts"))
        .isEqualTo(1L);
    assertThat(call("GET", "items/hot", "")).contains("\"sold\":1,");
  }

  @Test
  void aSecondDeliveryWhoseAnswerWasLostIsAddedOnce() throws IOException {
    String csv = "sku,qty\ncrate,5\n";
    call("POST", "imports?add=true", csv);
    open("csv");
    browser.type("[value=add]", " ");
    upload("crate.csv", csv);
    browser.sees("A new one with this file is number 2");

    browser.enter("[name=delivery]", "2");
    browser.sees("crate Changed 5 5 10");
    loseTheNextWritesAnswer();
    browser.click("Import 1 change");
    browser.sees("Import the same file again");
    browser.click("Preview");
    browser.sees("Delivery 2 has been added", "This file would change nothing");
    assertThat(call("GET", "items/crate", "")).contains("\"onHand\":10");
    open("items");
  }

  @Test
  void itemsAreSearchedAndPagedAndFitANarrowScreen() {
    batch(30, "{'op':'createItem','sku':'p&ge " + "w".repeat(200) + "%02d','onHand':1}");
    open("items");
    browser.enter("[aria-label^=SKU]", "p&ge w");
    eventually(() -> assertThat(browser.count("[value='p&ge w']")).isOne());
    eventually(() -> assertThat(browser.count("tbody tr")).isEqualTo(25));
    browser.click("Next");
    browser.sees("w25", "w29", "Page 2");
    assertThat(browser.count("tbody tr")).isEqualTo(5);

    browser.driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", 360, "height", 700, "deviceScaleFactor", 1, "mobile", false));
    Object width = browser.driver.executeScript("return document.documentElement.scrollWidth");
    browser.driver.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
    assertThat((Long) width).isLessThanOrEqualTo(360);
  }

  @Test
  void aPoolShowsItsUnits() {
    call("POST", "pools/" + encoded(MARKUP) + "/units", "{'units':['<i>1</i>','B2']}");
    call("PUT", "orders/seat", "{'lines':[{'pool':'%s','unit':'<i>1</i>'}]}".formatted(MARKUP));
    open("pools");
    browser.click(MARKUP);
    browser.sees("Available 1", "<i>1</i> Sold seat", "B2 Free");
  }

  @Test
  void anOrderAndItsEventShowTheSpanOfACalendar() {
    call("PUT", "calendars/" + encoded(MARKUP), "{'capacity':1,'by':'day'}");
    String line = "{'calendar':'%s','from':'2030-01-01','to':'2030-01-03','quantity':1}";
    call("PUT", "orders/stay", "{'lines':[" + line.formatted(MARKUP) + "]}");
    open("orders/stay");
    browser.sees(MARKUP + " from 2030-01-01 to 2030-01-03");
    open("events");
    browser.sees(MARKUP + " from 2030-01-01 to 2030-01-03 taken +1");
  }

  @Test
  void aForcedReleaseSparesTheNextHolder() {
    String lease = "leases/" + encoded(MARKUP);
    call("POST", lease + "/acquire", "{'owner':'first','ttlSeconds':600}");
    open("leases");
    browser.click("Release");
    call("DELETE", lease, "");
    call("POST", lease + "/acquire", "{'owner':'second','ttlSeconds':600}");
    browser.click("Release by force");
    browser.sees("second", "nothing was released");
    browser.click("Cancel");
    browser.click("Release");
    browser.click("Release by force");
    browser.sees("Nobody holds a lease");
  }

  @Test
  void aReadTokenIsToldWhichScopeItLacks() {
    open("items");
    useToken(READER);
    browser.click("New item");
    browser.type("[name=sku]", "denied", Keys.TAB, "1", Keys.ENTER);
    browser.sees("needs a token with the write scope");
    browser.click("Cancel");
    useToken(ADMIN);
  }

  @Test
  void aFloodOfEventsIsSampled() {
    open("events");
    eventually(() -> assertThat(browser.text()).contains("Freeze").doesNotContain("Loading"));
    call("PUT", "items/%3Cflood%3E", "{'onHand':5000}");
    browser.sees("item.created <flood>");
    browser.click("Freeze");
    for (String wave : new String[] {"a", "b", "c"}) {
      batch(
          700,
          "{'op':'placeOrder','id':'" + wave + "%d','lines':[{'sku':'<flood>','quantity':1}]}");
    }
    browser.click("Go on");
    browser.sees("This is a sample");
    assertThat(browser.count("tbody tr")).isEqualTo(100);
    call("POST", "items/%3Cflood%3E/adjustments", "{'delta':1}");
    browser.enter("[aria-label^=Filter]", "adjusted");
    browser.sees("item.adjusted <flood>");
  }

  @Test
  void aFileIsPreviewedImportedAndExported() throws IOException {
    open("csv");
    upload("bad.csv", "sku,qty\ngood,1\nworse,<u>many</u>\n");
    browser.sees("1 bad row, so nothing was written", "3", "<u>many</u>");

    upload("good.csv", "SKU;Qty;Colour\r\n<s>사과</s>;12;red\r\n");
    browser.sees("Ignored columns", "<s>사과</s> Created 12");
    assertThat(call("GET", "items?prefix=%3Cs", "")).contains("\"items\":[]");
    browser.click("Import 1 change");
    browser.sees("Imported Rows 1 Created 1");

    browser.click("Export all items");
    eventually(
        () ->
            assertThat(folder.resolve("stock.csv"))
                .content(UTF_8)
                .containsPattern("<s>사과</s>\"?,12,"));
  }

  private static void upload(String name, String text) throws IOException {
    browser.type("[name=file]", Files.writeString(folder.resolve(name), text).toString());
    browser.click("Preview");
  }

  private static void open(String page) {
    browser.driver.get(server.url() + "/#/" + page);
  }

  private static void useToken(String token) {
    browser.click("Token");
    browser.enter("[name=token]", token);
    eventually(() -> assertThat(browser.count("dialog")).isZero());
  }

  private static void loseTheNextWritesAnswer() {
    browser.driver.executeScript(
        """
        const real = fetch;
        window.fetch = async (url, options) => {
          const answer = await real(url, options);
          if (options.method !== "POST") return answer;
          window.fetch = real;
          throw new TypeError("lost");
        };
        """);
  }

  private static void batch(int count, String action) {
    String actions = IntStream.range(0, count).mapToObj(action::formatted).collect(joining(","));
    assertThat(call("POST", "batch", "{'actions':[" + actions + "]}")).doesNotContain("\"code\"");
  }

  /** Calls the API behind the console's back, with JSON in single quotes. */
  private static String call(String method, String path, String json) {
    boolean keyed = path.endsWith("/adjustments");
    HttpResponse<String> answer =
        server.send(
            method,
            "/v1/" + path,
            json.replace('\'', '"'),
            keyed
                ? new String[] {
                  "Authorization",
                  "Bearer " + ADMIN,
                  "Idempotency-Key",
                  UUID.randomUUID().toString()
                }
                : new String[] {"Authorization", "Bearer " + ADMIN});
    assertThat(answer.statusCode()).as(answer.body()).isBetween(200, 201);
    return answer.body();
  }

  private static String encoded(String name) {
    return URLEncoder.encode(name, UTF_8).replace("+", "%20");
  }
}
