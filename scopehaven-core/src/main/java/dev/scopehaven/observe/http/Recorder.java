package dev.scopehaven.observe.http;

import dev.scopehaven.evidence.Event;
import dev.scopehaven.internal.sink.EventLog;
import dev.scopehaven.internal.support.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The listening socket of an {@link Egress}, with a thread for each connection. */
final class Recorder {

    private final String name;
    private final ServerSocket server;
    private final EventLog log;
    private final Function<Event, Reply> replies;
    private final Set<RecordedConnection> connections = ConcurrentHashMap.newKeySet();

    private Recorder(String name, ServerSocket server, EventLog log, Function<Event, Reply> replies) {
        this.name = name;
        this.server = server;
        this.log = log;
        this.replies = replies;
    }

    static Recorder start(String name, int port, EventLog log, Function<Event, Reply> replies) throws IOException {
        ServerSocket server = new ServerSocket(port, 200, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
        Recorder recorder = new Recorder(name, server, log, replies);
        recorder.spawn(recorder::accept);
        return recorder;
    }

    static Problem stopped(String name) {
        return new Problem(Problem.Kind.OBSERVER, "The recorder \"" + name + "\" has stopped listening.");
    }

    int port() {
        return server.getLocalPort();
    }

    void requireRunning() {
        if (server.isClosed()) {
            throw stopped(name);
        }
    }

    List<String> inFlight() {
        return connections.stream()
                .flatMap(connection -> connection.inFlight().stream())
                .distinct()
                .toList();
    }

    void close() {
        try {
            server.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            connections.forEach(RecordedConnection::hangUp);
        }
    }

    private void accept() {
        try {
            while (true) {
                RecordedConnection connection = new RecordedConnection(server.accept(), log, replies);
                connections.add(connection);
                spawn(() -> {
                    try {
                        connection.serve();
                    } finally {
                        connections.remove(connection);
                    }
                });
            }
        } catch (IOException stopped) {
            // Either it was closed, or it can accept no more; both must show as a recorder that is not running.
        } finally {
            close();
        }
    }

    private void spawn(Runnable work) {
        Thread thread = new Thread(work, "scopehaven-egress-" + name);
        thread.setDaemon(true);
        thread.start();
    }
}
