package dev.evenstep.room;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.log.Log;
import dev.evenstep.wire.Chunks;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message;
import dev.evenstep.wire.Nanos;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a state to start from for each member that needs one, and fetches the states that explain a desync. */
final class Snapshots {
    // A match this young is quicker to simulate from its start than to fetch, and a transfer this young can be joined.
    private static final int YOUNG_SECONDS = 5;
    private static final int MOST_FAILURES = 5;
    private static final long PAUSE = 500 * Nanos.MILLI;

    /** What becomes of a member that was waiting. */
    interface Outcomes {
        /** It has the state of that tick and digest; an empty digest means the match's start. */
        void load(Entrant entrant, int tick, Bytes digest);

        void hopeless(Entrant entrant);
    }

    private final GameInfo game;
    private final List<Entrant> entrants;
    private final Log log;
    private final Archive archive;
    private final @Nullable Arbiter arbiter;
    private final Outcomes outcomes;
    private final List<Entrant> waiting = new ArrayList<>();
    private final List<Transfer> transfers = new ArrayList<>();
    private final SpectatorDelay spectatorDelay;

    /** Snapshots that are complete, and wait until delayed spectators may have them. They hold up no other transfer. */
    private final List<Transfer> withheld = new ArrayList<>();

    private boolean comparing;
    private int failures;
    private long nextAt;

    Snapshots(Feed.Sources sources, List<Entrant> entrants, @Nullable Arbiter arbiter, Outcomes outcomes) {
        game = sources.game();
        log = sources.sequencer().log();
        archive = sources.archive();
        spectatorDelay = sources.spectatorDelay();
        this.entrants = entrants;
        this.arbiter = arbiter;
        this.outcomes = outcomes;
    }

    void need(Entrant entrant) {
        forget(entrant);
        waiting.add(entrant);
    }

    void forget(Entrant entrant) {
        waiting.remove(entrant);
        transfers.forEach(transfer -> transfer.forget(entrant));
        withheld.forEach(transfer -> transfer.forget(entrant));
    }

    /** The memory that the snapshots on their way take, or will once they have come. */
    long bytes() {
        return bytes(transfers) + bytes(withheld);
    }

    private static long bytes(List<Transfer> some) {
        return some.isEmpty() ? 0 : some.stream().mapToLong(Transfer::bytes).sum();
    }

    /**
     * Frees the memory of snapshots, and returns false if it has none. Spectators go without theirs first. Only if there are no
     * such is a player's dropped, which is nobody's failure and is tried again.
     */
    boolean shed() {
        List<Transfer> forSpectators = Stream.concat(withheld.stream(), transfers.stream())
                .filter(transfer -> !transfer.servesAPlayer())
                .toList();
        List<Transfer> dropped = forSpectators.isEmpty() ? List.copyOf(transfers) : forSpectators;
        withheld.removeAll(dropped);
        transfers.removeAll(dropped);
        forSpectators.stream()
                .flatMap(transfer -> transfer.recipients().stream())
                .toList()
                .forEach(outcomes::hopeless);
        return !dropped.isEmpty();
    }

    /** Gives each side of a desync a state of the other's to compare with its own. */
    void compare(List<Entrant> side, List<Entrant> rest) {
        comparing = true;
        transfers.clear();
        int tick = archive.flush();
        for (List<Entrant> givers : List.of(side, rest)) {
            List<Entrant> takers = givers == side ? rest : side;
            takers.forEach(taker -> taker.capture = tick);
            if (game.sharesState() && !givers.isEmpty()) {
                var transfer = new Transfer(tick, givers.get(0), null);
                takers.forEach(transfer::add);
                transfers.add(transfer);
            }
        }
    }

    boolean isIdle() {
        return transfers.isEmpty();
    }

    void receive(Entrant from, Message message) throws Malformed {
        for (Transfer transfer : transfers) {
            transfer.receive(from, message);
        }
    }

