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
        void load(Part part, int tick, Bytes digest);

        void hopeless(Part part);
    }

    private final GameInfo game;
    private final List<Part> parts;
    private final Log log;
    private final Archive archive;
    private final @Nullable Arbiter arbiter;
    private final Outcomes outcomes;
    private final List<Part> waiting = new ArrayList<>();
    private final List<Transfer> transfers = new ArrayList<>();
    private boolean comparing;
    private int failures;
    private long nextAt;

    Snapshots(GameInfo game, List<Part> parts, Log log, Archive archive, @Nullable Arbiter arbiter, Outcomes outcomes) {
        this.arbiter = arbiter;
        this.game = game;
        this.parts = parts;
        this.log = log;
        this.archive = archive;
        this.outcomes = outcomes;
    }

    void need(Part part) {
        forget(part);
        waiting.add(part);
    }

    void forget(Part part) {
        waiting.remove(part);
        transfers.forEach(transfer -> transfer.forget(part));
    }

    /** Gives each side of a desync a state of the other's to compare with its own. */
    void compare(List<Part> side, List<Part> rest) {
        comparing = true;
        transfers.clear();
        int tick = archive.flush();
        for (List<Part> givers : List.of(side, rest)) {
            List<Part> takers = givers == side ? rest : side;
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

    void receive(Part from, Message message) throws Malformed {
        for (Transfer transfer : transfers) {
            transfer.receive(from, message);
        }
    }

    /** Returns when to call it again. */
    long advance(long now) {
        if (waiting.isEmpty() && transfers.isEmpty()) {
            return Nanos.NEVER;
        }
        if (!comparing) {
            List.copyOf(waiting).forEach(part -> serve(part, now));
        }
        for (Transfer transfer : List.copyOf(transfers)) {
            transfer.advance(now, (part, digest) -> {
                if (!comparing) {
                    load(part, transfer.tick, digest);
                }
            });
            if (transfer.isDone()) {
                transfers.remove(transfer);
                failures = transfer.hasFailed() ? failures + 1 : 0;
                nextAt = now + PAUSE;
            }
        }
        if (transfers.isEmpty()) {
            parts.forEach(part -> part.capture = -1);
        }
        return now + Chunks.PACE / 4;
    }

    private void serve(Part part, long now) {
        int young = YOUNG_SECONDS * game.tickRate();
        if (!transfers.isEmpty()) {
            // A repair needs a state that it has itself captured, for its report.
            Transfer transfer = transfers.get(0);
            if (!part.inRepair && log.end() - transfer.tick < young) {
                transfer.add(part);
            }
            if (part.seats == 0 || transfer.servesAPlayer()) {
                return;
            }
            // A player never queues behind spectators. They start again with its snapshot.
            transfers.clear();
            nextAt = now;
        }

        boolean trusted = (arbiter != null && arbiter.hasState()) || aPlayerHasState();
        boolean fetchable = game.sharesState()
                && failures < MOST_FAILURES
                && (trusted || parts.stream().anyMatch(this::hasState));
        if (archive.start() == 0 && (!fetchable || !trusted || (!part.inRepair && log.end() < young))) {
            load(part, 0, Bytes.EMPTY);
        } else if (!fetchable) {
            waiting.remove(part);
            outcomes.hopeless(part);
        } else if (now >= nextAt) {
            nextAt = now + PAUSE;
            int tick = archive.flush();
            List<Part> donors = donors();
            // After a failure the next pair is tried, in case one of the last was to blame.
            Collections.rotate(donors, -failures);
            Optional.ofNullable(arbiter)
                    .flatMap(Arbiter::snapshot)
                    .map(Transfer::new)
                    .or(() -> donors.stream()
                            .findFirst()
                            .map(donor -> new Transfer(tick, donor, donors.size() > 1 ? donors.get(1) : null)))
                    .ifPresent(transfers::add);
            if (transfers.isEmpty() && archive.start() == 0 && !part.inRepair) {
                load(part, 0, Bytes.EMPTY);
            }
            for (Transfer transfer : transfers) {
                for (Part recipient : waiting) {
                    recipient.capture = recipient.inRepair ? tick : -1;
                    transfer.add(recipient);
                }
            }
        }
        failures = waiting.isEmpty() ? 0 : failures;
    }

    private boolean hasState(Part part) {
        return part.feed != null && !part.inRepair && !waiting.contains(part);
    }

    private boolean aPlayerHasState() {
        return parts.stream().anyMatch(part -> part.seats != 0 && hasState(part));
    }

    /** The nearest first. Spectators are trusted only when no player has a state at all. */
    private List<Part> donors() {
        boolean players = aPlayerHasState();
        return parts.stream()
                .filter(part -> hasState(part)
                        && (part.seats != 0) == players
                        && part.member.online
                        && !part.hasStopped()
                        && requireNonNull(part.feed).lag() <= log.reach() / 2)
                .sorted(Comparator.comparingDouble(Part::oneWayNanos))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private void load(Part part, int tick, Bytes digest) {
        waiting.remove(part);
        outcomes.load(part, tick, digest);
    }
}
