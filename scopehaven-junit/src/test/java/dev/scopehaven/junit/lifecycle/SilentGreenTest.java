package dev.scopehaven.junit.lifecycle;

import static dev.scopehaven.junit.lab.Shop.milo;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.scopehaven.dsl.Cases;
import dev.scopehaven.dsl.Scope;
import dev.scopehaven.junit.CheckFailedError;
import dev.scopehaven.junit.ScopeCheck;
import dev.scopehaven.junit.lab.Lab;
import dev.scopehaven.junit.lab.Run;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways in which JUnit would leave a build green with no check having passed. */
@SuppressWarnings({"UnusedMethod", "UnusedVariable", "ClassCanBeStatic"}) // The fixtures are wrong on purpose.
class SilentGreenTest extends Lab {

    static class Private extends OnShop {
        @ScopeCheck
        private void check(Scope scope) {}
    }

    static class Static extends OnShop {
        @ScopeCheck
        static void check(Scope scope) {}
    }

    static class NotVoid extends OnShop {
        @ScopeCheck
        Cases check(Scope scope) {
            return anaMayRefund(scope);
        }
    }

    static class NotNested extends OnShop {
        class Inner {
            @ScopeCheck
            void check(Scope scope) {}
        }
    }

    static class StaticNested extends OnShop {
        @Nested
        static class Inner {
            @ScopeCheck
            void check(Scope scope) {}
        }
    }

    static Stream<Arguments> leftOut() {
        return Stream.of(
                Arguments.of(Private.class, "it is private"),
                Arguments.of(Static.class, "it is static"),
                Arguments.of(NotVoid.class, "it does not return void"),
                Arguments.of(NotNested.class, "the inner class Inner lacks @Nested"),
                Arguments.of(StaticNested.class, "the @Nested class Inner is static"));
    }

    @ParameterizedTest
    @MethodSource("leftOut")
    void aCheckThatJUnitWouldLeaveOutIsAnError(Class<?> fixture, String why) {
        run(fixture).assertError("invalid-check", "JUnit would not run check, since " + why);
    }

    static class Sound extends OnShop {
        @ScopeCheck
        void check(Scope scope) {
            anaMayRefund(scope).forbiddenFor(milo);
        }
    }

    static class AssumingInTheCheck extends OnShop {
        @ScopeCheck
        void check(Scope scope) {
            assumeTrue(false, "no Docker");
        }
    }

    static class AssumingBeforeEach extends Sound {
        @BeforeEach
        void assume() {
            assumeTrue(false, "no Docker");
        }
    }

    static class AssumingBeforeAll extends Sound {
        @BeforeAll
        static void assume() {
            assumeTrue(false, "no Docker");
        }
    }

    @ParameterizedTest
    @ValueSource(classes = {AssumingInTheCheck.class, AssumingBeforeEach.class, AssumingBeforeAll.class})
    void aFailedAssumptionIsAnError(Class<?> fixture) {
        Run run = run(fixture).assertMessage("no Docker", "scope.notApplicable(reason)");

        assertThat(run.breaksTheBuild()).isTrue();
        assertThat(run.rows())
                .singleElement()
                .satisfies(row -> assertThat(row.get("status").asText()).isEqualTo("error"));
    }

    static class BrokenBeforeAll extends Sound {
        @BeforeAll
        static void start() {
            shop.sql("SELECT * FROM port_in_use");
        }
    }

    @Test
    void checksWhoseClassBrokeAreErrorsInTheExports() {
        run(BrokenBeforeAll.class).assertError("set-up-failed", "port_in_use");
    }

    @Disabled("under repair")
    static class DisabledClass extends Sound {}

    static class DisabledMethod extends OnShop {
        @Disabled("under repair")
        @ScopeCheck
        void check(Scope scope) {}
    }

    @ParameterizedTest
    @ValueSource(classes = {DisabledClass.class, DisabledMethod.class})
    void aDisabledCheckIsRecordedAsNotApplicable(Class<?> fixture) {
        Run run = run(fixture).assertRow("(whole check)", "not_applicable", "not-applicable");

        assertThat(run.rows().get(0).get("details").toString()).contains("under repair");
        assertThat(run.breaksTheBuild()).isFalse();
    }

    static class Factory extends OnShop {
        @TestFactory
        Stream<DynamicTest> checks(Scope scope) {
            return Stream.of(
                    DynamicTest.dynamicTest("refund", () -> anaMayRefund(scope).withNoForbiddenCase()));
        }
    }

    @Test
    void aTestFactoryCannotTakeAScope() {
        run(Factory.class).assertError("invalid-check", "would share one Scope");
    }

    static class WithoutScope extends OnShop {
        @ScopeCheck
        void check() {}
    }

    @Test
    void aCheckWithNoScopeDeclaresNothing() {
        run(WithoutScope.class).assertError("invalid-check", "declares no action");
    }

    @Test
    void aRerunThatPassesDoesNotMendAFailure() {
        shop.whenOthersRefund(call -> {
            if (shop.requestsTo("refund by milo").size() == 1) {
                shop.refund(call);
            }
            call.reply(403);
        });
        run(Sound.class);

        Run rerun = run(Sound.class).assertMessage("the worst one counts");

        assertThat(rerun.thrown()).singleElement().isInstanceOf(CheckFailedError.class);
        assertThat(rerun.rows())
                .filteredOn(row -> row.get("case").asText().equals("milo"))
                .extracting(row -> row.get("attempt") + " " + row.get("status").asText() + " " + row.get("counts"))
                .containsExactly("1 fail true", "2 pass false");
    }

    static class Swallowing extends Sound {
        @RegisterExtension
        static final TestExecutionExceptionHandler forgiving = (context, thrown) -> {};
    }

    @ParameterizedTest
    @ValueSource(strings = {"true", "false"})
    void anExtensionThatSwallowsAFailureDoesNotMendIt(String closesAutoCloseables) {
        settings.put("junit.jupiter.extensions.store.close.autocloseable.enabled", closesAutoCloseables);
        shop.whenOthersRefund(call -> call.reply(500));

        run(Swallowing.class).assertRow("milo", "inconclusive", "answer-not-a-refusal");
    }
}
