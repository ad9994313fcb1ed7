package dev.scopehaven.junit.rules;

import static dev.scopehaven.junit.lab.Shop.ana;
import static dev.scopehaven.junit.lab.Shop.milo;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.scopehaven.dsl.Ref;
import dev.scopehaven.junit.lab.Call;
import dev.scopehaven.junit.lab.Lab;
import dev.scopehaven.junit.lab.Run;
import dev.scopehaven.junit.lab.Shop;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Rule 6: every deciding observer saw the whole window, and nothing was in flight at its end. */
class WindowRuleTest extends Lab {

    private final List<AutoCloseable> leftOpen = new CopyOnWriteArrayList<>();

    @AfterEach
    void closeWhatWasLeftOpen() throws Exception {
        for (AutoCloseable each : leftOpen) {
            each.close();
        }
    }

    private Connection beginRefund(Call call) throws SQLException {
        Connection connection = shop.dataSource.getConnection();
        leftOpen.add(connection);
        connection.setAutoCommit(false);
        try (Statement statement = connection.createStatement()) {
            statement.execute("INSERT INTO refunds (order_id) VALUES (" + Long.parseLong(call.id()) + ")");
        }
        return connection;
    }

    private Socket sendToPayments(String text) throws IOException {
        Socket socket = new Socket(
                InetAddress.getLoopbackAddress(),
                URI.create(shop.payments.url()).getPort());
        leftOpen.add(socket);
        socket.getOutputStream().write(text.getBytes(UTF_8));
        return socket;
    }

    @Test
    void anOpenWritingTransactionLeavesTheRowInconclusive() {
        shop.whenOthersRefund(call -> {
            beginRefund(call);
            call.reply(403);
        });

        checkRefund(milo)
                .assertRow("milo", "inconclusive", "window-unsettled")
                .assertMessage("an open writing transaction");
    }

    @Test
    void aTransactionThatCommitsAfterTheSettleTimeIsWaitedFor() {
        settings.put("scopehaven.effectTimeout", "10s");
        shop.whenOthersRefund(call -> {
            shop.later(300, beginRefund(call)::commit);
            call.reply(403);
        });

        checkRefund(milo).assertRow("milo", "fail", "forbidden-effect");
    }

    @Test
    void aControlsOnceIsNotSettledWhileSomethingIsInFlight() {
        shop.onRefund(
                call -> {
                    shop.refund(call);
                    beginRefund(call);
                    call.reply(201);
                },
                call -> call.reply(403));

        check(scope -> anaMayRefund(scope).withNoForbiddenCase()).assertRow("ana", "inconclusive", "window-unsettled");
    }

    @Test
    void aHalfReceivedCallLeavesTheRowInconclusive() {
        shop.whenOthersRefund(call -> {
            String head = "POST /pay HTTP/1.1\r\nContent-Length: 50\r\nExpect: 100-continue\r\n\r\n";
            call.reply(sendToPayments(head).getInputStream().read() < 0 ? 500 : 403);
        });

        checkRefund(milo).assertRow("milo", "inconclusive", "window-unsettled").assertMessage("a half-received call");
    }

    @Test
    void somethingUnreadableMakesTheWindowPartial() {
        shop.whenOthersRefund(call -> {
            sendToPayments("not HTTP\r\n\r\n").getInputStream().transferTo(OutputStream.nullOutputStream());
            call.reply(403);
        });

        checkRefund(milo).assertRow("milo", "inconclusive", "window-partial");
    }

    @Test
    void anOverflowMakesTheWindowPartial() {
        shop.whenOthersRefund(call -> {
            shop.sql(
                    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i <= 10000)"
                            + " INSERT INTO refunds (order_id, amount) SELECT ?, 0 FROM n",
                    call.id());
            call.reply(403);
        });

        check(scope -> {
                    Ref order = Shop.givenOrder(scope);
                    scope.action(Shop.refundOf(order))
                            .causes(shop.refundRow(order).where("amount", 20))
                            .tolerating(shop.refundRow(order).where("amount", 0))
                            .allowedFor(ana)
                            .forbiddenFor(milo);
                })
                .assertRow("milo", "inconclusive", "window-partial");
    }

    @Test
    void anObserverThatStopsMakesTheRowAnError() {
        shop.whenOthersRefund(call -> {
            shop.payments.close();
            call.reply(403);
        });

        Run run = checkRefund(milo).assertRow("milo", "error", "observer-failed");
        assertThat(run.message()).contains("has stopped listening");
    }

    @Test
    void aViolationStaysAFailWhenAnotherObserverStops() {
        shop.whenOthersRefund(call -> {
            shop.writeRefund(call.id(), 20, call.user());
            shop.payments.close();
            call.reply(403);
        });

        assertThat(checkRefund(milo).row("milo").get("status").asText()).isEqualTo("fail");
    }
}
