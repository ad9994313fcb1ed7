package dev.scopehaven.internal.authorization;

import dev.scopehaven.internal.support.PathPattern;
import java.util.regex.Pattern;

/** A method and a path below the target's origin. In a record, either may hold wildcards. */
public record Route(String method, String path) {

    private static final Pattern PATTERN = Pattern.compile("(\\*|[A-Z-]+) /\\S*");

    static boolean isPattern(String text) {
        return PATTERN.matcher(text).matches();
    }

    boolean matches(String pattern) {
        String[] parts = pattern.split(" ", 2);
        return (parts[0].equals("*") || parts[0].equals(method)) && PathPattern.matches(parts[1], path);
    }

    @Override
    public String toString() {
        return method + " " + path;
    }
}
