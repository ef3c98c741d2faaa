package dev.dibs.internal.records;

import com.fasterxml.jackson.databind.JsonNode;
import dev.dibs.Code;
import dev.dibs.Done;
import dev.dibs.Event;
import dev.dibs.RecordKey;
import dev.dibs.StoredRecord;
import dev.dibs.Value;
import dev.dibs.internal.Json;
import dev.dibs.internal.expression.Expressions;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.rules.Command;
import dev.dibs.internal.rules.IfMatch;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.value.PackedAttributes;
import dev.dibs.store.Key;
import java.util.List;

/** What the commands on one record share. */
abstract class RecordCommand implements Command<StoredRecord> {
  final Key key;
  final RecordKey address;
  final IfMatch ifMatch;
  final Expressions expressions;

  RecordCommand(RecordKey address, IfMatch ifMatch, Clauses clauses) {
    this.key = RecordState.key(address);
    this.address = RecordState.address(key);
    this.ifMatch = ifMatch;
    this.expressions = clauses.compile("condition");
  }

  @Override
  public final void load(Keys keys) {
    keys.need(key);
  }

  @Override
  public final StoredRecord restore(JsonNode view) {
    StoredRecord kept = Json.read(view, StoredRecord.class);
    return new StoredRecord(
        kept.collection(),
        kept.key(),
        kept.sort(),
        PackedAttributes.compact(kept.value()),
        kept.version(),
        kept.etag(),
        kept.expiresAt());
  }

  @Override
  public List<?> meaning() {
    return List.of(key.path(), ifMatch, expressions.meaning());
  }

  @Override
  public List<?> parts() {
    return List.of("record", "ifMatch", List.of("condition", "update", "names", "values"));
  }

  @Override
  public int weight() {
    return 100 + expressions.weight();
  }

  /** Returns the record, which is absent from its deadline on. */
  final RecordState live(Txn txn) {
    RecordState record = txn.get(key, RecordState.class);
    return record == null || txn.reached(record.due()) ? RecordState.ABSENT : record;
  }

  final RecordState existing(Txn txn) {
    RecordState record = live(txn);
    if (!record.exists()) {
      throw Refusal.notFound("record", RecordState.subject(address));
    }
    return record;
  }

  /** Refuses unless the record has the caller's tag and meets their condition. */
  final void requireTerms(RecordState record) {
    ifMatch.require(record.exists() ? record.etag() : null);
    if (!expressions.matches(record.value())) {
      throw refusal(Code.CONDITION_FAILED, "does not meet the condition");
    }
  }

  final Refusal refusal(Code code, String problem) {
    return new Refusal(code, "the record '" + RecordState.subject(address) + "' " + problem);
  }

  /** Writes the next version. An expired record that it replaces is reported first. */
  final Done<StoredRecord> write(
      Txn txn, RecordState before, Value.Document value, RecordState.Deadline deadline) {
    ExpireRecord.ifDue(txn, key);
    long incarnation = before.exists() ? before.incarnation() : txn.newId();
    RecordState after =
        new RecordState(
            incarnation,
            before.version() + 1,
            txn.writer(),
            deadline.expiresAt(),
            deadline.datedAt(),
            deadline.fixed(),
            value);
    RecordChange.make(txn, key, address, before, after, Event.Cause.CALLER);
    StoredRecord view = after.view(address);
    return before.exists() ? Done.changed(view) : Done.created(view);
  }
}
