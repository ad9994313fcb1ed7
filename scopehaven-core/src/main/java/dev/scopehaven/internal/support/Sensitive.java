package dev.scopehaven.internal.support;

import java.util.regex.Pattern;

/** Recognizes the names of headers, fields and columns that usually hold a credential. */
public final class Sensitive {

    private static final Pattern NAME = Pattern.compile(
            "(?i)(authorization|cookie|passw(or)?d([-_]?(hash|digest|confirmation))?|passphrase|(?<![a-z])pwd|secret"
                    + "|token([-_]?hash)?|(api|access|private|secret)[-_]?key|credentials?|session[-_]?id)"
                    + "s?(\\[\\d+])?$");

    /** What a language model counts. */
    private static final Pattern COUNT = Pattern.compile("(?i)(max|total|input|output|prompt|completion)[-_]?tokens$");

    private Sensitive() {}

    public static boolean isCredential(String name) {
        return NAME.matcher(name).find() && !COUNT.matcher(name).find();
    }
}
