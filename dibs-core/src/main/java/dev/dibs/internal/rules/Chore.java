package dev.dibs.internal.rules;

import com.fasterxml.jackson.databind.JsonNode;
import dev.dibs.Done;
import dev.dibs.store.Entity;
import dev.dibs.store.Key;
import java.util.List;
import java.util.Objects;

/** A command that the engine runs on an entry that is due. It has no caller and no receipt. */
public abstract class Chore implements Command<Key> {
  protected final Key key;

  protected Chore(Key key) {
    this.key = key;
  }

  /** Does what is due, if it still is: the entry was only a candidate. */
  protected abstract void perform(Txn txn);

  /** Returns the key of the entry that is due. */
  public final Key key() {
    return key;
  }

  /** Tells whether it is run again at once for as long as it changes its entry. */
  public boolean goesOn() {
    return false;
  }

  @Override
  public final String name() {
    return "expire";
  }

  @Override
  public void load(Keys keys) {
    keys.need(key);
  }

  @Override
  public Done<Key> decide(Txn txn) {
    Entity before = txn.get(key, Entity.class);
    perform(txn);
    return Objects.equals(before, txn.get(key, Entity.class))
        ? Done.unchanged(key)
        : Done.changed(key);
  }

  @Override
  public final List<?> meaning() {
    return List.of(key.text());
  }

  @Override
  public final Key restore(JsonNode view) {
    return key;
  }
}
