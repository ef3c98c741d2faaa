package dev.dibs.jackson;

import dev.dibs.Value;
import dev.dibs.internal.value.ToJackson2;
import tools.jackson.databind.module.SimpleModule;

/**
 * Has a Jackson 3 mapper read and write a {@link Value}, and so a record, as the HTTP API does. The
 * Spring Boot starter and {@code findAndAddModules()} add it. Jackson 2 needs no module.
 */
@SuppressWarnings("serial")
public final class DibsModule extends SimpleModule {
  /** Makes the module. */
  public DibsModule() {
    super(DibsModule.class.getName());
    addSerializer(Value.class, new ToJackson2.Writer());
    addReaders(Value.class);
  }

  private void addReaders(Class<?> type) {
    @SuppressWarnings("unchecked") // The reader makes whichever type it is asked for.
    Class<Object> wanted = (Class<Object>) type;
    addDeserializer(wanted, new ToJackson2.Reader());
    if (type.isSealed()) {
      for (Class<?> subtype : type.getPermittedSubclasses()) {
        addReaders(subtype);
      }
    }
  }
}
