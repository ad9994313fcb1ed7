package dev.scopehaven.internal.support;

import java.util.Arrays;
import java.util.List;

/** Matches paths by segment: {@code *} stands for one segment, and a final {@code **} for any number. */
public final class PathPattern {

    private PathPattern() {}

    public static boolean matches(String pattern, String path) {
        List<String> wanted = segments(pattern);
        List<String> actual = segments(path);
        for (int i = 0; i < wanted.size(); i++) {
            String segment = wanted.get(i);
            if (segment.equals("**") && i == wanted.size() - 1) {
                return true;
            }
            if (i == actual.size() || !(segment.equals("*") || segment.equals(actual.get(i)))) {
                return false;
            }
        }
        return wanted.size() == actual.size();
    }

    private static List<String> segments(String path) {
        return Arrays.stream(path.split("/")).filter(part -> !part.isEmpty()).toList();
    }
}
