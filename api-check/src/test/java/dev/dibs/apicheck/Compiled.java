package dev.dibs.apicheck;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.dibs.Dibs;
import java.net.URL;

/** The compiled code of Dibs, read once. */
final class Compiled {
  static final URL CORE_LOCATION = Dibs.class.getProtectionDomain().getCodeSource().getLocation();

  static final JavaClasses CORE = new ClassFileImporter().importUrl(CORE_LOCATION);

  /** All that is published, but for the contract suite, whose tests look inside on purpose. */
  static final JavaClasses ALL =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .withImportOption(location -> !location.contains("/dev/dibs/testkit/contract/"))
          .withImportOption(location -> !location.contains("/dev/dibs/servers/"))
          .importPackages("dev.dibs");

  private Compiled() {}
}
