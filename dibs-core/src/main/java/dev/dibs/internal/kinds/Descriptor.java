package dev.dibs.internal.kinds;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.internal.Json;
import dev.dibs.internal.audit.Books;
import dev.dibs.internal.rules.Chore;
import dev.dibs.internal.rules.Txn;
import dev.dibs.store.Entity;
import dev.dibs.store.Key;
import dev.dibs.store.Kind;
import dev.dibs.store.StoreException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** All that a subject declares about one kind of entry. A store sees only the {@link Kind}. */
public final class Descriptor implements Kind {
  private final char code;
  private final String name;
  private final Class<? extends Entity> type;
  private final Habit habit;
  private final Size size;
  private final boolean backedUp;
  private final @Nullable Duty duty;
  private final @Nullable Function<Key, Chore> redating;
  private final @Nullable Function<Key, Chore> replacement;
  private final @Nullable Consumer<Books> audit;
  private final @Nullable BiConsumer<Txn, List<Key>> waking;

  /** Made at its first use, since a program that has no entry of a kind need not pay for it. */
  private volatile @Nullable ObjectReader reader;

  private Descriptor(Builder declared) {
    this.code = declared.code;
    this.name = declared.name;
    this.type = declared.type;
    this.habit = declared.habit;
    this.size = declared.size;
    this.backedUp = declared.backedUp;
    this.duty = declared.duty;
    this.redating = declared.redating;
    this.replacement = declared.replacement;
    this.audit = declared.audit;
    this.waking = declared.waking;
  }

  /** Starts to declare a kind whose values are stored as the JSON of a class. */
  public static Builder of(char code, String name, Class<? extends Entity> type) {
    return new Builder(code, name, type);
  }

  @Override
  public char code() {
    return code;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Habit habit() {
    return habit;
  }

  @Override
  public Size size() {
    return size;
  }

  @Override
  public Entity decode(byte[] json, int offset, int length) {
    try {
      return reader().readValue(json, offset, length);
    } catch (UnrecognizedPropertyException e) {
      throw new StoreException(
          StoreException.Problem.REJECTED,
          "a stored %s has the field '%s', which this release of Dibs does not know: upgrade Dibs"
              .formatted(name, e.getPropertyName()),
          e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private ObjectReader reader() {
    ObjectReader made = reader;
    if (made == null) {
      made = Json.MAPPER.readerFor(type).with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
      reader = made;
    }
    return made;
  }

  /** Tells whether a backup holds its entries. */
  public boolean backedUp() {
    return backedUp;
  }

  /** See {@link Builder#duty}. */
  public Optional<Duty> duty() {
    return Optional.ofNullable(duty);
  }

  /** See {@link Builder#redatedBy}. */
  public Optional<Function<Key, Chore>> redating() {
    return Optional.ofNullable(redating);
  }

  /** See {@link Builder#replacedBy}. */
  public Optional<Function<Key, Chore>> replacement() {
    return Optional.ofNullable(replacement);
  }

  Optional<BiConsumer<Txn, List<Key>>> waking() {
    return Optional.ofNullable(waking);
  }

  /** See {@link Builder#auditedBy}. */
  public Optional<Consumer<Books>> audit() {
    return Optional.ofNullable(audit);
  }

  @Override
  public String toString() {
    return name;
  }

  /** Unless it is told otherwise, a kind is small, rewritten and backed up, and needs no care. */
  public static final class Builder {
    private final char code;
    private final String name;
    private final Class<? extends Entity> type;
    private Habit habit = Habit.REWRITTEN;
    private Size size = Size.SMALL;
    private boolean backedUp = true;
    private @Nullable Duty duty;
    private @Nullable Function<Key, Chore> redating;
    private @Nullable Function<Key, Chore> replacement;
    private @Nullable Consumer<Books> audit;
    private @Nullable BiConsumer<Txn, List<Key>> waking;

    private Builder(char code, String name, Class<? extends Entity> type) {
      this.code = code;
      this.name = name;
      this.type = type;
    }

    /** Says how entries come and go. */
    @CanIgnoreReturnValue
    public Builder habit(Habit habit) {
      this.habit = habit;
      return this;
    }

    /** Says how much an entry may weigh. */
    @CanIgnoreReturnValue
    public Builder size(Size size) {
      this.size = size;
      return this;
    }

    /** Leaves the kind out of backups, since it describes the store and not its data. */
    @CanIgnoreReturnValue
    public Builder notBackedUp() {
      this.backedUp = false;
      return this;
    }

    /** Says what is done about an entry that falls due. */
    @CanIgnoreReturnValue
    public Builder duty(Duty duty) {
      this.duty = duty;
      return this;
    }

    /** Gives the chore for an entry whose deadline was set by a clock that ran ahead. */
    @CanIgnoreReturnValue
    public Builder redatedBy(Function<Key, Chore> chore) {
      this.redating = chore;
      return this;
    }

    /**
     * Says that only an earlier format has the kind, and gives the chore that turns an entry into
     * those of today. It runs on each before any call is taken.
     */
    @CanIgnoreReturnValue
    public Builder replacedBy(Function<Key, Chore> chore) {
      this.replacement = chore;
      return this;
    }

    /** Gives what reads all entries of the kind for an audit, and enters them in its books. */
    @CanIgnoreReturnValue
    public Builder auditedBy(Consumer<Books> audit) {
      this.audit = audit;
      return this;
    }

    /** Says that its entries wait for other keys, and what to do when a rule wakes some. */
    @CanIgnoreReturnValue
    public Builder waking(BiConsumer<Txn, List<Key>> rule) {
      this.waking = rule;
      return this;
    }

    /** Returns the kind. */
    public Descriptor build() {
      return new Descriptor(this);
    }
  }
}
