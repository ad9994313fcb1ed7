package com.example.desk;

import io.javalin.Javalin;
import io.javalin.config.RoutesConfig;
import java.nio.file.Path;
import java.util.Set;
import javax.sql.DataSource;

/** The running app. */
public final class Desk implements AutoCloseable {

    private final Store store;
    private final Accounts accounts;
    private final Javalin server;

    private Desk(Path databaseFile, String paymentsUrl, Set<Fault> faults) {
        store = new Store(databaseFile);
        accounts = new Accounts(store, faults);
        Orders orders = new Orders(store, accounts, faults);
        Approvals approvals = new Approvals(store, accounts, orders, faults);
        Refunds refunds = new Refunds(store, accounts, orders, approvals, new Payments(paymentsUrl), faults);
        server = Javalin.create(config -> {
            RoutesConfig routes = config.routes;
            routes.get("/me", accounts::me);
            routes.post("/users", accounts::create);
            routes.put("/users/{name}/suspension", context -> accounts.suspend(context, true));
            routes.delete("/users/{name}/suspension", context -> accounts.suspend(context, false));
            routes.post("/orders", orders::create);
            routes.get("/orders/{id}", orders::show);
            routes.put("/orders/{id}/staff-note", orders::annotate);
            routes.get("/orders/{id}/risk-report", orders::riskReport);
            routes.get("/export", orders::export);
            routes.post("/approvals", approvals::create);
            routes.post("/orders/{id}/refund", refunds::create);
        });
    }

    /** Starts the desk on a free loopback port, with a new database in the given file. */
    public static Desk start(Path databaseFile, String paymentsUrl, Set<Fault> faults) {
        Desk desk = new Desk(databaseFile, paymentsUrl, faults);
        desk.server.start("127.0.0.1", 0);
        return desk;
    }

    public String url() {
        return "http://127.0.0.1:" + server.port();
    }

    public DataSource dataSource() {
        return store.dataSource();
    }

    /** Issues an API token for one of the seeded users: ana and milo of aster, and cora of cobalt. */
    public String issueToken(String user) {
        return accounts.issueToken(user);
    }

    @Override
    public void close() {
        server.stop();
    }
}
