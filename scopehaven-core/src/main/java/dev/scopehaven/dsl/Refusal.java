package dev.scopehaven.dsl;

import static java.util.Objects.requireNonNull;

import dev.scopehaven.internal.plan.RefusalSpec;
import dev.scopehaven.internal.support.CheckReturnValue;
import dev.scopehaven.internal.support.Immutable;
import dev.scopehaven.internal.support.Json;
import dev.scopehaven.internal.support.JsonQuery;
import java.util.List;

/**
 * An answer that counts as a refusal, besides 403, 404, and 401 for an anonymous or revoked actor. Refusals are
 * immutable.
 *
 * <p>An allowed case that gets such an answer fails.
 *
 * <pre>{@code
 * Refusal.status(422).withJson("$.error", "over_limit")
 * Refusal.status(200).withJson("$", List.of())
 * }</pre>
 */
@CheckReturnValue
public final class Refusal {

    final RefusalSpec spec;

    private Refusal(RefusalSpec spec) {
        this.spec = spec;
    }

    /** Returns the refusal that any whole reply with this status is. */
    public static Refusal status(int status) {
        return new Refusal(new RefusalSpec(Inputs.status(status), null, List.of()));
    }

    /** Returns the refusal that a {@link Step#call Java call} makes by throwing this type. Its body is the message. */
    public static Refusal thrown(Class<? extends Throwable> type) {
        return new Refusal(new RefusalSpec(0, requireNonNull(type, "type"), List.of()));
    }

    /** Returns this refusal, only where the body holds this text. */
    public Refusal withBodyContaining(String text) {
        return with(new RefusalSpec.BodyText(Inputs.text(text, "text")));
    }

    /** Returns this refusal, only where the body has this value at this JSON path. */
    public Refusal withJson(String jsonPath, Object value) {
        return with(new RefusalSpec.JsonAt(
                new JsonQuery(jsonPath), Json.MAPPER.valueToTree(requireNonNull(value, "value"))));
    }

    /** Returns this refusal, only where a header holds this text. */
    public Refusal withHeaderContaining(String name, String text) {
        return with(new RefusalSpec.HeaderText(Inputs.token(name, "header name"), Inputs.text(text, "text")));
    }

    private Refusal with(RefusalSpec.Part part) {
        return new Refusal(new RefusalSpec(spec.status(), spec.thrown(), Immutable.append(spec.parts(), part)));
    }

    @Override
    public String toString() {
        return spec.toString();
    }
}
