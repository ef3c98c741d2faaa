package dev.dibs.internal.records;

import dev.dibs.Page;
import dev.dibs.Paging;
import dev.dibs.RecordKey;
import dev.dibs.StoredRecord;
import dev.dibs.Value;
import dev.dibs.internal.requests.ActionRequest;
import dev.dibs.internal.requests.Listing;
import dev.dibs.internal.requests.Op;
import dev.dibs.internal.rules.Command;
import dev.dibs.internal.rules.IfMatch;
import dev.dibs.internal.rules.Query;
import dev.dibs.internal.value.RecordClass;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The operations and lists on records. */
public final class RecordRequests {
  private static final String PATH = " /records/{collection}/{key}";
  private static final String SORTED = PATH + "/{sort}";
  private static final String EXAMPLE = "{'collection': 'accounts', 'key': 'a1', 'sort': 'eur'";

  private RecordRequests() {}

  /** What a request's {@code #names} and {@code :values} stand for. */
  public record Bound(@Nullable Map<String, String> names, @Nullable Map<String, Value> values) {
    Clauses clauses(@Nullable String condition, @Nullable String update) {
      return new Clauses(
          condition,
          update,
          Objects.requireNonNullElse(names, Map.of()),
          Objects.requireNonNullElse(values, Map.of()));
    }
  }

  /** {@code readAt} is the tag that the value was read at, from its {@link RecordVersion}. */
  @Op(
      name = "putRecord",
      summary = "Write a record",
      routes = {"PUT" + PATH, "PUT" + SORTED},
      creates = true,
      example = EXAMPLE + ", 'value': {'balance': 100}, 'overwrite': true}")
  public record Write(
      RecordKey key,
      Value.Document value,
      @Nullable String readAt,
      @Nullable Boolean overwrite,
      @Nullable Duration ttl,
      @Nullable Instant expiresAt,
      @Nullable String condition,
      Bound bound)
      implements ActionRequest<StoredRecord> {
    @Override
    public Command<StoredRecord> command(IfMatch tags) {
      return new PutRecord(
          key,
          tags,
          bound.clauses(condition, null),
          new RecordClass.Parts(value, readAt),
          Objects.equals(overwrite, true),
          ttl,
          expiresAt);
    }
  }

  @Op(
      name = "updateRecord",
      summary = "Change a record in place",
      routes = {"PATCH" + PATH, "PATCH" + SORTED},
      creates = true,
      example =
          EXAMPLE
              + ", 'update': 'SET balance = balance - :amount',"
              + " 'condition': 'balance >= :amount', 'values': {':amount': 30}}",
      exampleAfter = "putRecord")
  public record Change(
      RecordKey key,
      String update,
      @Nullable Boolean upsert,
      @Nullable Duration ttl,
      @Nullable String condition,
      Bound bound)
      implements ActionRequest<StoredRecord> {
    @Override
    public Command<StoredRecord> command(IfMatch tags) {
      return new UpdateRecord(
          key, tags, bound.clauses(condition, update), Objects.equals(upsert, true), ttl);
    }
  }

  @Op(
      name = "getRecord",
      summary = "Read a record",
      routes = {"GET" + PATH, "GET" + SORTED},
      example = EXAMPLE + "}",
      exampleAfter = "putRecord")
  public record Get(RecordKey key) implements ActionRequest.Read<StoredRecord> {
    @Override
    public Command<StoredRecord> command() {
      return new GetRecord(key);
    }
  }

  @Op(
      name = "deleteRecord",
      summary = "Delete a record",
      routes = {"DELETE" + PATH, "DELETE" + SORTED},
      example = EXAMPLE + "}",
      exampleAfter = "putRecord")
  public record Delete(RecordKey key, @Nullable String condition, Bound bound)
      implements ActionRequest<StoredRecord> {
    @Override
    public Command<StoredRecord> command(IfMatch tags) {
      return new DeleteRecord(key, tags, bound.clauses(condition, null));
    }
  }

  @Op(
      name = "checkRecord",
      summary = "Check a condition on a record",
      routes = {},
      needs = Op.Needs.READ,
      example = EXAMPLE + ", 'condition': 'attribute_exists(balance)'}",
      exampleAfter = "putRecord")
  public record CheckCondition(RecordKey key, @Nullable String condition, Bound bound)
      implements ActionRequest<StoredRecord> {
    @Override
    public Command<StoredRecord> command(IfMatch tags) {
      return new CheckRecord(key, tags, bound.clauses(condition, null));
    }
  }

  @Op(
      name = "queryRecords",
      summary = "List records by key and sort key",
      routes = "POST /queries",
      list = "records",
      example = "{'collection': 'accounts', 'filter': 'balance > :least', 'values': {':least': 0}}")
  public record Matching(
      String collection, @Nullable String key, @Nullable String filter, Bound bound, Paging paging)
      implements Listing<StoredRecord> {
    @Override
    public Query<Page<StoredRecord>> query() {
      return RecordLists.matching(collection, key, bound.clauses(filter, null), paging);
    }
  }
}
