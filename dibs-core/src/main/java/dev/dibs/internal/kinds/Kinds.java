package dev.dibs.internal.kinds;

import dev.dibs.internal.rules.Txn;
import dev.dibs.store.Key;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Kinds of entry, in an order and by their codes. */
public final class Kinds {
  private final List<Descriptor> all;
  private final @Nullable Descriptor[] byCode = new Descriptor[128];

  /** Takes kinds whose codes are distinct visible ASCII characters. */
  public Kinds(Descriptor... kinds) {
    this.all = List.of(kinds);
    for (Descriptor kind : kinds) {
      if (kind.code() <= ' ' || kind.code() > '~' || byCode[kind.code()] != null) {
        throw new IllegalArgumentException(kind + " needs a character of its own as its code");
      }
      byCode[kind.code()] = kind;
    }
  }

  /** Returns the kinds in their order. */
  public List<Descriptor> all() {
    return all;
  }

  /** Returns those that a backup holds. */
  public List<Descriptor> backedUp() {
    return all.stream().filter(Descriptor::backedUp).toList();
  }

  /** Returns what they do when keys are {@linkplain Txn#wake woken}. */
  public List<BiConsumer<Txn, List<Key>>> waking() {
    return all.stream().flatMap(kind -> kind.waking().stream()).toList();
  }

  /** Returns the kind with this letter. */
  public Descriptor of(char code) {
    Descriptor kind = code < byCode.length ? byCode[code] : null;
    if (kind == null) {
      throw new IllegalArgumentException("no kind of entry has the code '" + code + "'");
    }
    return kind;
  }

  /** Reads what {@link Key#text()} wrote. */
  public Key key(String text) {
    return new Key(of(text.charAt(0)), text.substring(1));
  }
}
