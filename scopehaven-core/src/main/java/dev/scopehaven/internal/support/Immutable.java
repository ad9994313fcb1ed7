package dev.scopehaven.internal.support;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Copies of lists with more in them. */
public final class Immutable {

    private Immutable() {}

    public static <T> List<T> append(List<? extends T> list, T last) {
        return concat(list, List.of(last));
    }

    public static <T> List<T> concat(Collection<? extends T> first, Collection<? extends T> second) {
        return Stream.<T>concat(first.stream(), second.stream()).toList();
    }
}
