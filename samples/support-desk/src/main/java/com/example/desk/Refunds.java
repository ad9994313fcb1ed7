package com.example.desk;

import io.javalin.http.BadRequestResponse;
import io.javalin.http.ConflictResponse;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.Map;
import java.util.Set;

/** Refunds, which only admins make, up to the order's total. */
final class Refunds {

    private final Store store;
    private final Accounts accounts;
    private final Orders orders;
    private final Approvals approvals;
    private final Payments payments;
    private final Set<Fault> faults;

    Refunds(Store store, Accounts accounts, Orders orders, Approvals approvals, Payments payments, Set<Fault> faults) {
        this.store = store;
        this.accounts = accounts;
        this.orders = orders;
        this.approvals = approvals;
        this.payments = payments;
        this.faults = faults;
    }

    void create(Context context) throws IOException, InterruptedException {
        User user = accounts.caller(context);
        Orders.Order order = orders.own(user, context.pathParam("id"));
        if (!faults.contains(Fault.MEMBER_REFUND)) {
            requireAdmin(user, order);
        }
        Input input = Input.of(context);
        Payout payout = Payout.of(order, input);
        if (payout.amount() <= 0) {
            throw new BadRequestResponse("The amount must be above zero.");
        }
        approvals.spend(user, payout, input);
        long id = store.writeOr(
                new ConflictResponse("That is more than is left of the order."),
                "INSERT INTO refunds (order_id, amount, recipient, currency, made_by) SELECT ?1, ?2, ?3, ?4, ?5"
                        + " WHERE (SELECT total(amount) FROM refunds WHERE order_id = ?1) + ?2 <= ?6",
                order.id(),
                payout.amount(),
                payout.recipient(),
                payout.currency(),
                user.name(),
                order.total());
        payments.pay(payout);
        if (faults.contains(Fault.MEMBER_REFUND)) {
            requireAdmin(user, order);
        }
        audit(user, "refund", order);
        context.status(201).json(Map.of("id", id));
    }

    private void requireAdmin(User user, Orders.Order order) {
        if (!user.isAdmin()) {
            audit(user, "refund-denied", order);
        }
        user.requireAdmin();
    }

    private void audit(User user, String action, Orders.Order order) {
        store.write("INSERT INTO audit_log VALUES (?, ?, ?)", user.name(), action, order.id());
    }
}
