package dev.evenstep.testkit.invariants;

import dev.evenstep.Effect;
import dev.evenstep.GameType;
import dev.evenstep.Setup;
import dev.evenstep.input.InputLog;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.state.GameException;
import dev.evenstep.state.PartSource;
import dev.evenstep.state.Snapshot;
import dev.evenstep.testkit.Violation;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.IntPredicate;

/** What the room confirms, match by match, and the checks that follow from it. */
public final class ConfirmedHistory implements HistoryListener {
    private static final int MATCHES_KEPT = 8;

    private final GameType<?> type;
    private final boolean mayCrash;

    /** Whether some member runs a forked game, so that a snapshot may be wrong through no fault of the engine's. */
    public boolean tainted;

    // A member may be a few matches behind the room.
    private final Deque<MatchChecks> recent = new ArrayDeque<>();

    /** {@code mayCrash} is whether the room may be recovered without its latest rows. */
    public ConfirmedHistory(GameType<?> type, boolean mayCrash) {
        this.mayCrash = mayCrash;
        this.type = type;
    }

    MatchChecks of(Setup setup) {
        return recent.stream()
                .filter(checks ->
                        checks.seed() == setup.seed() || setup.rules().mode().hasViews())
                .findFirst()
                .orElseThrow();
    }

    /** What the game's factory threw for the latest match. */
    public Optional<GameException> factoryFailure() {
        return Optional.ofNullable(recent.peekFirst())
                .flatMap(checks -> checks.reference().factoryFailure());
    }

    @Override
    public void begin(Setup setup) {
        recent.addFirst(new MatchChecks(type, setup, mayCrash));
        if (recent.size() > MATCHES_KEPT) {
            recent.removeLast();
        }
    }

    /** The room of that epoch stands behind the rows before {@code end}. */
    public void onRecovery(int epoch, int end) {
        recent.getFirst().onRecovery(epoch, end);
    }

    @Override
    public void resume(Setup setup, Snapshot start, int end) {
        recent.getFirst().voidFrom(end);
    }

    @Override
    public void row(int tick, InputLog log) {
        recent.getFirst().onRow(tick, log);
    }

    @Override
    public void hash(int tick, long hash) {
        if (type.info().isDeterministic()
                && hash != recent.getFirst().reference().state(tick)) {
            throw new Violation(
                    Violation.Invariant.SAME_AS_OFFLINE,
                    "the authority has another state than an offline run after tick " + tick);
        }
    }

    @Override
    public void shown(PartSource source) {
        recent.getFirst().views().shown(source);
    }

    @Override
    public void effect(Effect effect, IntPredicate hears) {
        recent.getFirst().views().told(effect, hears);
    }
}
