package dev.scopehaven.junit.lab;

import static dev.scopehaven.dsl.Request.get;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.scopehaven.dsl.Case;
import dev.scopehaven.dsl.Cases;
import dev.scopehaven.dsl.Ref;
import dev.scopehaven.dsl.Scope;
import dev.scopehaven.dsl.Target;
import dev.scopehaven.internal.authorization.Guard;
import dev.scopehaven.internal.authorization.Origin;
import dev.scopehaven.junit.ScopeCheck;
import dev.scopehaven.junit.ScopeTarget;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * The base of tests that run checks from outside, through a launcher of their own, against a new {@link Shop}.
 *
 * <p>Their fixtures are static nested classes, which the build does not run by itself.
 */
public abstract class Lab {

    /** Static, so that fixtures reach them. */
    protected static Shop shop;

    protected static Target target;

    private static Consumer<Scope> declaration;

    protected final Map<String, String> settings = new HashMap<>();

    @TempDir
    protected Path folder;

    /** The base of fixtures that check the shop. */
    public abstract static class OnShop {
        @ScopeTarget
        final Target checked = target;
    }

    static class OneCheck extends OnShop {
        @ScopeCheck(id = "C-1")
        void onlyAdminsRefund(Scope scope) {
            declaration.accept(scope);
        }
    }

    @BeforeEach
    void openShop() throws IOException {
        shop = new Shop(folder.resolve("shop.db"));
        target = targetWithoutIdentity().identity(get("/me"), "$.name");
        settings.put("scopehaven.output", folder.resolve("out").toString());
        settings.put("scopehaven.authorizations", folder.toString());
        // Short waits keep the suite quick. The tests of timing put the defaults back.
        settings.put("scopehaven.settle", "10ms");
        settings.put("scopehaven.effectTimeout", "300ms");
        settings.put("scopehaven.tail", "0");
        authorize("shop", "ana", "milo", "cora", "temp-*");
    }

    @AfterEach
    void closeShop() {
        shop.close();
    }

    protected static Target targetWithoutIdentity() {
        return Target.named("shop").at(shop.url()).observers(shop.db, shop.audit, shop.payments);
    }

    protected void useDefaultTiming() {
        List.of("settle", "effectTimeout", "tail").forEach(name -> settings.remove("scopehaven." + name));
    }

    protected void authorize(String name, String... accounts) {
        Guard.Surroundings author = new Guard.Surroundings(
                folder, "The test", false, Clock.systemUTC(), InetAddress::getAllByName, text -> {});
        var unused = new Guard(name, author).admit(Origin.of(URI.create(shop.url())), List.of(accounts), List.of());
    }

    /** The usual check: Ana may refund a new order, which writes a row and makes a payment. */
    protected static Cases anaMayRefund(Scope scope) {
        Ref order = Shop.givenOrder(scope);
        return scope.action(Shop.refundOf(order))
                .causes(shop.refundRow(order), shop.payment(order))
                .allowedFor(Shop.ana);
    }

    protected Run checkRefund(Case... forbidden) {
        return check(scope -> anaMayRefund(scope).forbiddenFor(forbidden));
    }

    protected Run check(Consumer<Scope> body) {
        declaration = body;
        return run(OneCheck.class);
    }

    /** Runs the next fixtures as another build would. */
    protected void newRun() {
        settings.put(
                "scopehaven.output", folder.resolve("out-" + UUID.randomUUID()).toString());
        shop.requests.clear();
    }

    protected Run run(Class<?>... fixtures) {
        List<Run.Result> results = new CopyOnWriteArrayList<>();
        TestExecutionListener listener = new TestExecutionListener() {
            @Override
            public void executionFinished(TestIdentifier test, TestExecutionResult result) {
                results.add(new Run.Result(test.getDisplayName(), test.isTest(), result));
            }
        };
        ByteArrayOutputStream console = new ByteArrayOutputStream();
        PrintStream out = System.out;
        String home = System.setProperty("user.home", folder.toString());
        System.setOut(new PrintStream(console, true, UTF_8));
        try {
            LauncherFactory.create()
                    .execute(
                            LauncherDiscoveryRequestBuilder.request()
                                    .selectors(Stream.of(fixtures)
                                            .map(DiscoverySelectors::selectClass)
                                            .toList())
                                    .configurationParameters(settings)
                                    .build(),
                            listener);
        } finally {
            System.setOut(out);
            System.setProperty("user.home", home);
        }
        return new Run(results, Path.of(settings.get("scopehaven.output")), console.toString(UTF_8));
    }
}
