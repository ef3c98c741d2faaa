package dev.dibs.dynamodb;

import dev.dibs.RecordKey;
import dev.dibs.internal.upgrade.FormatMark;
import dev.dibs.internal.upgrade.Migrations;
import dev.dibs.internal.upgrade.Upgrade;
import dev.dibs.store.Budget;
import dev.dibs.store.Commit;
import dev.dibs.store.Decoder;
import dev.dibs.store.Key;
import dev.dibs.store.Log;
import dev.dibs.store.Portion;
import dev.dibs.store.PortionedSource;
import dev.dibs.store.PreparedCommit;
import dev.dibs.store.Range;
import dev.dibs.store.Snapshot;
import dev.dibs.store.Store;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * Keeps Dibs's data in one DynamoDB table, which any number of instances may share.
 *
 * <pre>{@code
 * Dibs dibs = Dibs.builder(DynamoStore.of(DynamoDbClient.create(), "dibs")).build();
 * }</pre>
 *
 * <p>Opening it creates the table if that is missing. The client stays the caller's to close.
 */
public final class DynamoStore implements Store, PortionedSource {
  /** How many partition keys a new table spreads each kind of data over. */
  public static final int DEFAULT_SHARDS = 16;

  private static final int MOST_SHARDS = 256;

  /** Below DynamoDB's 4 MB by the keys, index attributes and conditions of a hundred actions. */
  private static final Budget BUDGET = new Budget(Table.MOST_ACTIONS, 3_500_000, Pieces.BYTES);

  /** Commits spend their time waiting, and each holds few orders. */
  private static final int CONCURRENCY = 16;

  private static final Duration SHORTEST_POLL = Duration.ofMillis(500);
  private static final int POLL_STRETCH = 3;

  /** Anybody may ask for the health of a server, and each probe is billed. */
  static final Duration PROBE_LIFE = Duration.ofSeconds(1);

  /** Capacity units, as DynamoDB reported them. It reports none for a request that failed. */
  public record Units(double read, double write) {}

  private record Open(DynamoCommit.Context parts, Scans scans, Recent probe) {}

  private final Schema schema;
  private final Table table;
  private final String name;
  private final int shards;
  private final Migrations migrations;
  private final Duration notice;
  private volatile @Nullable Open open;

  DynamoStore(
      DynamoDbClient client, String table, int shards, Migrations migrations, Duration notice) {
    this.schema = new Schema(client, table);
    this.table = new Table(client, table);
    this.name = "table " + table;
    this.shards = shards;
    this.migrations = migrations;
    this.notice = notice;
  }

  /** Uses the table of this name. */
  public static DynamoStore of(DynamoDbClient client, String table) {
    return of(client, table, DEFAULT_SHARDS);
  }

  /**
   * Uses the table of this name.
   *
   * @param shards how many partition keys each kind of data is spread over, from 1 to 256. More
   *     allow more writes, and make lists and polls dearer. A table keeps the number that it was
   *     first opened with.
   */
  public static DynamoStore of(DynamoDbClient client, String table, int shards) {
    if (shards < 1 || shards > MOST_SHARDS) {
      throw new IllegalArgumentException("shards must be from 1 to 256, not " + shards);
    }
    return new DynamoStore(client, table, shards, TableUpgrade.MIGRATIONS, Fence.NOTICE);
  }

  /** Returns the units that this store has consumed since it was made. */
  public Units consumed() {
    return table.consumed();
  }

  /** Returns the primary key of a record's item, for reading or writing it without Dibs. */
  public Map<String, AttributeValue> keyOf(RecordKey record) {
    return Map.copyOf(opened().parts.layout().key(RecordRows.key(record)).attributes());
  }

  @Override
  public void open(InstantSource clock) {
    schema.open();
    FormatRow format = new FormatRow(FormatMark.of(migrations.format()), shards).orStored(table);
    Fence fence = new Fence(table, name, migrations.format(), clock);
    table.guardWith(fence);
    Layout layout = new Layout(format.shards());
    EntryRows entries = new EntryRows(table, layout, Decoder.CURRENT);
    DynamoLog log = new DynamoLog(table, layout);
    open =
        new Open(
            new DynamoCommit.Context(clock, table, layout, entries, log, new Turns(table)),
            new Scans(table, layout, entries),
            new Recent(clock, PROBE_LIFE));
    Upgrade.run(migrations, this, new TableUpgrade(name, table, layout, notice));
    fence.require();
    log.head();
  }

  private Open opened() {
    return Objects.requireNonNull(open, "the store is not open yet");
  }

  @Override
  public long now() {
    return opened().parts.clock().millis();
  }

  @Override
  public Budget budget() {
    return BUDGET;
  }

  @Override
  public int concurrency() {
    return CONCURRENCY;
  }

  @Override
  public Duration pollInterval(Duration usual) {
    return Collections.max(List.of(SHORTEST_POLL, usual.multipliedBy(POLL_STRETCH)));
  }

  @Override
  public Portion load(List<Key> keys, long bytes) {
    return opened().parts.entries().load(keys, bytes);
  }

  @Override
  public Portion loadEach(List<Key> keys, long bytes) {
    return opened().parts.entries().loadEach(keys, bytes);
  }

  @Override
  public Portion scan(Range range, int limit, long bytes) {
    return opened().scans.scan(range, limit, bytes);
  }

  /** The SDK's requests cannot be cut short, and take far longer than a hand-over. */
  @Override
  public boolean suitsCallersThread() {
    return false;
  }

  @Override
  public PreparedCommit prepare(Commit commit) {
    return new DynamoCommit(opened().parts, commit);
  }

  /** Only a write shows that the instance may write, and that the table has capacity left. */
  @Override
  public void requireWritable() {
    opened()
        .probe
        .ensure(() -> table.write(List.of(Write.put(Row.at("health", "probe"), Guard.NONE))));
  }

  @Override
  public Log log() {
    return opened().parts.log();
  }

  @Override
  public Optional<Snapshot> snapshot() {
    return Optional.empty();
  }

  @Override
  public void close() {
    table.close();
  }
}
