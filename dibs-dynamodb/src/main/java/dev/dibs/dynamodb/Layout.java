package dev.dibs.dynamodb;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dibs.store.Key;
import dev.dibs.store.Kind;
import dev.dibs.store.Range;
import java.util.HexFormat;
import java.util.stream.IntStream;
import java.util.zip.CRC32;

/**
 * Where things lie in the table. Each kind of entry is spread over a fixed number of partition keys
 * by a hash of its path, and the path is the sort key. So no key takes all the writes, and a list
 * is a merge of consistent queries that needs no index.
 */
record Layout(int shards) {
  /** Starts the name of every attribute that is not a record's own. */
  static final String PREFIX = "dibs_";

  static final String PARTITION = "dibs_pk";
  static final String SORT = "dibs_sk";

  /** The commit that wrote the row. An entry has it as text, unless format 1 wrote the entry. */
  static final String STAMP = "dibs_stamp";

  /** The stamp that this commit replaced. */
  static final String BEFORE = "dibs_before";

  static final String VALUE = "dibs_value";
  static final String VERSION = "dibs_version";
  static final String TTL = "dibs_ttl";

  static final String TAG_INDEX = "by_tag";
  static final String TAG = "dibs_tag";
  static final String DUE_INDEX = "by_due";
  static final String DUE_SHARD = "dibs_due_shard";
  static final String DUE = "dibs_due";

  Row key(Key key) {
    return Row.at(partition(key.kind(), shard(key)), key.path());
  }

  int shard(Key key) {
    return shard(RecordRows.shardedBy(key));
  }

  int shard(String text) {
    CRC32 hash = new CRC32();
    hash.update(text.getBytes(UTF_8));
    return (int) (hash.getValue() % shards);
  }

  IntStream allShards() {
    return IntStream.range(0, shards);
  }

  /** Returns the shards that can hold entries of a range. */
  IntStream shardsOf(Range range) {
    if (range instanceof Range.Prefixed prefixed && RecordRows.inOneShard(prefixed)) {
      return IntStream.of(shard(new Key(range.kind(), prefixed.prefix())));
    }
    return allShards();
  }

  static String partition(Kind kind, int shard) {
    return kind.code() + "#" + shard;
  }

  static String tag(Kind kind, int shard, String tag) {
    return partition(kind, shard) + "#" + tag;
  }

  static String due(long time, String path) {
    return sortable(time) + path;
  }

  /** Writes a number so that text order is number order. */
  static String sortable(long number) {
    return HexFormat.of().toHexDigits(number);
  }
}
