package dev.scopehaven.internal.authorization;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.scopehaven.internal.signing.Sha256;
import dev.scopehaven.internal.support.AtomicFile;
import dev.scopehaven.internal.support.Json;
import dev.scopehaven.internal.support.Problem;
import dev.scopehaven.internal.support.Spelling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The sealed JSON file that holds an {@link Authorization}. */
final class RecordFile {

    private static final String FORMAT = "scopehaven.authorization/1";
    private static final List<String> FIELDS = List.of(
            "format", "target", "origins", "routes", "accounts", "authorizedBy", "validFrom", "validUntil", "seal");

    /** A record as it was found; it is not intact if it was changed after it was sealed. */
    record Found(Authorization authorization, String seal, boolean intact) {}

    private final Path path;

    RecordFile(Path path) {
        this.path = path;
    }

    Optional<Found> read() {
        try {
            return load();
        } catch (Damage damage) {
            throw new Problem(
                    Problem.Kind.AUTHORIZATION,
                    "The authorization record " + path + " is damaged: " + damage.getMessage()
                            + ". Restore it from version control, or delete it and authorize again.");
        }
    }

    private Optional<Found> load() {
        JsonNode root;
        try {
            root = Json.MAPPER
                    .reader()
                    .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .readTree(Files.readAllBytes(path));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            throw new Damage("it is not JSON" + (at == null ? "" : " at line " + at.getLineNr()) + " ("
                    + e.getOriginalMessage() + ")");
        } catch (IOException e) {
            throw new Damage("it cannot be read (" + e + ")");
        }
        if (!(root instanceof ObjectNode record)) {
            throw new Damage("it does not hold a JSON object");
        }
        Authorization authorization = parse(record);
        String stated = record.path("seal").asText();
        return Optional.of(new Found(authorization, stated, stated.equals(sealOf(record))));
    }

    /** Seals and writes a record, and returns its text. */
    String write(Authorization authorization) {
        ObjectNode record = Json.MAPPER.createObjectNode().put("format", FORMAT).put("target", authorization.target());
        authorization.origins().forEach(record.putArray("origins")::add);
        if (authorization.routes() != null) {
            authorization.routes().forEach(record.putArray("routes")::add);
        }
        authorization.accounts().forEach(record.putArray("accounts")::add);
        record.put("authorizedBy", authorization.authorizedBy());
        record.put("validFrom", authorization.validFrom().toString());
        if (authorization.validUntil() != null) {
            record.put("validUntil", authorization.validUntil().toString());
        }
        try {
            var unused = parse(record);
        } catch (Damage damage) {
            throw new Problem(
                    Problem.Kind.AUTHORIZATION,
                    "Cannot write the authorization record " + path + ": " + damage.getMessage() + ".");
        }
        String text = record.put("seal", sealOf(record)).toPrettyString() + System.lineSeparator();
        try {
            Files.createDirectories(requireNonNull(path.toAbsolutePath().getParent()));
            AtomicFile.write(path, text);
        } catch (IOException e) {
            throw new Problem(
                    Problem.Kind.AUTHORIZATION, "Cannot write the authorization record " + path + ": " + e, e);
        }
        return text;
    }

    private static String sealOf(ObjectNode record) {
        ObjectNode unsealed = record.deepCopy();
        unsealed.remove("seal");
        return "sha256:" + Sha256.ofJson(unsealed.toString());
    }

    private Authorization parse(ObjectNode record) {
        if (!text(record, "format").equals(FORMAT)) {
            throw new Damage("its format is " + record.get("format") + ", and this release reads \"" + FORMAT + "\"");
        }
        // A misspelled "routes" or "validUntil" would otherwise allow more than its author meant.
        record.fieldNames().forEachRemaining(name -> {
            if (!FIELDS.contains(name)) {
                throw new Damage("it has the unknown field \"" + name + "\" (" + Spelling.suggest(name, FIELDS) + ")");
            }
        });
        LocalDate from = date(record, "validFrom");
        LocalDate until = record.hasNonNull("validUntil") ? date(record, "validUntil") : null;
        if (until != null && until.isBefore(from)) {
            throw new Damage("\"validUntil\" lies before \"validFrom\"");
        }
        return new Authorization(
                text(record, "target"),
                list(record, "origins", Origin::isPattern, "http://127.0.0.1:*"),
                record.hasNonNull("routes") ? list(record, "routes", Route::isPattern, "GET /orders/*") : null,
                list(record, "accounts", account -> account.matches("[^*]+\\*?"), "ana\" or \"temp-*"),
                text(record, "authorizedBy"),
                from,
                until);
    }

    private String text(ObjectNode record, String name) {
        JsonNode value = record.path(name);
        if (!value.isTextual() || value.asText().isBlank()) {
            throw new Damage("\"" + name + "\" must be a text that is not empty");
        }
        return value.asText();
    }

    private LocalDate date(ObjectNode record, String name) {
        try {
            return LocalDate.parse(text(record, name));
        } catch (DateTimeException e) {
            throw new Damage("\"" + name + "\" must be a date such as 2027-01-31, but is " + record.get(name));
        }
    }

    private List<String> list(ObjectNode record, String name, Predicate<String> wellFormed, String example) {
        if (!record.path(name).isArray()) {
            throw new Damage("\"" + name + "\" must be a list");
        }
        List<String> items = new ArrayList<>();
        for (JsonNode item : record.path(name)) {
            if (!item.isTextual() || !wellFormed.test(item.asText())) {
                throw new Damage(item + " in \"" + name + "\" must look like \"" + example + "\"");
            }
            items.add(item.asText());
        }
        return List.copyOf(items);
    }

    /** Why some JSON is not a record. */
    private static final class Damage extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Damage(String why) {
            super(why);
        }
    }

    @Override
    public String toString() {
        return path.toString();
    }
}