    /** Returns when to call it again. */
    long advance(long now) {
        if (waiting.isEmpty() && transfers.isEmpty() && withheld.isEmpty()) {
            return Nanos.NEVER;
        }
        if (!comparing) {
            List.copyOf(waiting).forEach(entrant -> serve(entrant, now));
        }
        for (Transfer transfer : List.copyOf(withheld)) {
            advance(transfer, now);
        }
        withheld.removeIf(Transfer::isDone);
        for (Transfer transfer : List.copyOf(transfers)) {
            advance(transfer, now);
            boolean onlyWithheld = !transfer.isDone()
                    && transfer.isSound()
                    && transfer.recipients().stream()
                            .allMatch(entrant -> spectatorDelay.withholds(entrant.member, transfer.tick, now));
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
            entrants.forEach(entrant -> entrant.capture = -1);
        }
        return now + Chunks.PACE / 4;
    }

    private void advance(Transfer transfer, long now) {
        transfer.advance(now, spectatorDelay, (entrant, digest) -> {
            if (!comparing) {
                load(entrant, transfer.tick, digest);
            }
        });
    }

    private void serve(Entrant entrant, long now) {
        int young = YOUNG_SECONDS * game.tickRate();
        boolean delayed = spectatorDelay.appliesTo(entrant.member);
        int newestTick = delayed ? spectatorDelay.releasedTick(now) : log.end();
        Transfer held = withheld.isEmpty() ? null : withheld.get(withheld.size() - 1);
        if (delayed && held != null && newestTick - held.tick < young) {
            forget(entrant);
            held.add(entrant);
            return;
        }
        if (!transfers.isEmpty()) {
            // A repair needs a state that it has itself captured, for its report.
            Transfer transfer = transfers.get(0);
            if (!entrant.inRepair && log.end() - transfer.tick < young) {
                transfer.add(entrant);
            }
            if (entrant.seats == 0 || transfer.servesAPlayer()) {
                return;
            }
            // A player never queues behind spectators. They start again with its snapshot.
            transfers.clear();
            nextAt = now;
        }

        boolean trusted = (arbiter != null && arbiter.hasState()) || aPlayerHasState();
        boolean fetchable = game.sharesState()
                && failures < MOST_FAILURES
                && (trusted || entrants.stream().anyMatch(this::hasState));
        if (archive.start() == 0 && (!fetchable || !trusted || (!entrant.inRepair && newestTick < young))) {
            load(entrant, 0, Bytes.EMPTY);
        } else if (!fetchable) {
            waiting.remove(entrant);
            outcomes.hopeless(entrant);
        } else if (now >= nextAt) {
            nextAt = now + PAUSE;
            int tick = archive.flush();
            List<Entrant> donors = donors();
            // After a failure the next pair is tried, in case one of the last was to blame.
            Collections.rotate(donors, -failures);
            Optional.ofNullable(arbiter)
                    .flatMap(Arbiter::snapshot)
                    .map(Transfer::new)
                    .or(() -> donors.stream()
                            .findFirst()
                            .map(donor -> new Transfer(tick, donor, donors.size() > 1 ? donors.get(1) : null)))
                    .ifPresent(transfers::add);
            if (transfers.isEmpty() && archive.start() == 0 && !entrant.inRepair) {
                load(entrant, 0, Bytes.EMPTY);
            }
            for (Transfer transfer : transfers) {
                for (Entrant recipient : waiting) {
                    recipient.capture = recipient.inRepair ? tick : -1;
                    transfer.add(recipient);
                }
            }
        }
        failures = waiting.isEmpty() ? 0 : failures;
    }

    private boolean hasState(Entrant entrant) {
        return entrant.feed != null && !entrant.inRepair && !waiting.contains(entrant);
    }

    private boolean aPlayerHasState() {
        return entrants.stream().anyMatch(entrant -> entrant.seats != 0 && hasState(entrant));
    }

    /** The nearest first. Spectators are trusted only when no player has a state at all. */
    private List<Entrant> donors() {
        boolean players = aPlayerHasState();
        return entrants.stream()
                .filter(entrant -> hasState(entrant)
                        && (entrant.seats != 0) == players
                        && entrant.member.online
                        && !entrant.hasStopped()
                        && requireNonNull(entrant.feed).lag() <= log.reach() / 2)
                .sorted(Comparator.comparingDouble(Entrant::oneWayNanos))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private void load(Entrant entrant, int tick, Bytes digest) {
        waiting.remove(entrant);
        outcomes.load(entrant, tick, digest);
    }
}
