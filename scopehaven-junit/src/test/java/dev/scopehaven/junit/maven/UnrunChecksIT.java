package dev.scopehaven.junit.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checks that JUnit or Surefire would pass over, leaving the build green. */
class UnrunChecksIT {

    @TempDir
    Path folder;

    @Test
    void eachCheckThatWouldBeLeftOutIsAnErrorThatSaysWhy() throws Exception {
        try (OutsideProject project = new OutsideProject(
                folder,
                "PrivateTest",
                "StaticTest",
                "ReturningTest",
                "InnerTest",
                "AssumingTest",
                "AssumingClassTest")) {
            MavenRun build = project.test(OutsideProject.AUTHORIZE);

            build.assertRed();
            assertThat(build.log())
                    .contains(
                            "Failures: 0, Errors: 6, Skipped: 0",
                            "since it is private",
                            "since it is static",
                            "since it does not return void",
                            "since the inner class Forgotten lacks @Nested",
                            "An assumption failed in its method",
                            "An assumption failed in the set-up of its class");
            assertThat(build.rows())
                    .containsOnly(
                            "PRIVATE#1 error",
                            "STATIC#1 error",
                            "RETURNING#1 error",
                            "INNER#1 error",
                            "ASSUMING#1 error",
                            "ASSUMING-CLASS#1 error");
            assertThat(project.requests()).isZero();
        }
    }

    @Test
    void aCheckThatWouldBeLeftOutStaysAnErrorUnderForksAndReruns() throws Exception {
        try (OutsideProject project = new OutsideProject(folder, "InnerTest")) {
            MavenRun build = project.test("-DforkCount=2", "-Dsurefire.rerunFailingTestsCount=1");

            build.assertRed();
            assertThat(build.rows()).containsExactly("INNER#1 error", "INNER#2 error");
        }
    }

    @Test
    void aDisabledClassIsNotApplicable() throws Exception {
        try (OutsideProject project = new OutsideProject(folder, "DisabledTest")) {
            MavenRun build = project.test();

            build.assertGreen();
            assertThat(build.rows()).containsExactly("DISABLED#1 not_applicable");
            assertThat(build.summaries()).singleElement().asString().contains("1 not applicable");
            assertThat(build.complete()).isTrue();
            assertThat(project.requests()).isZero();
        }
    }
}
