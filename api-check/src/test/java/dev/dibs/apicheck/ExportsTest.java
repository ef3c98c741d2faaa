package dev.dibs.apicheck;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import dev.dibs.internal.supply.Supply;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/**
 * The other modules are compiled on the class path, where the core's {@code module-info} stops
 * nothing. Each is named after its top package.
 */
class ExportsTest {
  private final ModuleDescriptor core;

  ExportsTest() throws URISyntaxException {
    core =
        ModuleFinder.of(Path.of(Compiled.CORE_LOCATION.toURI()))
            .find("dev.dibs")
            .orElseThrow()
            .descriptor();
  }

  @Test
  void internalPackagesAreExportedToExactlyTheModulesThatUseThem() {
    Map<String, Set<String>> exported = new TreeMap<>();
    for (ModuleDescriptor.Exports export : core.exports()) {
      if (isInternal(export.source())) {
        exported.put(export.source(), new TreeSet<>(export.targets()));
      }
    }

    Map<String, Set<String>> used = new TreeMap<>();
    for (JavaClass type : Compiled.ALL) {
      for (Dependency dependency : type.getDirectDependenciesFromSelf()) {
        String target = dependency.getTargetClass().getBaseComponentType().getPackageName();
        if (isInternal(target) && !core.packages().contains(type.getPackageName())) {
          used.computeIfAbsent(target, name -> new TreeSet<>()).add(moduleOf(type));
        }
      }
    }

    assertThat(used).isNotEmpty().containsExactlyInAnyOrderEntriesOf(exported);
  }

  @Test
  void theModulePathFindsTheSameSuppliesAsTheClassPath() {
    List<String> onClassPath =
        ServiceLoader.load(Supply.class).stream().map(supply -> supply.type().getName()).toList();

    assertThat(core.provides())
        .filteredOn(service -> service.service().equals(Supply.class.getName()))
        .flatExtracting(ModuleDescriptor.Provides::providers)
        .containsExactlyElementsOf(onClassPath);
  }

  private static boolean isInternal(String packageName) {
    return packageName.startsWith("dev.dibs.internal");
  }

  private static String moduleOf(JavaClass type) {
    return "dev.dibs." + type.getPackageName().split("[.]", -1)[2];
  }
}
