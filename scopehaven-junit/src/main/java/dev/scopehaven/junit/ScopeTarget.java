package dev.scopehaven.junit;

import dev.scopehaven.junit.internal.ScopeHavenExtension;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Marks the field that holds the {@code Target} of a class's checks.
 *
 * <p>The field may be static or not, inherited, or in an enclosing class; the nearest one wins. With it, any test method
 * that takes a {@code Scope} is a check, such as a {@code @ParameterizedTest} with {@code Scope} as its last parameter.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
@ExtendWith(ScopeHavenExtension.class)
public @interface ScopeTarget {}
