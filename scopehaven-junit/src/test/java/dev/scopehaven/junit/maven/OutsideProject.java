package dev.scopehaven.junit.maven;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A user's project in a temporary folder, with the app that it checks. */
final class OutsideProject implements AutoCloseable {

    static final String AUTHORIZE = "-Dscopehaven.authorize=Ada Tester";

    private static final Path FIXTURE = Path.of("src/it/notes");
    private static final int PATIENCE_MINUTES = 5;

    private final Path folder;
    private final NotesApp app;

    /** Copies the project with the named classes of {@code src/it/notes/checks}. */
    OutsideProject(Path folder, String... classes) throws IOException {
        this.folder = folder;
        Files.copy(FIXTURE.resolve("pom.xml"), folder.resolve("pom.xml"));
        Files.createDirectories(folder.resolve("home"));
        Path sources = Files.createDirectories(folder.resolve("src/test/java/notes"));
        for (String name :
                Stream.concat(Stream.of("NotesChecks"), Stream.of(classes)).toList()) {
            Files.copy(FIXTURE.resolve("checks/" + name + ".java"), sources.resolve(name + ".java"));
        }
        this.app = new NotesApp();
    }

    Path file(String path) {
        return folder.resolve(path);
    }

    int requests() {
        return app.requests();
    }

    /** Runs {@code mvn test} as on a developer's machine. */
    MavenRun test(String... arguments) throws IOException, InterruptedException {
        return run(Map.of(), arguments);
    }

    MavenRun testInCi(String... arguments) throws IOException, InterruptedException {
        return run(Map.of("CI", "true"), arguments);
    }

    @Override
    public void close() {
        app.close();
    }

    private MavenRun run(Map<String, String> variables, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(setting("maven"), "bin", File.separatorChar == '/' ? "mvn" : "mvn.cmd")
                        .toString(),
                "--batch-mode",
                "--no-transfer-progress",
                "-Dmaven.repo.local=" + setting("repository"),
                "-Dlibrary.version=" + setting("library"),
                "test"));
        command.addAll(List.of(arguments));
        Path log = Files.createTempFile(folder, "maven", ".log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());

        Map<String, String> environment = builder.environment();
        environment.keySet().removeIf(name -> name.matches("CI|SCOPEHAVEN_.*|MAVEN_(BASEDIR|PROJECTBASEDIR)"));
        environment.putAll(variables);
        environment.put("JAVA_HOME", System.getProperty("java.home"));
        environment.merge("MAVEN_OPTS", "-XX:TieredStopAtLevel=1", (theirs, ours) -> theirs + " " + ours);
        environment.put("NOTES_URL", app.url());
        environment.put("SCOPEHAVEN_TARGET_ANA", NotesApp.ANA_TOKEN);
        environment.put("SCOPEHAVEN_TARGET_MILO", NotesApp.MILO_TOKEN);

        Process maven = builder.start();
        try {
            maven.getOutputStream().close();
            if (!maven.waitFor(PATIENCE_MINUTES, TimeUnit.MINUTES)) {
                throw new AssertionError("Maven hangs:\n" + Files.readString(log, ISO_8859_1));
            }
        } finally {
            if (maven.isAlive()) {
                maven.descendants().forEach(ProcessHandle::destroyForcibly);
                maven.destroyForcibly();
            }
        }
        return MavenRun.read(maven.exitValue(), log, file("target/scopehaven/run.json"));
    }

    private static String setting(String name) {
        String value = System.getProperty("outside." + name);
        if (value == null) {
            throw new IllegalStateException(
                    "Run this with: mvn install && mvn verify -Pmaven-runs -pl scopehaven-junit");
        }
        return value;
    }
}
