package dev.scopehaven.internal.support;

import java.util.regex.Pattern;

/** Recognizes the names of headers, fields and columns that usually hold a credential. */
public final class Sensitive {

    private static final Pattern NAME = Pattern.compile(
            "(?i)(authorization|cookie|passw(or)?d([-_]?(hash|digest|confirmation))?|passphrase|\\bpwd|secret"
                    + "|token([-_]?hash)?|(api|access|private|secret)[-_]?key|credentials?|session[-_]?id)"
                    + "s?(\\[\\d+])?$");

    private Sensitive() {}

    public static boolean isCredential(String name) {
        return NAME.matcher(name).find();
    }
}
