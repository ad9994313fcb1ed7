package dev.scopehaven.internal.run;

import dev.scopehaven.internal.evidence.Window;
import dev.scopehaven.internal.plan.Check;
import dev.scopehaven.internal.plan.Difference;
import dev.scopehaven.internal.plan.Experiment;
import dev.scopehaven.internal.support.Problem;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Plays cases without their action, to show whether the set-up is what causes an effect. */
final class Blanks {

    private static final Duration MARGIN = Duration.ofMillis(50);

    /** Why a case calls for a blank, from least to most. */
    enum Suspicion {
        NONE,
        /** A required effect came after the reply, so the actor may be credited with the set-up's. */
        LAG,
        /** The actor is about to be blamed. */
        VIOLATION
    }

    private final Rig rig;
    private final CasePlayer.Company company;

    Blanks(Rig rig, CasePlayer.Company company) {
        this.rig = rig;
        this.company = company;
    }

    /** Plays one blank for all suspect cases whose set-up and effects are the same. */
    List<Window> playFor(List<CaseLog> logs) {
        Check check = rig.check();
        Duration atLeast = MARGIN.plusMillis(
                logs.stream().mapToLong(CaseLog::lastEventMs).max().orElse(0));
        Set<Object> played = new HashSet<>();
        List<Window> blanks = new ArrayList<>();
        for (int index = 0; index < logs.size(); index++) {
            Experiment.Row row = check.rows().get(index);
            CaseLog log = logs.get(index);
            Suspicion suspicion = log.takeSuspicion();
            boolean sharedToo =
                    suspicion == Suspicion.VIOLATION && !check.once().isEmpty();
            boolean hasSetUp = sharedToo
                    || !check.givens().isEmpty()
                    || !row.difference().steps().isEmpty();
            boolean ownInput = row.difference() instanceof Difference.With with
                    && rig.layout().setUpUses(with.input());
            Object setUp = List.of(
                    sharedToo,
                    row.difference().steps(),
                    ownInput ? row.difference() : "",
                    row.spec().effects());
            if (suspicion != Suspicion.NONE && hasSetUp && played.add(setUp)) {
                Optional<Bindings> afresh = sharedToo ? setUpSharedAgain() : Optional.empty();
                try {
                    blanks.add(
                            new CasePlayer(rig, company, afresh.orElse(company.shared()), row, log).playBlank(atLeast));
                } catch (Problem problem) {
                    log.broke(problem);
                }
                afresh.ifPresent(bindings -> company.chores().cleanUpShared(bindings, !log.interrupted(), log::broke));
            }
        }
        return blanks;
    }

    /** Set-up that is meant to run once may not work twice. The blank then does without it. */
    private Optional<Bindings> setUpSharedAgain() {
        Bindings afresh = new Bindings(rig.secrets());
        try {
            company.chores().setUpShared(afresh);
            return Optional.of(afresh);
        } catch (Problem problem) {
            if (problem.kind() != Problem.Kind.SET_UP) {
                throw problem;
            }
            return Optional.empty();
        }
    }
}
