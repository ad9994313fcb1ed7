package dev.scopehaven.junit.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.scopehaven.internal.support.Json;
import java.io.IOException;

/** A request to the {@link Shop}, as its handlers see it. */
public record Call(HttpExchange exchange, String user, String body) {

    /** Returns the second segment of the path, which is where the shop's routes have their id. */
    public String id() {
        return exchange.getRequestURI().getPath().split("/", -1)[2];
    }

    public String field(String name) {
        return Json.tryParse(body).map(json -> json.path(name).asText()).orElse("");
    }

    public boolean isBy(String name) {
        return name.equals(user);
    }

    public void reply(int status) throws IOException {
        reply(status, "");
    }

    public void reply(int status, Object content) throws IOException {
        byte[] bytes = (content instanceof String text ? text : Json.write(content)).getBytes(UTF_8);
        exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
        exchange.getResponseBody().write(bytes);
    }

    public Call header(String name, String value) {
        exchange.getResponseHeaders().add(name, value);
        return this;
    }

    /** Promises more than it sends, and hangs up. */
    public void replyInPart(int status, String start) throws IOException {
        exchange.sendResponseHeaders(status, start.length() + 100);
        exchange.getResponseBody().write(start.getBytes(UTF_8));
        exchange.getResponseBody().flush();
        throw new IOException("hanging up");
    }

    @Override
    public String toString() {
        return exchange.getRequestMethod() + " " + exchange.getRequestURI() + " by " + user;
    }
}
