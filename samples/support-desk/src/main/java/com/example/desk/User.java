package com.example.desk;

import io.javalin.http.ForbiddenResponse;

/** Someone who has signed in. */
record User(String name, String tenant, String role) {

    boolean isAdmin() {
        return role.equals("admin");
    }

    void requireAdmin() {
        if (!isAdmin()) {
            throw new ForbiddenResponse("Only admins may do this.");
        }
    }
}
