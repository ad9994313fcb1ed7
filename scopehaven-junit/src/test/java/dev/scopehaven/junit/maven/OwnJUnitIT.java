package dev.scopehaven.junit.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A project that brings a JUnit of its own, older or newer than the one that the library was built with. */
class OwnJUnitIT {

    @TempDir
    Path folder;

    @ParameterizedTest(name = "JUnit {0} by {1}, closing AutoCloseable: {2}")
    @CsvSource({
        "5.11.4, own-jupiter, true",
        "5.11.4, own-bom, true",
        "6.1.3, own-jupiter, true",
        "6.1.3, own-bom, false",
        "5.14.5, own-jupiter, false"
    })
    void everyOutcomeIsTheSame(String version, String profile, boolean closesAutoCloseable) throws Exception {
        try (OutsideProject project =
                new OutsideProject(folder, "ReadTest", "LateTest", "PrivateTest", "DisabledTest")) {
            MavenRun build = project.test(
                    OutsideProject.AUTHORIZE,
                    "-P" + profile,
                    "-Down.junit=" + version,
                    "-Djunit.jupiter.extensions.store.close.autocloseable.enabled=" + closesAutoCloseable,
                    "-Dsurefire.rerunFailingTestsCount=1");

            build.assertRed();
            assertThat(build.log())
                    .contains("Jupiter " + version, "since it is private", "The worst attempt at a check counts");
            assertThat(build.rows())
                    .as(build.log())
                    .contains("READ#1 pass", "LATE#1 fail", "PRIVATE#1 error", "DISABLED#1 not_applicable");
            assertThat(build.complete()).isTrue();
        }
    }
}
