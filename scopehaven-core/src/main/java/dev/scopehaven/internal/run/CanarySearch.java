package dev.scopehaven.internal.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds canaries in text, through the encodings that apps put on it, up to three deep. */
final class CanarySearch {

    static final int LENGTH = 20;

    /** Either end of a canary gives it away, so that a shortened preview counts. Twelve characters are 60 bits. */
    private static final int TELLING = 12;

    private static final int DEPTH = 3;
    private static final Pattern ESCAPE = Pattern.compile(
            "\\\\u(\\p{XDigit}{4})|(?:\\\\x|%|=)(\\p{XDigit}{2})|&#[xX](\\p{XDigit}{1,4});|&#(\\d{1,5});|\\\\(/)");
    private static final Pattern SPACING = Pattern.compile("=?\\r?\\n|\\\\[rn]|[\\s\\x00]");
    private static final Pattern HEX = Pattern.compile("\\p{XDigit}{" + 2 * TELLING + ",}");
    private static final Pattern BASE64 = Pattern.compile("[A-Za-z0-9+/_-]{" + TELLING * 4 / 3 + ",}");

    private record Decoder(String name, UnaryOperator<String> decode) {}

    private static final List<Decoder> DECODERS = List.of(
            new Decoder("escaped", CanarySearch::unescaped),
            new Decoder("split over stream chunks", StreamText::joined),
            new Decoder("broken over lines", text -> SPACING.matcher(text).replaceAll("")),
            new Decoder(
                    "hex-encoded",
                    text -> runs(text, HEX, 2, run -> HexFormat.of().parseHex(run, 0, run.length() & ~1))),
            new Decoder("base64-encoded", text -> runs(text, BASE64, 4, CanarySearch::base64)));

    private CanarySearch() {}

    /** Returns how the text holds the canary, such as ", base64-encoded"; that is empty where it is plain. */
    static Optional<String> find(String canary, String text) {
        List<String> ends = List.of(canary.substring(0, TELLING), canary.substring(canary.length() - TELLING));
        // Shallowest first, so that the answer names no encoding that played no part.
        return IntStream.rangeClosed(0, DEPTH)
                .mapToObj(depth -> find(ends, text, depth))
                .filter(Optional::isPresent)
                .findFirst()
                .flatMap(how -> how);
    }

    private static Optional<String> find(List<String> ends, String text, int depth) {
        if (depth == 0) {
            return ends.stream().anyMatch(text.toLowerCase(Locale.ROOT)::contains) ? Optional.of("") : Optional.empty();
        }
        for (Decoder decoder : DECODERS) {
            String decoded = decoder.decode().apply(text);
            if (decoded.length() >= TELLING && !decoded.equals(text)) {
                Optional<String> inner = find(ends, decoded, depth - 1);
                if (inner.isPresent()) {
                    return Optional.of(", " + decoder.name() + inner.get());
                }
            }
        }
        return Optional.empty();
    }

    private static String unescaped(String text) {
        return ESCAPE.matcher(text).replaceAll(escape -> {
            if (escape.group(5) != null) {
                return "/";
            }
            int group = IntStream.rangeClosed(1, 4)
                    .filter(i -> escape.group(i) != null)
                    .findFirst()
                    .orElseThrow();
            return Matcher.quoteReplacement(
                    Character.toString(Integer.parseInt(escape.group(group), group == 4 ? 10 : 16)));
        });
    }

    /** Decodes each run at every offset, since other text may stand right before the encoded part. */
    private static String runs(String text, Pattern run, int offsets, Function<String, byte[]> decode) {
        StringBuilder decoded = new StringBuilder();
        run.matcher(text).results().forEach(found -> {
            for (int offset = 0; offset < offsets; offset++) {
                decoded.append(new String(decode.apply(found.group().substring(offset)), ISO_8859_1))
                        .append('!');
            }
        });
        return decoded.toString();
    }

    private static byte[] base64(String run) {
        String whole = run.length() % 4 == 1 ? run.substring(0, run.length() - 1) : run;
        return Base64.getDecoder().decode(whole.replace('-', '+').replace('_', '/'));
    }
}
