package dev.evenstep.room;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.input.InputLog;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.time.Nanos;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a state to start from for each member that needs one, and fetches the states that explain a desync. */
final class SnapshotCoordinator {
    // A match this young is quicker to simulate from its start than to fetch, and a transfer this young can be joined.
    private static final int YOUNG_SECONDS = 5;
    private static final int MAX_FAILURES = 5;
    private static final long PAUSE = 500 * Nanos.MILLI;

    /** What becomes of a member that was waiting. */
    interface Listener {
        /** It has the state of that tick and digest; an empty digest means the match's start. */
        void load(MatchParticipant participant, int tick, Bytes digest);

        void unrecoverable(MatchParticipant participant);
    }

    private final GameInfo game;
    private final List<MatchParticipant> participants;
    private final InputLog log;
    private final InputArchive archive;
    private final @Nullable ServerSimulation serverSimulation;
    private final Listener listener;
    private final List<MatchParticipant> waiting = new ArrayList<>();
    private final List<SnapshotTransfer> transfers = new ArrayList<>();
    private final SpectatorDelay spectatorDelay;

    /** Snapshots that are complete, and wait until delayed spectators may have them. They hold up no other transfer. */
    private final List<SnapshotTransfer> withheld = new ArrayList<>();

    private boolean comparing;
    private int failures;
    private long nextAt;

    SnapshotCoordinator(
            InputChannel.MatchContext matchContext,
            List<MatchParticipant> participants,
            @Nullable ServerSimulation serverSimulation,
            Listener listener) {
        game = matchContext.game();
        log = matchContext.sequencer().log();
        archive = matchContext.archive();
        spectatorDelay = matchContext.spectatorDelay();
        this.participants = participants;
        this.serverSimulation = serverSimulation;
        this.listener = listener;
    }

    void need(MatchParticipant participant) {
        forget(participant);
        waiting.add(participant);
    }

    void forget(MatchParticipant participant) {
        waiting.remove(participant);
        transfers.forEach(transfer -> transfer.forget(participant));
        withheld.forEach(transfer -> transfer.forget(participant));
    }

    /** The memory that the snapshots on their way take, or will once they have come. */
    long bytes() {
        return bytes(transfers) + bytes(withheld);
    }

    private static long bytes(List<SnapshotTransfer> some) {
        return some.isEmpty()
                ? 0
                : some.stream().mapToLong(SnapshotTransfer::bytes).sum();
    }

    /**
     * Frees the memory of snapshots, and returns false if it has none. Spectators go without theirs first. Only if there are no
     * such is a player's dropped, which is nobody's failure and is tried again.
     */
    boolean shed() {
        List<SnapshotTransfer> forSpectators = Stream.concat(withheld.stream(), transfers.stream())
                .filter(transfer -> !transfer.servesAPlayer())
                .toList();
        List<SnapshotTransfer> dropped = forSpectators.isEmpty() ? List.copyOf(transfers) : forSpectators;
        withheld.removeAll(dropped);
        transfers.removeAll(dropped);
        forSpectators.stream()
                .flatMap(transfer -> transfer.recipients().stream())
                .toList()
                .forEach(listener::unrecoverable);
        return !dropped.isEmpty();
    }

    /** Gives each side of a desync a state of the other's to compare with its own. */
    void compare(List<MatchParticipant> side, List<MatchParticipant> rest) {
        comparing = true;
        transfers.clear();
        int tick = archive.flush();
        for (List<MatchParticipant> givers : List.of(side, rest)) {
            List<MatchParticipant> takers = givers == side ? rest : side;
            takers.forEach(taker -> taker.capture = tick);
            if (game.sharesState() && !givers.isEmpty()) {
                var transfer = new SnapshotTransfer(tick, givers.get(0), null);
                takers.forEach(transfer::add);
                transfers.add(transfer);
            }
        }
    }

    boolean isIdle() {
        return transfers.isEmpty();
    }

    void receive(MatchParticipant from, Message message) throws MalformedException {
        for (SnapshotTransfer transfer : transfers) {
            transfer.receive(from, message);
        }
    }

