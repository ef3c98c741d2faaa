package dev.dibs.server.csv;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.Code;
import dev.dibs.Dibs;
import dev.dibs.DibsException;
import dev.dibs.Outcome;
import dev.dibs.Reason;
import dev.dibs.internal.input.Limits;
import dev.dibs.internal.input.Refusal;
import io.netty.util.collection.LongObjectHashMap;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Imports one file in two passes. The first runs every row in a transaction that is bound to be
 * cancelled, so that the ordinary rules judge it and nothing is written. The second applies the
 * rows, a few to a transaction that also moves the file's {@link Bookmark}.
 */
final class Importer {
  /** Bounds the memory that finding a repeated sku takes. */
  static final int MOST_ROWS = 2_000_000;

  /** With the bookmark they fit a transaction, and with their history one of DynamoDB. */
  private static final int ROWS_A_TRANSACTION = 33;

  private static final int ROWS_A_PAGE = Limits.BATCH_ACTIONS;

  /**
   * How far an import has come.
   *
   * @param phase {@code checking} or {@code importing}
   * @param total how many rows there are, once that is known
   */
  record Progress(String phase, long rows, @Nullable Long total) {}

  /** The file was sound, and the import stopped after it may have applied some rows. */
  static final class Stopped extends RuntimeException {
    private static final long serialVersionUID = 1;

    Stopped(String why) {
      this(why, "");
    }

    private Stopped(String why, String how) {
      super(
          "the import stopped partway: %s. Run it again%s to go on where it stopped"
              .formatted(why, how));
    }
  }

  private final Dibs dibs;
  private final Sheet sheet;
  private final Mode mode;
  private final Bookmark bookmark;
  private final Consumer<Progress> progress;
  private final MessageDigest sha256 = sha256();

