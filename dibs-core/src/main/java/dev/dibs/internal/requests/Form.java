package dev.dibs.internal.requests;

import dev.dibs.Paging;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Limits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a value into the fields that stand for it, and back. */
interface Form {
  /** Makes the value, or refuses because a field is missing. */
  @Nullable Object read(Arguments in);

  void write(Object value, Arguments out);

  /** Adds a field to those of a request. */
  static <T> Field<T> add(List<Field<?>> fields, String name, Type<T> type, boolean required) {
    Field<T> field = new Field<>(name, type, required, fields.size());
    fields.add(field);
    return field;
  }

  /** A value that is one field. */
  record Single(Field<?> field) implements Form {
    @Override
    public @Nullable Object read(Arguments in) {
      return field.required() ? in.get(field) : in.find(field);
    }

    @Override
    public void write(Object value, Arguments out) {
      out.put(field, value);
    }
  }

  /** A page's size and cursor. */
  record OfPaging(Field<Long> limit, Field<String> after) implements Form {
    OfPaging(List<Field<?>> fields) {
      this(add(fields, "limit", Types.WHOLE, false), add(fields, "after", Types.TEXT, false));
    }

    @Override
    public Paging read(Arguments in) {
      Long size = in.find(limit);
      Paging first =
          size == null
              ? Paging.first()
              : Paging.first((int) Check.range("limit", size, 1, Limits.PAGE));
      return first.after(in.find(after));
    }

    @Override
    public void write(Object value, Arguments out) {
      Paging paging = (Paging) value;
      out.put(limit, (long) paging.limit());
      if (paging.after() != null) {
        out.put(after, paging.after());
      }
    }
  }
}
