package dev.scopehaven.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.impl.io.SocketHolder;

/** A connection that knows whether its input has ended, which HttpCore's parser takes for the end of the headers. */
final class ClientConnection extends DefaultBHttpClientConnection {
    private boolean ended;

    ClientConnection(Http1Config limits) {
        super(limits, null, UTF_8.newEncoder());
    }

    void open(Socket socket) throws IOException {
        bind(new SocketHolder(socket) {
            @Override
            protected InputStream getInputStream(Socket bound) throws IOException {
                return new FilterInputStream(bound.getInputStream()) {
                    @Override
                    public int read(byte[] buffer, int offset, int length) throws IOException {
                        int read = super.read(buffer, offset, length);
                        ended |= read < 0;
                        return read;
                    }
                };
            }
        });
    }

    boolean hasEnded() {
        return ended;
    }
}
