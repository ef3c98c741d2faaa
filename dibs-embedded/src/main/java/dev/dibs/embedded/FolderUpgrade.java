package dev.dibs.embedded;

import dev.dibs.internal.catalogue.Catalogue;
import dev.dibs.internal.upgrade.FormatMark;
import dev.dibs.internal.upgrade.Upgradable;
import dev.dibs.store.Decoder;
import dev.dibs.store.Entry;
import dev.dibs.store.Portion;
import dev.dibs.store.Range;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteBatch;

/**
 * A folder as an upgrade sees it. Its version is in the {@link Format} file, where every release
 * looks, and the progress of an upgrade is in RocksDB. The process has the folder to itself, so no
 * instance of any release can be writing to it.
 *
 * <pre>
 * "upgrade"   oldest reached
 * </pre>
 */
record FolderUpgrade(Path path, Folder folder, Supplier<Database> writable) implements Upgradable {
  private static final byte[] PROGRESS = "upgrade".getBytes(StandardCharsets.UTF_8);

  @Override
  public String name() {
    return Format.nameOf(path);
  }

  @Override
  public FormatMark mark() {
    int format = Format.read(path);
    return folder.readable().read(view -> markOf(format, view.get(Family.DEFAULT, PROGRESS)));
  }

  private static FormatMark markOf(int format, byte @Nullable [] stored) {
    if (stored == null) {
      return FormatMark.of(format);
    }
    ByteBuffer fields = ByteBuffer.wrap(stored);
    int oldest = fields.getInt();
    String reached = StandardCharsets.UTF_8.decode(fields).toString();
    return new FormatMark(format, oldest, reached.isEmpty() ? null : Catalogue.KINDS.key(reached));
  }

  /** In this order: a raised version with no progress beside it would look finished. */
  @Override
  public void replaceMark(FormatMark expected, FormatMark next) {
    writable.get().use(db -> writeProgress(db, next));
    if (next.format() != expected.format()) {
      Format.write(path, next.format());
    }
  }

  private static FormatMark writeProgress(Database db, FormatMark mark) throws RocksDBException {
    try (WriteBatch batch = new WriteBatch()) {
      if (mark.finished()) {
        batch.delete(db.handle(Family.DEFAULT), PROGRESS);
      } else {
        byte[] reached =
            (mark.reached() == null ? "" : mark.reached().text()).getBytes(StandardCharsets.UTF_8);
        ByteBuffer fields = ByteBuffer.allocate(Integer.BYTES + reached.length);
        batch.put(
            db.handle(Family.DEFAULT), PROGRESS, fields.putInt(mark.oldest()).put(reached).array());
      }
      db.writeSynced(batch);
    }
    return mark;
  }

  @Override
  public List<Entry> scan(Range.Prefixed range, int limit, Decoder decoder) {
    return folder
        .readable()
        .read(view -> EntryTables.scanByKey(view, range, limit, Portion.BYTES, decoder).entries());
  }
}
