package dev.dibs;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the {@code String} property of a record class or bean that carries the record's {@link
 * StoredRecord#etag tag}. A read fills it in. A put succeeds only while the record still has that
 * tag; null stands for a record that does not exist yet. The property is not stored among the
 * attributes.
 *
 * <p>A number is refused: it would start again at 1 when a record is deleted and created again, and
 * a copy of the old record could then replace the new one.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD})
public @interface RecordVersion {}
