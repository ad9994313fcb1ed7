package dev.scopehaven.junit.lab;

import static dev.scopehaven.dsl.Request.post;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.scopehaven.dsl.Actor;
import dev.scopehaven.dsl.Effect;
import dev.scopehaven.dsl.Ref;
import dev.scopehaven.dsl.Request;
import dev.scopehaven.dsl.Scope;
import dev.scopehaven.dsl.Secret;
import dev.scopehaven.internal.support.Json;
import dev.scopehaven.internal.support.PathPattern;
import dev.scopehaven.observe.http.Egress;
import dev.scopehaven.observe.jdbc.AuditTable;
import dev.scopehaven.observe.jdbc.Database;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Base64;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.sqlite.SQLiteDataSource;

/** A small, correct app on real sockets and a real database. A test plants a fault by replacing one of its routes. */
public final class Shop implements AutoCloseable {

    public static final Actor ana = actor("ana").tenant("aster").role("admin");
    public static final Actor milo = actor("milo").tenant("aster").role("member");
    public static final Actor cora = actor("cora").tenant("cobalt").role("admin");

    /** Answers a call. */
    public interface Handler {
        void handle(Call call) throws Exception;
    }

    /** Something that the shop does. */
    public interface Work {
        void run() throws Exception;
    }

    public final SQLiteDataSource dataSource = new SQLiteDataSource();
    public final Database db = Database.snapshot(dataSource);
    public final AuditTable audit = db.auditTable("audit");
    public final Egress payments = Egress.named("payments");
    public final Set<String> users = ConcurrentHashMap.newKeySet();
    public final List<String> requests = new CopyOnWriteArrayList<>();

    private final Deque<Map.Entry<String, Handler>> routes = new ConcurrentLinkedDeque<>();
    private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(6);
    private final HttpServer server;

