package dev.evenstep.rollback.join;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.input.InputArchive;
import dev.evenstep.input.InputLog;
import dev.evenstep.match.MatchContext;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.RoomInputHeader;
import dev.evenstep.rollback.InputSyncParticipant;
import dev.evenstep.rollback.ServerSimulation;
import dev.evenstep.state.Snapshot;
import dev.evenstep.time.Nanos;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds a state to start from for each member that needs one, and fetches the states that explain a desync. */
public final class SnapshotCoordinator {
    // A match this young is quicker to simulate from its start than to fetch, and a transfer this young can be joined.
    private static final int YOUNG_SECONDS = 5;
    private static final int MAX_FAILURES = 5;
    private static final long PAUSE = 500 * Nanos.MILLI;

    /** What becomes of a member that was waiting. */
    public interface Listener {
        /** It has the state of that tick and digest; an empty digest means the match's start. */
        void onSnapshotDelivered(InputSyncParticipant participant, int tick, Bytes digest);

        void onNoSnapshot(InputSyncParticipant participant);
    }

    private final MatchContext context;
    private final GameInfo game;
    private final List<InputSyncParticipant> participants;
    private final InputLog log;
    private final InputArchive archive;
    private final ServerSimulation serverSimulation;
    private final Listener listener;
    private final List<InputSyncParticipant> waiting = new ArrayList<>();
    private final List<SnapshotTransfer> transfers = new ArrayList<>();

    /** Snapshots that are complete, and wait until delayed spectators may have them. They hold up no other transfer. */
    private final List<SnapshotTransfer> withheld = new ArrayList<>();

    private boolean comparing;
    private int failures;
    private long nextAt;

    public SnapshotCoordinator(
            MatchContext context,
            InputArchive archive,
            List<InputSyncParticipant> participants,
            ServerSimulation serverSimulation,
            Listener listener) {
        game = context.game();
        log = context.log();
        this.context = context;
        this.archive = archive;
        this.participants = participants;
        this.serverSimulation = serverSimulation;
        this.listener = listener;
    }

    public void need(InputSyncParticipant participant) {
        forget(participant);
        waiting.add(participant);
    }

    public void forget(InputSyncParticipant participant) {
        waiting.remove(participant);
        transfers.forEach(transfer -> transfer.forget(participant));
        withheld.forEach(transfer -> transfer.forget(participant));
    }

    /** The memory that the snapshots on their way take, or will once they have come. */
    public long bytes() {
        if (transfers.isEmpty() && withheld.isEmpty()) {
            return 0;
        }
        Stream<SnapshotTransfer> all = Stream.concat(transfers.stream(), withheld.stream());
        return all.mapToLong(SnapshotTransfer::bytes).sum();
    }

    /**
     * Frees the memory of snapshots, and returns false if it has none. Spectators go without theirs first. Only if there are no
     * such is a player's dropped, which is nobody's failure and is tried again.
     */
    public boolean dropSome() {
        var forSpectators = new ArrayList<>(withheld);
        forSpectators.addAll(transfers);
        forSpectators.removeIf(SnapshotTransfer::servesAPlayer);
        List<SnapshotTransfer> dropped = forSpectators.isEmpty() ? List.copyOf(transfers) : forSpectators;
        withheld.removeAll(dropped);
        transfers.removeAll(dropped);
        forSpectators.forEach(transfer -> List.copyOf(transfer.recipients()).forEach(listener::onNoSnapshot));
        return !dropped.isEmpty();
    }

    /** Gives each side of a desync a state of the other's to compare with its own. */
    public void compare(List<InputSyncParticipant> side, List<InputSyncParticipant> rest) {
        comparing = true;
        transfers.clear();
        int tick = archive.flush();
        for (List<InputSyncParticipant> givers : List.of(side, rest)) {
            List<InputSyncParticipant> takers = givers == side ? rest : side;
            takers.forEach(taker -> taker.setCaptureTick(tick));
            if (game.sharesState() && !givers.isEmpty()) {
                var transfer = new SnapshotTransfer(tick, givers.get(0), null);
                takers.forEach(transfer::add);
                transfers.add(transfer);
            }
        }
    }

    /** The tick of the oldest snapshot that is on its way, whose recipients will need the rows from there. */
    public int oldestTick() {
        return transfers.isEmpty() ? Integer.MAX_VALUE : transfers.get(0).tick();
    }

    public boolean isIdle() {
        return transfers.isEmpty();
    }

    public void receive(InputSyncParticipant from, Message message) throws MalformedException {
        for (SnapshotTransfer transfer : transfers) {
            transfer.receive(from, message);
        }
    }

