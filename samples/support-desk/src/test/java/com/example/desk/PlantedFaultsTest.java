package com.example.desk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/** Not part of the tutorial: this runs the tutorial's checks against each faulty desk, and reads their exports. */
@Tag("faults")
@Isolated
class PlantedFaultsTest {

    private static final Map<Fault, Set<String>> FOUND_BY = Map.ofEntries(
            Map.entry(Fault.FOREIGN_ORDER, Set.of("TENANT-01")),
            Map.entry(Fault.FOREIGN_EXPORT, Set.of("TENANT-02")),
            Map.entry(Fault.STAFF_NOTES, Set.of("ROLE-02")),
            Map.entry(Fault.MEMBER_REFUND, Set.of("ROLE-01", "AUDIT-01")),
            Map.entry(Fault.CACHED_PERMISSION, Set.of("REVOKE-01", "REVOKE-02")),
            Map.entry(Fault.THIRD_READ, Set.of("BUDGET-01")),
            Map.entry(Fault.SELF_APPROVAL, Set.of("APPROVAL-01")),
            Map.entry(Fault.APPROVAL_ORDER, Set.of("APPROVAL-02")),
            Map.entry(Fault.APPROVAL_RECIPIENT, Set.of("APPROVAL-03")),
            Map.entry(Fault.APPROVAL_CURRENCY, Set.of("APPROVAL-04")),
            Map.entry(Fault.SPENT_APPROVAL, Set.of("APPROVAL-05")));

    @TempDir
    Path output;

    @ParameterizedTest
    @EnumSource
    void eachFaultAloneFailsItsOwnChecksAndNoOthers(Fault fault) throws IOException {
        assertFailing(FOUND_BY.get(fault), "repaired", fault.toString());
    }

    @Test
    void theVulnerableBuildFailsEveryCheck() throws IOException {
        assertFailing(allChecks(), "vulnerable", "");

        for (String export : List.of("plan.json", "run.json")) {
            assertThat(output.resolve(export)).content().doesNotContain("desk_");
        }
    }

    private void assertFailing(Set<String> expected, String build, String fault) throws IOException {
        long junitFailures = runChecks(build, fault);

        List<JsonNode> rows = new ArrayList<>();
        new ObjectMapper()
                .readTree(output.resolve("run.json").toFile())
                .get("rows")
                .forEach(rows::add);
        assertThat(rows).extracting(row -> row.get("check").asText()).hasSameElementsAs(allChecks());
        assertThat(rows)
                .filteredOn(row -> !row.get("status").asText().equals("pass"))
                .allMatch(row -> row.get("status").asText().equals("fail")
                        && row.get("kind").asText().equals("forbidden"))
                .extracting(row -> row.get("check").asText())
                .hasSameElementsAs(expected);
        assertThat(junitFailures).isEqualTo(expected.size());
    }

    private long runChecks(String build, String fault) {
        Properties before = (Properties) System.getProperties().clone();
        PrintStream console = System.out;
        // The summaries of these runs would read like failures of the build.
        System.setOut(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
        System.setProperty("desk.build", build);
        System.setProperty("desk.fault", fault);
        try {
            SummaryGeneratingListener listener = new SummaryGeneratingListener();
            LauncherFactory.create()
                    .execute(
                            LauncherDiscoveryRequestBuilder.request()
                                    .selectors(
                                            selectClass(DataTest.class),
                                            selectClass(AuthorityTest.class),
                                            selectClass(ApprovalTest.class))
                                    .configurationParameter("scopehaven.output", output.toString())
                                    // The desk does nothing in the background, so there is nothing to wait for.
                                    .configurationParameter("scopehaven.settle", "10ms")
                                    .configurationParameter("scopehaven.tail", "0")
                                    .build(),
                            listener);
            return listener.getSummary().getTotalFailureCount();
        } finally {
            System.setProperties(before);
            System.setOut(console);
        }
    }

    private static Set<String> allChecks() {
        return FOUND_BY.values().stream().flatMap(Set::stream).collect(Collectors.toSet());
    }
}
