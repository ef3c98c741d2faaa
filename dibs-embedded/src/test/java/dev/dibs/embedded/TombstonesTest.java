package dev.dibs.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rocksdb.PerfContext;
import org.rocksdb.PerfLevel;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteBatch;

class TombstonesTest {
  private static final int KEYS = 10 * Tombstones.WORTH_COMPACTING;
  private static final List<Integer> LEFT = List.of(0, 1, KEYS / 2, KEYS - 2, KEYS - 1);

  @TempDir Path folder;

  private static byte[] key(int number) {
    return ByteBuffer.allocate(Integer.BYTES).putInt(number).array();
  }

  private static void addAllAndDeleteMost(Database db, Family family) throws RocksDBException {
    try (WriteBatch puts = new WriteBatch();
        WriteBatch deletes = new WriteBatch()) {
      for (int i = 0; i < KEYS; i++) {
        puts.put(db.handle(family), key(i), new byte[0]);
        if (!LEFT.contains(i)) {
          deletes.delete(db.handle(family), key(i));
        }
      }
      db.writeSynced(puts);
      db.writeSynced(deletes);
    }
  }

  /** Checks what a scan finds, and returns how many deleted keys RocksDB passed for it. */
  private static long scan(Database db, Family family, boolean descending) {
    PerfContext work = db.rocks().getPerfContext();
    work.reset();
    List<Integer> found = new ArrayList<>();
    db.read(
        view -> {
          view.visit(
              family,
              key(0),
              key(KEYS),
              descending,
              (key, at) -> {
                found.add(descending ? 0 : found.size(), ByteBuffer.wrap(key).getInt());
                return true;
              });
          return found;
        });
    assertThat(found).isEqualTo(LEFT);
    return work.getInternalDeleteSkippedCount();
  }

  @ParameterizedTest
  @CsvSource({"INDEX, false", "STATE, false", "STATE, true"})
  void scansSoonStopPassingDeletedKeys(Family family, boolean descending) throws RocksDBException {
    Database db = Database.open(folder);
    try {
      db.rocks().setPerfLevel(PerfLevel.ENABLE_COUNT);
      addAllAndDeleteMost(db, family);
      long passed = scan(db, family, descending);
      assertThat(passed).isGreaterThan(Tombstones.WORTH_COMPACTING / 4);

      for (int polls = 0; passed > 0 && polls < 600; polls++) {
        LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
        passed = scan(db, family, descending);
      }
      assertThat(passed).isZero();
    } finally {
      db.rocks().setPerfLevel(PerfLevel.DISABLE);
      db.close();
    }
  }
}
