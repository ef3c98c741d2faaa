package dev.dibs.testkit;

import dev.dibs.store.Commit;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Log;
import dev.dibs.store.PreparedCommit;
import dev.dibs.store.Range;
import dev.dibs.store.Snapshot;
import dev.dibs.store.Store;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A store in memory. It keeps values encoded, as a real one does. */
public final class MemoryStore implements Store {
  private final MemoryData data;
  private InstantSource clock = InstantSource.system();

  /** Starts empty. */
  public MemoryStore() {
    this(new MemoryData());
  }

  private MemoryStore(MemoryData data) {
    this.data = data;
  }

  /** Returns another handle on the same data, for a second instance or a restart. */
  public MemoryStore shared() {
    return new MemoryStore(data);
  }

  @Override
  public void open(InstantSource clock) {
    this.clock = clock;
  }

  @Override
  public long now() {
    return clock.millis();
  }

  @Override
  public boolean shifts() {
    return true;
  }

  @Override
  public Map<Key, Entry> load(Collection<Key> keys) {
    return data.load(keys);
  }

  @Override
  public List<Entry> scan(Range range, int limit) {
    return data.scan(range, limit);
  }

  @Override
  public PreparedCommit prepare(Commit commit) {
    return new PreparedCommit() {
      @Override
      public void send() {
        data.apply(commit);
      }

      @Override
      public boolean settle() {
        return data.settle(commit.id());
      }
    };
  }

  @Override
  public Log log() {
    return data;
  }

  @Override
  public Optional<Snapshot> snapshot() {
    return Optional.of(data.copy());
  }

  @Override
  public void close() {}
}