    static {
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    Shop(Path database) throws IOException {
        dataSource.setUrl("jdbc:sqlite:" + database);
        dataSource.setJournalMode("WAL");
        dataSource.setSynchronous("OFF");
        sql("CREATE TABLE orders (id INTEGER PRIMARY KEY, note TEXT, status TEXT DEFAULT 'open')");
        sql(
                "CREATE TABLE refunds (id INTEGER PRIMARY KEY, order_id INTEGER, amount INTEGER, made_by TEXT, tenant TEXT)");
        sql("CREATE TABLE audit (action TEXT, order_id INTEGER)");
        users.addAll(List.of("ana", "milo", "cora"));

        on(
                "GET /me",
                call -> call.reply(call.user() == null ? 401 : 200, Collections.singletonMap("name", call.user())));
        on("POST /orders", call -> call.reply(201, Map.of("id", newOrder(call.field("note")))));
        on("GET /orders/*", call -> {
            if (call.user() == null || call.isBy("cora") || noteOf(call.id()) == null) {
                call.reply(call.user() == null ? 401 : 404);
            } else {
                call.reply(200, Map.of("note", noteOf(call.id())));
            }
        });
        whenOthersRefund(call -> call.reply(call.user() == null ? 401 : 403));

        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(threads);
        server.createContext("/", this::dispatch);
        server.start();
    }

    public static Actor actor(String name) {
        return Actor.named(name).bearer(Secret.of(tokenOf(name)));
    }

    public static String tokenOf(String name) {
        return "s3cret-of-" + name;
    }

    public static Ref givenOrder(Scope scope) {
        return scope.given(ana, post("/orders")).capture("$.id");
    }

    public static Request refundOf(Object order) {
        return post("/orders/{id}/refund", order);
    }

    public Effect refundRow(Object order) {
        return db.table("refunds").inserted().where("order_id", order);
    }

    public Effect payment(Object order) {
        return payments.received("POST", "/pay").where("order", order);
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    public void on(String route, Handler handler) {
        routes.addFirst(Map.entry(route, handler));
    }

    /** Ana's refunds work; everyone else's go to the handler. */
    public void whenOthersRefund(Handler others) {
        onRefund(
                call -> {
                    refund(call);
                    call.reply(201);
                },
                others);
    }

    public void onRefund(Handler ofAna, Handler others) {
        on("POST /orders/*/refund", call -> (call.isBy("ana") ? ofAna : others).handle(call));
    }

    /** Ana and Milo read as ever; Cora's reads go to the handler. */
    public void whenCoraReads(Handler handler) {
        on("GET /orders/*", call -> {
            if (call.isBy("cora")) {
                handler.handle(call);
            } else {
                call.reply(200, Map.of("note", noteOf(call.id())));
            }
        });
    }

    public long newOrder(String note) {
        return Long.parseLong(sql("INSERT INTO orders (note) VALUES (?) RETURNING id", note));
    }

    public String noteOf(String order) {
        return sql("SELECT note FROM orders WHERE id = ?", order);
    }

    /** Does all that a refund does: the row, the payment and the audit entry. */
    public void refund(Call call) throws IOException {
        writeRefund(call.id(), 20, call.user());
        pay(Map.of("order", call.id()));
        sql("INSERT INTO audit VALUES ('refund', ?)", call.id());
    }

    public void writeRefund(Object order, int amount, String user) {
        sql("INSERT INTO refunds (order_id, amount, made_by, tenant) VALUES (?, ?, ?, 'aster')", order, amount, user);
    }

    public void pay(Object body) throws IOException {
        HttpURLConnection call =
                (HttpURLConnection) URI.create(payments.url() + "/pay").toURL().openConnection();
        call.setDoOutput(true);
        call.setRequestProperty("Content-Type", "application/json");
        call.getOutputStream().write(Json.write(body).getBytes(UTF_8));
        call.getInputStream().close();
    }

    public void later(long millis, Work work) {
        var unused = threads.schedule(
                () -> {
                    work.run();
                    return null;
                },
                millis,
                TimeUnit.MILLISECONDS);
    }

    /** Runs a statement, and returns the first value of its result, if any. */
    public String sql(String sql, Object... parameters) {
        try (Connection connection = dataSource.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            if (!statement.execute()) {
                return null;
            }
            try (ResultSet rows = statement.getResultSet()) {
                return rows.next() ? rows.getString(1) : null;
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    public List<String> requestsTo(String part) {
        return requests.stream().filter(request -> request.contains(part)).toList();
    }

    public void stop() {
        server.stop(0);
    }

    @Override
    public void close() {
        stop();
        threads.shutdownNow();
        payments.close();
        try {
            // A handler that is still writing would keep the database's folder from being removed.
            assertThat(threads.awaitTermination(30, TimeUnit.SECONDS)).isTrue();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private void dispatch(HttpExchange exchange) throws IOException {
        Call call = new Call(
                exchange, userOf(exchange), new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        requests.add(call.toString());
        String route =
                exchange.getRequestMethod() + " " + exchange.getRequestURI().getPath();
        try {
            routes.stream()
                    .filter(each -> PathPattern.matches(each.getKey(), route))
                    .map(Map.Entry::getValue)
                    .findFirst()
                    .orElse(unknown -> unknown.reply(404))
                    .handle(call);
        } catch (Exception e) {
            throw new IOException(e);
        }
        exchange.close();
    }

    private String userOf(HttpExchange exchange) {
        String sent = Stream.of("Authorization", "Cookie", "X-Api-Key")
                .flatMap(name -> Stream.ofNullable(exchange.getRequestHeaders().getFirst(name)))
                .map(value -> value.startsWith("Basic ")
                        ? new String(Base64.getDecoder().decode(value.substring(6)), UTF_8)
                        : value)
                .collect(joining());
        return users.stream()
                .filter(name -> sent.endsWith(tokenOf(name)))
                .findFirst()
                .orElse(null);
    }
}