    /** Returns when to call it again. */
    long advance(long now) {
        if (waiting.isEmpty() && transfers.isEmpty() && withheld.isEmpty()) {
            return Nanos.NEVER;
        }
        if (!comparing) {
            List.copyOf(waiting).forEach(participant -> serve(participant, now));
        }
        for (SnapshotTransfer transfer : List.copyOf(withheld)) {
            advance(transfer, now);
        }
        withheld.removeIf(SnapshotTransfer::isDone);
        for (SnapshotTransfer transfer : List.copyOf(transfers)) {
            advance(transfer, now);
            boolean onlyWithheld = !transfer.isDone()
                    && transfer.isSound()
                    && transfer.recipients().stream()
                            .allMatch(participant -> spectatorDelay.withholds(participant.member, transfer.tick, now));
            if (onlyWithheld) {
                waiting.removeAll(transfer.recipients());
                withheld.add(transfer);
            }
            if (transfer.isDone() || onlyWithheld) {
                transfers.remove(transfer);
                failures = transfer.hasFailed() ? failures + 1 : 0;
                nextAt = now + PAUSE;
            }
        }
        if (transfers.isEmpty()) {
            participants.forEach(participant -> participant.capture = -1);
        }
        return now + ChunkedTransfer.PACE / 4;
    }

    private void advance(SnapshotTransfer transfer, long now) {
        transfer.advance(now, spectatorDelay, (participant, digest) -> {
            if (!comparing) {
                load(participant, transfer.tick, digest);
            }
        });
    }

    private void serve(MatchParticipant participant, long now) {
        int young = YOUNG_SECONDS * game.tickRate();
        boolean delayed = spectatorDelay.appliesTo(participant.member);
        int newestTick = delayed ? spectatorDelay.releasedTick(now) : log.end();
        SnapshotTransfer held = withheld.isEmpty() ? null : withheld.get(withheld.size() - 1);
        if (delayed && held != null && newestTick - held.tick < young) {
            forget(participant);
            held.add(participant);
            return;
        }
        if (!transfers.isEmpty()) {
            // A repair needs a state that it has itself captured, for its report.
            SnapshotTransfer transfer = transfers.get(0);
            if (!participant.inRepair && log.end() - transfer.tick < young) {
                transfer.add(participant);
            }
            if (participant.seats == 0 || transfer.servesAPlayer()) {
                return;
            }
            // A player never queues behind spectators. They start again with its snapshot.
            transfers.clear();
            nextAt = now;
        }

        boolean trusted = (serverSimulation != null && serverSimulation.hasState()) || aPlayerHasState();
        boolean fetchable = game.sharesState()
                && failures < MAX_FAILURES
                && (trusted || participants.stream().anyMatch(this::hasState));
        if (archive.start() == 0 && (!fetchable || !trusted || (!participant.inRepair && newestTick < young))) {
            load(participant, 0, Bytes.EMPTY);
        } else if (!fetchable) {
            waiting.remove(participant);
            listener.unrecoverable(participant);
        } else if (now >= nextAt) {
            nextAt = now + PAUSE;
            int tick = archive.flush();
            List<MatchParticipant> donors = donors();
            // After a failure the next pair is tried, in case one of the last was to blame.
            Collections.rotate(donors, -failures);
            Optional.ofNullable(serverSimulation)
                    .flatMap(ServerSimulation::snapshot)
                    .map(SnapshotTransfer::new)
                    .or(() -> donors.stream()
                            .findFirst()
                            .map(donor -> new SnapshotTransfer(tick, donor, donors.size() > 1 ? donors.get(1) : null)))
                    .ifPresent(transfers::add);
            if (transfers.isEmpty() && archive.start() == 0 && !participant.inRepair) {
                load(participant, 0, Bytes.EMPTY);
            }
            for (SnapshotTransfer transfer : transfers) {
                for (MatchParticipant recipient : waiting) {
                    recipient.capture = recipient.inRepair ? tick : -1;
                    transfer.add(recipient);
                }
            }
        }
        failures = waiting.isEmpty() ? 0 : failures;
    }

    private boolean hasState(MatchParticipant participant) {
        return participant.channel != null && !participant.inRepair && !waiting.contains(participant);
    }

    private boolean aPlayerHasState() {
        return participants.stream().anyMatch(participant -> participant.seats != 0 && hasState(participant));
    }

    /** The nearest first. Spectators are trusted only when no player has a state at all. */
    private List<MatchParticipant> donors() {
        boolean players = aPlayerHasState();
        return participants.stream()
                .filter(participant -> hasState(participant)
                        && (participant.seats != 0) == players
                        && participant.member.online
                        && !participant.hasStopped()
                        && requireNonNull(participant.channel).lag() <= log.reach() / 2)
                .sorted(Comparator.comparingDouble(MatchParticipant::oneWayNanos))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private void load(MatchParticipant participant, int tick, Bytes digest) {
        waiting.remove(participant);
        listener.load(participant, tick, digest);
    }
}
