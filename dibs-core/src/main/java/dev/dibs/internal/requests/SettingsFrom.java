package dev.dibs.internal.requests;

import dev.dibs.Settings;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Limits a request's {@link Settings} to one of them and those after it. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface SettingsFrom {
  /** The first setting that applies. */
  Settings.Name value();
}
