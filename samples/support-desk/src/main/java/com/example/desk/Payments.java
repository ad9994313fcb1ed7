package com.example.desk;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/** The client of the payment provider. */
final class Payments {

    private static final ObjectMapper JSON = new ObjectMapper();

    private final HttpClient client = HttpClient.newHttpClient();
    private final URI refunds;

    Payments(String baseUrl) {
        this.refunds = URI.create(baseUrl + "/v1/refunds");
    }

    void pay(Payout payout) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(refunds)
                .timeout(Duration.ofSeconds(10))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(payout)))
                .build();
        int status =
                client.send(request, HttpResponse.BodyHandlers.discarding()).statusCode();
        if (status / 100 != 2) {
            throw new IOException("The payment provider answered " + status);
        }
    }
}
