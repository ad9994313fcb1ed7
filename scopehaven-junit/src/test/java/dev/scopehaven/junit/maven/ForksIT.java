package dev.scopehaven.junit.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ForksIT {

    @TempDir
    Path folder;

    // The ordinary test comes last, so that its fork outlives the last check; or first, so that it starts beside one.
    @ParameterizedTest(name = "reuseForks={0}, {1}")
    @CsvSource({"true, alphabetical", "false, reversealphabetical"})
    void forksTakeTurnsAndAddToOneRun(boolean reuse, String order) throws Exception {
        try (OutsideProject project = new OutsideProject(
                folder,
                "Journal",
                "JournaledChecks",
                "FirstForkTest",
                "SecondForkTest",
                "ThirdForkTest",
                "UnrelatedTest")) {
            MavenRun build = project.test(
                    OutsideProject.AUTHORIZE, "-DforkCount=2", "-DreuseForks=" + reuse, "-Dsurefire.runOrder=" + order);

            build.assertGreen();
            assertThat(build.rows())
                    .containsExactly(
                            "FIRST#1 pass",
                            "FIRST#1 pass",
                            "SECOND#1 pass",
                            "SECOND#1 pass",
                            "THIRD#1 pass",
                            "THIRD#1 pass");
            assertThat(build.complete()).isTrue();
            assertThat(build.summaries()).as(build.log()).last().asString().contains("6 of 6 rows passed");
            assertThat(build.log().substring(build.log().lastIndexOf("ScopeHaven: ")))
                    .doesNotContain("not complete");

            List<String> journal = Files.readAllLines(project.file("journal.txt"));
            assertThat(journal).hasSize(8);
            assertThat(Set.copyOf(journal)).as("lines of two JVMs or more").hasSizeGreaterThan(2);
            for (int i = 0; i < journal.size(); i += 2) {
                assertThat(journal.get(i + 1))
                        .as("%s", journal)
                        .isEqualTo(journal.get(i).replace("begin", "end"))
                        .startsWith("end");
            }
        }
    }

    @Test
    void aKilledForkLeavesAnIncompleteRunWithItsOwnFinishedRows() throws Exception {
        try (OutsideProject project = new OutsideProject(folder, "KilledTest", "KilledEarlyTest", "ReadTest")) {
            MavenRun killed = project.test(OutsideProject.AUTHORIZE, "-Dtest=KilledTest");
            killed.assertRed();
            assertThat(killed.log()).contains("Process Exit Code: 137");
            assertThat(killed.rows()).containsExactly("FINISHED#1 pass", "FINISHED#1 pass");
            assertThat(killed.complete()).isFalse();

            MavenRun next = project.test("-Dtest=ReadTest");
            next.assertGreen();
            assertThat(next.rows()).containsOnly("READ#1 pass");
            assertThat(next.complete()).isTrue();

            MavenRun killedEarly = project.test("-Dtest=KilledEarlyTest");
            killedEarly.assertRed();
            assertThat(killedEarly.rows()).as("the passes of the build before").isEmpty();
            assertThat(killedEarly.complete()).isFalse();
        }
    }
}
