package dev.scopehaven.observe.http;

import static java.util.Objects.requireNonNull;

import dev.scopehaven.dsl.Effect;
import dev.scopehaven.evidence.Basis;
import dev.scopehaven.evidence.Event;
import dev.scopehaven.internal.sink.EventLog;
import dev.scopehaven.internal.support.CanIgnoreReturnValue;
import dev.scopehaven.internal.support.CheckReturnValue;
import dev.scopehaven.internal.support.PathPattern;
import dev.scopehaven.observe.Observer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a service that the app calls, on a loopback port, and records every call. Give the app {@link #url()}
 * as that service's base URL.
 *
 * <p>Its basis is {@link Basis#OBSERVED}. An event's fields are those of its JSON or form body, such as {@code amount}
 * or {@code items[0].id}; {@code body} for any other body; and {@code query.<name>} and {@code header.<name>}.
 *
 * <pre>{@code
 * Egress payments = Egress.named("payments").replying("POST", "/v1/refunds", Reply.status(201).json(Map.of("id", "re_1")));
 *
 * payments.received("POST", "/v1/refunds").where("order", order)
 * }</pre>
 *
 * <p>Unlike the DSL's values, this is a server: its methods change it, and are safe to call from any thread. It starts
 * when first needed and runs until it is closed or the JVM ends, so it can outlive a test class.
 */
@CheckReturnValue
public final class Egress implements Observer, AutoCloseable {

    private record Script(String method, String path, Reply reply) {}

    private final String name;
    private final EventLog log = new EventLog();
    private final Deque<Script> scripts = new ConcurrentLinkedDeque<>();
    private int port;
    private boolean closed;
    private @Nullable Recorder recorder;

    private Egress(String name) {
        this.name = name;
    }

    /** Returns a recorder that answers every call with {@code 200 {}}. */
    public static Egress named(String name) {
        return new Egress(requireNonNull(name, "name"));
    }

    /** Makes it listen on this port and not on a free one, for an app that is configured outside the test. */
    @CanIgnoreReturnValue
    public synchronized Egress onPort(int port) {
        if (recorder != null) {
            throw new IllegalStateException("The recorder \"" + name + "\" is already listening, at " + url() + ".");
        }
        if (port < 1 || port > 65_535) {
            throw new IllegalArgumentException(port + " is not a port.");
        }
        this.port = port;
        return this;
    }

    /**
     * Scripts the reply to a route. The latest script that matches a call wins.
     *
     * @param path in which {@code *} stands for one segment, and a final {@code **} for any number
     */
    @CanIgnoreReturnValue
    public Egress replying(String method, String path, Reply reply) {
        scripts.addFirst(new Script(requireNonNull(method, "method"), checked(path), requireNonNull(reply, "reply")));
        return this;
    }

    /** Returns the base URL, such as {@code http://127.0.0.1:41231}, and starts listening if need be. */
    public String url() {
        return "http://127.0.0.1:" + recorder().port();
    }

    /**
     * Returns the effect of a call to a route.
     *
     * @param path with no query; each {@code {name}} is replaced by the next value, and {@code *} stands for one segment
     */
    public Effect received(String method, String path, Object... values) {
        return Effect.on(this).ofKind(method).about(checked(path), values);
    }

    /** Returns the effect of one or more calls to any route. */
    public Effect anyCall() {
        return Effect.on(this).atLeast(1);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Basis basis() {
        return Basis.OBSERVED;
    }

    @Override
    public Watch<?> open(Context context) {
        Recorder listening = recorder();
        return log.watch(listening::requireRunning, listening::inFlight);
    }

    /** Stops listening, for good. A check that is watching it, or does so later, is an error. */
    @Override
    public synchronized void close() {
        closed = true;
        if (recorder != null) {
            recorder.close();
        }
    }

    @Override
    public String toString() {
        return name;
    }

    private synchronized Recorder recorder() {
        if (recorder == null) {
            if (closed) {
                throw Recorder.stopped(name);
            }
            try {
                recorder = Recorder.start(name, port, log, this::replyTo);
            } catch (IOException e) {
                throw new UncheckedIOException("The recorder \"" + name + "\" cannot listen on port " + port + ".", e);
            }
        }
        return recorder;
    }

    private Reply replyTo(Event call) {
        return scripts.stream()
                .filter(script -> script.method().equalsIgnoreCase(call.kind())
                        && PathPattern.matches(script.path(), call.subject()))
                .map(Script::reply)
                .findFirst()
                .orElseGet(() -> Reply.status(200).json(Map.of()));
    }

    private static String checked(String path) {
        if (!path.startsWith("/") || path.contains("?")) {
            throw new IllegalArgumentException("A path starts with / and has no query, but this is \"" + path
                    + "\". Select a query parameter with .where(\"query.<name>\", value).");
        }
        return path;
    }
}
