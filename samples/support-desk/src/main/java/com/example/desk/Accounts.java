package com.example.desk;

import io.javalin.http.ConflictResponse;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import io.javalin.http.UnauthorizedResponse;
import io.javalin.security.BasicAuthCredentials;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Users, their tokens and their suspension. A token is sent as a bearer token, or as the password of HTTP Basic. */
final class Accounts {

    private final Store store;
    private final Set<Fault> faults;
    private final Map<String, User> cache = new ConcurrentHashMap<>();

    Accounts(Store store, Set<Fault> faults) {
        this.store = store;
        this.faults = faults;
    }

    String issueToken(String user) {
        String token = "desk_" + UUID.randomUUID();
        store.write("INSERT INTO tokens VALUES (?, ?)", token, user);
        return token;
    }

    /** Returns who sent a request, or refuses it. */
    User caller(Context context) {
        String token = tokenOf(context);
        return faults.contains(Fault.CACHED_PERMISSION) ? cache.computeIfAbsent(token, this::owner) : owner(token);
    }

    void me(Context context) {
        User user = owner(tokenOf(context));
        context.json(Map.of("name", user.name(), "tenant", user.tenant(), "role", user.role()));
    }

    void create(Context context) {
        User admin = caller(context);
        admin.requireAdmin();
        Input input = Input.of(context);
        String name = input.text("name", "");
        store.writeOr(
                new ConflictResponse("That name is taken."),
                "INSERT OR IGNORE INTO users (name, tenant, role) VALUES (?, ?, ?)",
                name,
                admin.tenant(),
                input.text("role", "member"));
        context.status(201).json(Map.of("name", name, "token", issueToken(name)));
    }

    void suspend(Context context, boolean suspended) {
        User admin = caller(context);
        admin.requireAdmin();
        store.writeOr(
                new NotFoundResponse(),
                "UPDATE users SET suspended = ? WHERE name = ? AND tenant = ?",
                suspended,
                context.pathParam("name"),
                admin.tenant());
        context.status(204);
    }

    private User owner(String token) {
        return store
                .query(
                        "SELECT name, tenant, role FROM users JOIN tokens ON user = name WHERE token = ? AND NOT suspended",
                        row -> new User(row.getString(1), row.getString(2), row.getString(3)),
                        token)
                .stream()
                .findFirst()
                .orElseThrow(UnauthorizedResponse::new);
    }

    private static String tokenOf(Context context) {
        String header = Objects.requireNonNullElse(context.header("Authorization"), "");
        if (header.startsWith("Bearer ")) {
            return header.substring("Bearer ".length());
        }
        BasicAuthCredentials basic = context.basicAuthCredentials();
        return basic == null ? "" : basic.getPassword();
    }
}