  Importer(Dibs dibs, Path file, Charset encoding, Mode mode, Consumer<Progress> progress)
      throws IOException {
    this.dibs = dibs;
    this.sheet = Sheet.open(file, encoding);
    this.mode = mode;
    this.progress = progress;
    try (InputStream in = new DigestInputStream(Files.newInputStream(file), sha256)) {
      in.transferTo(OutputStream.nullOutputStream());
    }
    byte[] digest = sha256.digest(mode.meaning().getBytes(StandardCharsets.UTF_8));
    this.bookmark = new Bookmark(dibs, HexFormat.of().formatHex(digest, 0, 16));
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every Java has SHA-256", e);
    }
  }

  ImportReport run(boolean dryRun) throws IOException {
    long next = bookmark.timesFinished() + 1;
    if (mode instanceof Mode.Add add && add.delivery() != null && add.delivery() > next) {
      throw Refusal.invalid("delivery", "is too high: the next one with this file is " + next);
    }
    ImportReport checked = check().report(dryRun, bookmark.timesFinished(), sheet.ignoredColumns());
    if (dryRun || checked.errorCount() > 0) {
      return checked;
    }
    try {
      return checked.created() + checked.changed() > 0 || bookmark.isMidway()
          ? apply(checked.rows()).report(false, bookmark.timesFinished(), sheet.ignoredColumns())
          : checked;
    } catch (DibsException e) {
      // The last step may have landed, and then "again" would mean one more.
      boolean again = mode instanceof Mode.Add add && add.delivery() == null;
      throw new Stopped(String.valueOf(e.getMessage()), again ? " with delivery=" + next : "");
    }
  }

  private Tally check() throws IOException {
    Tally tally = new Tally();
    LongObjectHashMap<Integer> lines = new LongObjectHashMap<>();
    forEachPage(
        tally,
        row -> isFirstOfItsSku(row, lines, tally),
        rows -> {
          rehearse(plan(rows, tally), tally);
          progress.accept(new Progress("checking", tally.rows(), null));
        });
    return tally;
  }

  private boolean isFirstOfItsSku(Row row, LongObjectHashMap<Integer> lines, Tally tally) {
    if (lines.size() == MOST_ROWS) {
      throw new Refusal(Code.TOO_LARGE, "a file may have " + MOST_ROWS + " rows: split it");
    }
    byte[] digest = sha256.digest(row.sku().getBytes(StandardCharsets.UTF_8));
    Integer first = lines.putIfAbsent(ByteBuffer.wrap(digest).getLong(), (int) row.line());
    if (first != null) {
      tally.error(row.line(), Row.blame(row.sku(), "repeated, first on line " + first));
    }
    return first == null;
  }

  private void rehearse(List<Step> steps, Tally tally) {
    List<List<Step>> groups = groups(steps);
    List<Outcome<?>> trials =
        dibs.batch(groups.stream().map(group -> transaction(group, true)).toList());
    for (int i = 0; i < groups.size(); i++) {
      List<Reason> found = Bookmark.reasons(trials.get(i));
      int next = 0;
      for (Step step : groups.get(i)) {
        List<Reason> reasons = found.subList(next, next + step.actions().size());
        next += reasons.size();
        reasons.stream()
            .filter(reason -> reason.code() != Code.NONE)
            .findFirst()
            .ifPresentOrElse(
                reason -> tally.error(step.row().line(), explain(step, reason)),
                () -> tally.add(step));
      }
    }
  }

  private static String explain(Step step, Reason reason) {
    boolean belowZero = reason.code() == Code.OUT_OF_STOCK;
    return Row.blame(step.row().sku(), belowZero ? "on_hand would go below 0" : reason.message());
  }

  private Tally apply(long total) throws IOException {
    Tally tally = new Tally();
    forEachPage(
        tally,
        row -> true,
        rows -> {
          List<Step> steps = plan(rows, tally);
          if (tally.firstError() != null) {
            throw new Stopped("an item changed meanwhile (" + tally.firstError() + ")");
          }
          dibs.batch(groups(steps).stream().map(group -> transaction(group, false)).toList())
              .forEach(Outcome::orThrow);
          steps.forEach(tally::add);
          progress.accept(new Progress("importing", tally.rows(), total));
        });
    if (bookmark.isMidway()) {
      dibs.run(bookmark.moveToEnd()).orThrow();
    }
    return tally;
  }

  private void forEachPage(Tally tally, Predicate<Row> wanted, Consumer<List<Row>> visitor)
      throws IOException {
    List<Row> page = new ArrayList<>(ROWS_A_PAGE);
    sheet.read(
        row -> {
          if (wanted.test(row)) {
            page.add(row);
          }
          if (page.size() == ROWS_A_PAGE) {
            visitor.accept(page);
            page.clear();
          }
        },
        tally::error);
    visitor.accept(page);
  }

  /** Returns the steps that have something to do, and tallies the other rows. */
  private List<Step> plan(List<Row> rows, Tally tally) {
    List<Standing> standings = Standing.of(dibs, rows, mode, bookmark);
    List<Step> steps = new ArrayList<>(rows.size());
    for (int i = 0; i < rows.size(); i++) {
      Row row = rows.get(i);
      try {
        Step step = Step.of(row, standings.get(i), mode, bookmark);
        if (step.actions().isEmpty()) {
          tally.add(step);
        } else {
          steps.add(step);
        }
      } catch (Refusal refusal) {
        tally.error(row.line(), Row.blame(row.sku(), refusal.getMessage()));
      }
    }
    return steps;
  }

  private static List<List<Step>> groups(List<Step> steps) {
    List<List<Step>> groups = new ArrayList<>();
    int room = 0;
    for (Step step : steps) {
      if (step.size() > room) {
        groups.add(new ArrayList<>());
        room = ROWS_A_TRANSACTION;
      }
      groups.get(groups.size() - 1).add(step);
      room -= step.size();
    }
    return groups;
  }

  private Action<?> transaction(List<Step> group, boolean trial) {
    boolean adjusts = group.stream().anyMatch(step -> step.adjusts(mode));
    String key = adjusts ? bookmark.key() + (trial ? ":trial" : "") : null;
    List<Action<?>> actions = new ArrayList<>();
    group.forEach(step -> actions.addAll(step.actions()));
    actions.add(
        trial ? bookmark.veto() : bookmark.moveTo(group.get(group.size() - 1).row().line()));
    return Actions.transaction(key, actions);
  }
}
