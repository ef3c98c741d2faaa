package dev.dibs.store;

import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * A source that decodes what it reads, and so stops at a limit in bytes by itself. Its reads
 * without a limit follow from those.
 */
public interface PortionedSource extends Source {

  /** A snapshot that is read in this way. */
  interface OfSnapshot extends PortionedSource, Snapshot {}

  @Override
  Portion load(List<Key> keys, long bytes);

  @Override
  Portion scan(Range range, int limit, long bytes);

  @Override
  default Portion loadEach(List<Key> keys, long bytes) {
    return load(keys, bytes);
  }

  @Override
  default Map<Key, Entry> load(Collection<Key> keys) {
    return load(keys.stream().distinct().toList(), Portion.UNLIMITED).byKey();
  }

  @Override
  default Map<Key, Entry> loadEach(Collection<Key> keys) {
    return loadEach(keys.stream().distinct().toList(), Portion.UNLIMITED).byKey();
  }

  @Override
  default List<Entry> scan(Range range, int limit) {
    return scan(range, limit, Portion.UNLIMITED).entries();
  }
}
