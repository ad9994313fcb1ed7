package dev.scopehaven.internal.authorization;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.scopehaven.internal.signing.Sha256;
import dev.scopehaven.internal.support.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.function.Consumer;

/** Guards of the target "desk" over one folder, on a fixed day, that never ask a real name server. */
public record Records(Path folder) {
    static final Clock TODAY = Clock.fixed(Instant.parse("2027-01-15T23:59:59Z"), ZoneOffset.ofHours(9));

    static InetAddress address(int first, int last) throws UnknownHostException {
        return InetAddress.getByAddress(new byte[] {(byte) first, 0, 0, (byte) last});
    }

    public Path file() {
        return folder.resolve("desk.authorization.json");
    }

    /** Seals a record that lets ana use any port of 127.0.0.1, with some of its fields replaced. */
    public void write(String fields) throws IOException {
        ObjectNode record = (ObjectNode) Json.MAPPER.readTree("""
                {"format": "scopehaven.authorization/1", "target": "desk", "accounts": ["ana"],
                 "origins": ["http://127.0.0.1:*", "https://127.0.0.1:*"], "authorizedBy": "Rita", "validFrom": "2027-01-01"}
                """);
        record.setAll((ObjectNode) Json.MAPPER.readTree("{" + fields + "}"));
        Files.writeString(
                file(),
                record.put("seal", "sha256:" + Sha256.ofJson(record.toString())).toPrettyString());
    }

    public Guard guard() {
        return guard(null, false, host -> new InetAddress[] {address(127, 1)}, printed -> {});
    }

    Guard guard(String person, boolean onCi, Guard.Resolver resolver, Consumer<String> console) {
        return new Guard("desk", new Guard.Surroundings(folder, person, onCi, TODAY, resolver, console));
    }
}
