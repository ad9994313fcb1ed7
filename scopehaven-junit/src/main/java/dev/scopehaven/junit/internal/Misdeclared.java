package dev.scopehaven.junit.internal;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.TestFactory;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/** A check that Jupiter would leave out without a word, and why. */
record Misdeclared(Class<?> owner, Method method, String why) {

    /** Returns those of a class and of the classes inside it. */
    static List<Misdeclared> in(Class<?> type) {
        if (Modifier.isAbstract(type.getModifiers())
                || type.isAnonymousClass()
                || type.isLocalClass()
                || isInner(type)) {
            return List.of();
        }
        try {
            return in(type, null, new HashSet<>()).toList();
        } catch (LinkageError | RuntimeException unloadable) {
            // A class whose members cannot be loaded is Jupiter's to report, if it is a test at all.
            return List.of();
        }
    }

    private static Stream<Misdeclared> in(Class<?> type, @Nullable String inherited, Set<Class<?>> seen) {
        if (!seen.add(type)) {
            return Stream.empty();
        }
        Stream<Misdeclared> own =
                ReflectionSupport.findMethods(type, CheckMethod::isCheck, HierarchyTraversalMode.TOP_DOWN).stream()
                        .flatMap(method -> Stream.ofNullable(inherited != null ? inherited : flawOf(method))
                                .map(why -> new Misdeclared(type, method, why)));
        List<Misdeclared> nested = Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                .flatMap(owner -> Stream.of(owner.getDeclaredClasses()))
                .filter(member -> !Modifier.isAbstract(member.getModifiers()))
                .filter(member -> isInner(member) || AnnotationSupport.isAnnotated(member, Nested.class))
                .flatMap(member -> in(member, inherited != null ? inherited : flawOf(member), seen))
                .toList();
        return Stream.concat(own, nested.stream());
    }

    private static @Nullable String flawOf(Method method) {
        if (Modifier.isPrivate(method.getModifiers())) {
            return "it is private";
        }
        if (Modifier.isStatic(method.getModifiers())) {
            return "it is static";
        }
        boolean factory = AnnotationSupport.isAnnotated(method, TestFactory.class);
        return method.getReturnType() == void.class || factory || isSuspending(method)
                ? null
                : "it does not return void";
    }

    private static @Nullable String flawOf(Class<?> member) {
        String name = member.getSimpleName();
        if (!AnnotationSupport.isAnnotated(member, Nested.class)) {
            return "the inner class " + name + " lacks @Nested";
        }
        if (!isInner(member)) {
            return "the @Nested class " + name + " is static";
        }
        return Modifier.isPrivate(member.getModifiers()) ? "the @Nested class " + name + " is private" : null;
    }

    private static boolean isSuspending(Method method) {
        return Stream.of(method.getParameterTypes())
                .anyMatch(type -> type.getName().equals("kotlin.coroutines.Continuation"));
    }

    private static boolean isInner(Class<?> type) {
        return type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
    }
}
