package com.example.desk;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;

/** The JSON body of a request. Every field has a default. */
record Input(JsonNode fields) {

    private static final ObjectMapper JSON = new ObjectMapper();

    static Input of(Context context) {
        try {
            return new Input(JSON.readTree(context.body()));
        } catch (JsonProcessingException e) {
            throw new BadRequestResponse("The body is not JSON.");
        }
    }

    String text(String name, String fallback) {
        return fields.path(name).asText(fallback);
    }

    long number(String name, long fallback) {
        return fields.path(name).asLong(fallback);
    }

    boolean flag(String name) {
        return fields.path(name).asBoolean();
    }
}
