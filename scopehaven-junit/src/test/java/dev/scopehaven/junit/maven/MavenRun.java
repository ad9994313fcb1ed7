package dev.scopehaven.junit.maven;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What one Maven build left behind: its exit code, its output and its {@code run.json}. */
record MavenRun(int exitCode, String log, JsonNode run) {

    static MavenRun read(int exitCode, Path log, Path runJson) throws IOException {
        String text = Files.readString(log, ISO_8859_1);
        assertThat(runJson).as(text).exists();
        return new MavenRun(exitCode, text, new ObjectMapper().readTree(runJson.toFile()));
    }

    void assertGreen() {
        assertThat(exitCode).as(log).isZero();
    }

    void assertRed() {
        assertThat(exitCode).as(log).isOne();
    }

    boolean complete() {
        return run.required("complete").booleanValue();
    }

    /** Returns each row as its check, attempt and status, such as {@code READ#1 pass}. */
    List<String> rows() {
        return run.required("rows")
                .valueStream()
                .map(row -> row.required("check").asText() + "#"
                        + row.required("attempt").asInt() + " "
                        + row.required("status").asText())
                .toList();
    }

    /** Returns the first line of each summary that was printed. */
    List<String> summaries() {
        return log.lines().filter(line -> line.contains("ScopeHaven: ")).toList();
    }
}
