package dev.scopehaven.internal.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.scopehaven.internal.evidence.Answer;
import dev.scopehaven.internal.http.Header;
import dev.scopehaven.internal.http.WireReply;
import dev.scopehaven.internal.http.WireRequest;
import dev.scopehaven.internal.plan.Operation;
import dev.scopehaven.internal.plan.RefusalSpec;
import dev.scopehaven.internal.support.Json;
import dev.scopehaven.internal.support.JsonQuery;
import dev.scopehaven.internal.support.Problem;
import dev.scopehaven.internal.support.Sensitive;
import dev.scopehaven.internal.verdict.Match;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a step got back, in full. Only its {@link Answer} is stored.
 *
 * @param request what was sent, or null for a step that is not a request
 * @param fatal why the run cannot go on, or null if it can
 */
record Reply(
        Answer.Outcome outcome,
        int status,
        List<Header> headers,
        String body,
        @Nullable WireRequest request,
        @Nullable Throwable thrown,
        @Nullable String defect,
        @Nullable Problem fatal) {

    private static final int EXCERPT = 160;

    static Reply of(WireRequest request, WireReply reply) {
        return new Reply(
                reply.defect() == null ? Answer.Outcome.REPLIED : Answer.Outcome.CUT_OFF,
                reply.status(),
                reply.headers(),
                reply.body(),
                request,
                null,
                reply.defect(),
                reply.fatal() ? new Problem(Problem.Kind.TARGET, request + ": " + reply.defect() + ".") : null);
    }

    static Reply returned(String json) {
        return new Reply(Answer.Outcome.RETURNED, 0, List.of(), json, null, null, null, null);
    }

    static Reply threw(Throwable thrown) {
        return new Reply(Answer.Outcome.THREW, 0, List.of(), thrown.toString(), null, thrown, null, null);
    }

    Answer answer(Operation operation, List<RefusalSpec> refusals, Redactor redactor) {
        boolean expected =
                operation instanceof Operation.Http http && http.expected().contains(status);
        String shape = refusals.stream()
                .filter(this::has)
                .map(RefusalSpec::toString)
                .findFirst()
                .orElse(null);
        Answer bare = new Answer(outcome, status, expected, shape, "");
        if (bare.succeeded()) {
            return bare;
        }
        String said =
                defect != null ? defect : status / 100 == 3 ? "to " + String.join(", ", header("Location")) : body;
        return new Answer(outcome, status, expected, shape, excerpt(said, redactor));
    }

    List<String> header(String name) {
        return headers.stream()
                .filter(header -> header.is(name))
                .map(Header::value)
                .toList();
    }

    List<JsonNode> find(JsonQuery path) {
        Optional<JsonNode> document = Json.tryParse(body);
        if (document.isEmpty() && path.path().equals("$") && !body.isBlank()) {
            return List.of(TextNode.valueOf(body.strip()));
        }
        return document.map(path::find).orElse(List.of());
    }

    private boolean has(RefusalSpec refusal) {
        Class<? extends Throwable> type = refusal.thrown();
        boolean sameEnd = type != null
                ? type.isInstance(thrown)
                : outcome == Answer.Outcome.REPLIED && status == refusal.status();
        return sameEnd && refusal.parts().stream().allMatch(this::shows);
    }

    private boolean shows(RefusalSpec.Part part) {
        if (part instanceof RefusalSpec.BodyText wanted) {
            return body.contains(wanted.text());
        }
        if (part instanceof RefusalSpec.HeaderText wanted) {
            return header(wanted.name()).stream().anyMatch(value -> value.contains(wanted.text()));
        }
        RefusalSpec.JsonAt wanted = (RefusalSpec.JsonAt) part;
        return find(wanted.path()).stream().anyMatch(found -> Match.same(Json.text(found), Json.text(wanted.value())));
    }

    /** Redacts first, since half a secret would not be recognized. */
    private static String excerpt(String text, Redactor redactor) {
        String start = Sensitive.scrub(redactor.redact(text.substring(0, Math.min(text.length(), 64 * 1024))))
                .replaceAll("\\s+", " ")
                .strip();
        return start.codePointCount(0, start.length()) <= EXCERPT
                ? start
                : start.substring(0, start.offsetByCodePoints(0, EXCERPT)) + "...";
    }
}
