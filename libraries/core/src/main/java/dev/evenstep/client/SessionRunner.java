package dev.evenstep.client;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Ending;
import dev.evenstep.Game;
import dev.evenstep.GameWithResult;
import dev.evenstep.Mode;
import dev.evenstep.Netplay;
import dev.evenstep.Setup;
import dev.evenstep.Stats;
import dev.evenstep.match.ClientContext;
import dev.evenstep.match.MatchSession;
import dev.evenstep.match.ReportWriter;
import dev.evenstep.match.ResultCollector;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Begin;
import dev.evenstep.protocol.Message.ContinueMatch;
import dev.evenstep.protocol.Message.Hash;
import dev.evenstep.protocol.Message.LoadSnapshot;
import dev.evenstep.protocol.Message.ResultClaim;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.protocol.RecoveryReport;
import dev.evenstep.protocol.RecoveryReport.MatchProgress;
import dev.evenstep.replication.ReplicatedSession;
import dev.evenstep.rollback.InputSyncSession;
import dev.evenstep.state.GameException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes a member through its matches, one after another. It is where a {@link GameException} ends one. */
final class SessionRunner<G extends Game> {
    private final ClientContext<G> context;

    /** The current or latest match. */
    private @Nullable MatchSession<G> session;

    private @Nullable Ending ending;
    private @Nullable Stats finalStats;
    private Stats.Traffic trafficAtStart = Stats.Traffic.NONE;

    /** See {@link Netplay#loading}. */
    private boolean loading;

    /** The number of the latest run that the room has given this member. */
    private int run;

    private int matchId;

    /** What it has said of the latest match's result. */
    private Optional<ResultClaim> claim = Optional.empty();

    SessionRunner(ClientContext<G> context) {
        this.context = context;
    }

    @Nullable
    MatchSession<G> latest() {
        return session;
    }

    /** Null between matches. */
    @Nullable
    MatchSession<G> running() {
        return ending == null ? session : null;
    }

    /** Whether the room has ended the match, and this member is playing out what is left of it. */
    boolean isPlayingOut() {
        MatchSession<G> running = running();
        return running != null && running.ended() != null;
    }

    void setLoading(boolean loading) {
        this.loading = loading;
    }

    /** Call it once in each frame, after any match has begun. */
    void reportLoading() {
        MatchSession<G> running = running();
        if (running != null) {
            running.reportLoading(loading);
        }
    }

    Optional<Ending> ending() {
        return Optional.ofNullable(ending);
    }

    Stats stats() {
        if (finalStats != null || session == null) {
            return Objects.requireNonNullElse(finalStats, Stats.NONE);
        }
        return session.stats(context.connection().traffic().since(trafficAtStart));
    }

    void begin(Begin begin, Setup setup, List<Integer> seats, boolean simulates) throws MalformedException {
        run = begin.run();
        matchId = Begin.id(begin.originMicros());
        claim = Optional.empty();
        ending = null;
        finalStats = null;
        session = null;
        trafficAtStart = context.connection().traffic();
        try {
            session = setup.rules().mode().hasViews()
                    ? new ReplicatedSession<>(context, begin, setup, seats)
                    : new InputSyncSession<>(context, begin, setup, seats);
            session.simulate(simulates);
        } catch (GameException e) {
            onGameFailed(e, new ReportWriter(context, setup)::reportFailedStart);
        }
    }

    void receive(Message message) throws MalformedException {
        MatchSession<G> running = running();
        if (message instanceof LoadSnapshot load) {
            run = load.run();
        } else if (message instanceof ContinueMatch next) {
            run = next.run();
        }
        if (running != null) {
            try {
                running.receive(message);
            } catch (GameException e) {
                onGameFailed(e, running::fail);
            }
        } else if (message instanceof LoadSnapshot && ending != null && ending.reason() == Ending.Reason.GAME_ERROR) {
            // The room ignored the first report, which was of an earlier run than this.
            tellRoomOfFailure();
        }
    }

    /** Tells a room that has been recovered, and has that {@code epoch}, how far this member has come. */
    void report(int epoch, int lobbyVersion) {
        Optional<MatchProgress> progress = Optional.ofNullable(running()).map(MatchSession::suspend);
        var report = new RecoveryReport(lobbyVersion, progress, ending().map(how -> matchId));
        ChunkedTransfer.send(
                context.connection().stream(), TransferKind.REPORT, epoch, RecoveryReport.CODEC.encode(report));
        claim.ifPresent(context.connection().stream()::send);
    }

    /** Runs one frame of any running match. */
    void update(long now) throws MalformedException {
        MatchSession<G> running = running();
        if (running != null && !running.hasStarted() && running.phase() == Netplay.Phase.COUNTDOWN) {
            trafficAtStart = context.connection().traffic();
        }
        try {
            if ((running == null || !running.update(now))
                    && context.connection().isLinked()) {
                context.connection().link().idle(now);
            }
            Optional<Ending> how = running == null ? Optional.empty() : running.pollEnding();
            if (how.isPresent()) {
                onEnded(how.get());
            }
        } catch (GameException e) {
            onGameFailed(e, requireNonNull(running)::fail);
        }
    }

    /** Ends any running match for this member. */
    void end(Ending.Reason reason, String message) {
        MatchSession<G> running = running();
        if (running != null) {
            try {
                onEnded(running.end(reason, message));
            } catch (GameException e) {
                onGameFailed(e, running::fail);
            }
        }
    }

    /** {@code end} is given what the game threw, and writes the report. */
    private void onGameFailed(GameException failure, Function<Throwable, Ending> end) {
        Throwable thrown = GameException.unwrap(failure);
        context.events().post(listener -> listener.gameFailed(thrown));
        tellRoomOfFailure();
        onEnded(end.apply(thrown));
    }

    private void tellRoomOfFailure() {
        context.connection().stream().send(new Hash(run, 0, 0, Optional.of(Ending.Reason.GAME_ERROR)));
    }

    /** A game that has no result claims an empty one, so that the room need not wait for it. */
    private void claimResult(MatchSession<G> ended, Ending how) {
        boolean isPlayedOut = how.reason().isNormal() || how.reason() == Ending.Reason.PLAYER_LOST;
        // An authoritative room has the whole game, where a member has only a view.
        if (isPlayedOut
                && ended.setup().rules().mode() != Mode.AUTHORITATIVE
                && !ended.seats().isEmpty()) {
            try {
                Bytes result =
                        ended.game() instanceof GameWithResult game ? ResultCollector.resultOf(game) : Bytes.EMPTY;
                claim = Optional.of(new ResultClaim(matchId, how.tick(), result));
                claim.ifPresent(context.connection().stream()::send);
            } catch (GameException e) {
                context.events().post(listener -> listener.gameFailed(GameException.unwrap(e)));
            }
        }
    }

    private void onEnded(Ending how) {
        finalStats = stats();
        if (session != null) {
            session.closeInput();
            claimResult(session, how);
        }
        ending = how;
        context.events().post(listener -> listener.ended(how));
    }
}