    /** Returns when to call it again. */
    public long advance(long now) {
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
            Predicate<InputSyncParticipant> mustWait = each -> context.withholds(each.member(), transfer.tick(), now);
            boolean isReady = !transfer.isDone() && transfer.isVerified();
            boolean onlyWithheld = isReady && transfer.recipients().stream().allMatch(mustWait);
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
            participants.forEach(participant -> participant.setCaptureTick(RoomInputHeader.ABSENT));
        }
        return now + SnapshotPacer.POLL_INTERVAL;
    }

    private void advance(SnapshotTransfer transfer, long now) {
        transfer.advance(now, context, (participant, digest) -> {
            if (!comparing) {
                load(participant, transfer.tick(), digest);
            }
        });
    }

    private void serve(InputSyncParticipant participant, long now) {
        int young = YOUNG_SECONDS * game.tickRate();
        boolean delayed = context.isDelayed(participant.member());
        int newestTick = delayed ? context.releasedTick(now) : log.end();
        SnapshotTransfer held = withheld.isEmpty() ? null : withheld.get(withheld.size() - 1);
        if (delayed && held != null && newestTick - held.tick() < young) {
            forget(participant);
            held.add(participant);
            return;
        }
        if (!transfers.isEmpty()) {
            // A repair needs a state that it has itself captured, for its report.
            SnapshotTransfer transfer = transfers.get(0);
            if (!participant.isDesynced() && log.end() - transfer.tick() < young) {
                transfer.add(participant);
            }
            if (!participant.isPlayer() || transfer.servesAPlayer()) {
                return;
            }
            // A player never queues behind spectators. They start again with its snapshot.
            transfers.clear();
            nextAt = now;
        }

        boolean trusted = serverSimulation.hasState() || aPlayerHasState();
        boolean anyHasState = trusted || participants.stream().anyMatch(this::hasState);
        boolean fetchable = game.sharesState() && failures < MAX_FAILURES && anyHasState;
        if (archive.start() == 0 && (!fetchable || !trusted || (!participant.isDesynced() && newestTick < young))) {
            load(participant, 0, Bytes.EMPTY);
        } else if (!fetchable) {
            waiting.remove(participant);
            listener.onNoSnapshot(participant);
        } else if (now >= nextAt) {
            nextAt = now + PAUSE;
            if (!startTransfer() && archive.start() == 0 && !participant.isDesynced()) {
                load(participant, 0, Bytes.EMPTY);
            }
        }
        if (waiting.isEmpty()) {
            failures = 0;
        }
    }

    /** Starts a transfer to all who are waiting, from the room's own simulation or else from a member. Returns false if nobody can give one. */
    private boolean startTransfer() {
        int tick = archive.flush();
        List<InputSyncParticipant> donors = donors();
        // After a failure the next pair is tried, in case one of the last was to blame.
        Collections.rotate(donors, -failures);
        Optional<Snapshot> own = serverSimulation.snapshot();
        if (own.isEmpty() && donors.isEmpty()) {
            return false;
        }
        SnapshotTransfer transfer = own.isPresent()
                ? new SnapshotTransfer(own.get())
                : new SnapshotTransfer(tick, donors.get(0), donors.size() > 1 ? donors.get(1) : null);
        if (failures >= Math.min(donors.size(), MAX_FAILURES) - 1) {
            transfer.makeLastResort();
        }
        transfers.add(transfer);
        for (InputSyncParticipant recipient : waiting) {
            recipient.setCaptureTick(recipient.isDesynced() ? tick : RoomInputHeader.ABSENT);
            transfer.add(recipient);
        }
        return true;
    }

    private boolean hasState(InputSyncParticipant participant) {
        return participant.channel() != null && !participant.isDesynced() && !waiting.contains(participant);
    }

    private boolean aPlayerHasState() {
        return participants.stream().anyMatch(participant -> participant.isPlayer() && hasState(participant));
    }

    /** The nearest first. Spectators are trusted only when no player has a state at all. */
    private List<InputSyncParticipant> donors() {
        boolean players = aPlayerHasState();
        var donors = new ArrayList<>(participants);
        donors.removeIf(each -> !hasState(each) || each.isPlayer() != players || each.hasStopped());
        donors.removeIf(each ->
                !each.member().isOnline() || !requireNonNull(each.channel()).isCaughtUp());
        donors.sort(Comparator.comparingDouble(each -> each.member().oneWayNanos()));
        return donors;
    }

    private void load(InputSyncParticipant participant, int tick, Bytes digest) {
        waiting.remove(participant);
        listener.onSnapshotDelivered(participant, tick, digest);
    }
}
