package dev.dibs.internal.requests;

import com.fasterxml.jackson.core.JsonParser;
import dev.dibs.Settings;
import dev.dibs.Settings.Name;
import dev.dibs.Use;
import dev.dibs.internal.input.Limits;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The settings of items and pools as fields. A null puts a setting back to its default. */
final class SettingsForm implements Form {
  private record Setting<T>(
      Name name, String field, Type<T> type, BiFunction<Settings, T, Settings> set) {
    Placed<T> addTo(List<Field<?>> fields) {
      return new Placed<>(this, Form.add(fields, field, type, false));
    }
  }

  private record Placed<T>(Setting<T> setting, Field<T> field) {
    Settings apply(Settings settings, Arguments in) {
      T value = in.find(field);
      if (value != null) {
        return setting.set().apply(settings, value);
      }
      return in.has(field) ? settings.clear(setting.name()) : settings;
    }
  }

  private static final Field<String> SKU = new Field<>("sku", Types.TEXT, true, 0);
  private static final Field<Long> QUANTITY = new Field<>("quantity", Types.WHOLE, true, 1);
  private static final Fields OF_USE = new Fields(List.of(SKU, QUANTITY));
  private static final Type<List<Use>> USES =
      Type.of(Type.reference("Use"), SettingsForm::use).list(Limits.PARTS);

  private static final List<Setting<?>> ALL =
      List.of(
          new Setting<>(Name.SAFETY_STOCK, "safetyStock", Types.WHOLE, Settings::safetyStock),
          new Setting<>(
              Name.BACKORDER_LIMIT, "backorderLimit", Types.WHOLE, Settings::backorderLimit),
          new Setting<>(Name.LOW_STOCK_AT, "lowStockAt", Types.WHOLE, Settings::lowStockAt),
          new Setting<>(Name.TRACKED, "tracked", Types.FLAG, Settings::tracked),
          new Setting<>(
              Name.PER_BUYER_LIMIT, "perBuyerLimit", Types.WHOLE, Settings::perBuyerLimit),
          new Setting<>(Name.LIMIT_GROUP, "limitGroup", Types.TEXT, Settings::limitGroup),
          new Setting<>(Name.PAUSED, "paused", Types.FLAG, Settings::paused),
          new Setting<>(Name.OPENS_AT, "opensAt", Types.TIME, Settings::opensAt),
          new Setting<>(Name.CLOSES_AT, "closesAt", Types.TIME, Settings::closesAt),
          new Setting<List<Use>>(Name.USES, "uses", USES, Settings::uses));

  private final List<Placed<?>> placed;

  SettingsForm(@Nullable SettingsFrom first, List<Field<?>> fields) {
    this.placed =
        ALL.stream()
            .dropWhile(setting -> first != null && setting.name() != first.value())
            .<Placed<?>>map(setting -> setting.addTo(fields))
            .toList();
  }

  private static Use use(JsonParser json) throws IOException {
    Arguments use = new Arguments(2);
    use.read(json, OF_USE);
    return new Use(use.get(SKU), use.get(QUANTITY));
  }

  @Override
  public Settings read(Arguments in) {
    Settings settings = Settings.none();
    for (Placed<?> one : placed) {
      settings = one.apply(settings, in);
    }
    return settings;
  }

  @Override
  public void write(Object value, Arguments out) {
    Map<Name, Optional<Object>> changes = ((Settings) value).changes();
    for (Placed<?> one : placed) {
      if (changes.containsKey(one.setting().name())) {
        out.put(one.field(), changes.get(one.setting().name()).orElse(null));
      }
    }
  }
}
