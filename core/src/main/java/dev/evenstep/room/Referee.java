package dev.evenstep.room;

import static java.util.Objects.requireNonNull;

import dev.evenstep.GameInfo;
import dev.evenstep.Rules;
import dev.evenstep.link.Silence;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message.Hash;
import dev.evenstep.wire.Nanos;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Compares the members' hashes. The truth at a tick is what a strict majority says of the seated members that can speak
 * for that tick. Short of that, what all who have spoken agree on stands until another contradicts it. A game's end is a
 * vote at the next tick that is hashed, so it is judged alike.
 */
final class Referee {
    private static final long PATIENCE = 10 * Nanos.SECOND;

    // Longer than any member can be behind.
    private static final int SECONDS_KEPT = 300;
    private static final int MOST_KEPT = 4096;

    /** What the referee finds. */
    interface Verdicts {
        /** The entrant differs from the majority at {@code tick}. */
        void odd(Entrant entrant, int tick);

        /** There is no majority: {@code side} has one state at {@code tick}, and {@code rest} have others. */
        void split(List<Entrant> side, List<Entrant> rest, int tick);

        /** The game has stopped, as {@code last} says. */
        void stopped(Hash last);
    }

    private static final class Tally {
        final Silence age = new Silence();

        /** Those that may still count, with their runs left out so that equal votes are equal. */
        final Map<Entrant, Hash> votes = new LinkedHashMap<>(2);

        @Nullable
        Hash truth;

        /** A majority stands behind the truth. */
        boolean decided;
    }

    private final List<Entrant> entrants;
    private final int interval;
    private final int kept;
    private final Verdicts verdicts;
    private final NavigableMap<Integer, Tally> tallies = new TreeMap<>();
    private final Set<Integer> open = new TreeSet<>();

    Referee(List<Entrant> entrants, GameInfo game, Rules rules, Verdicts verdicts) {
        this.entrants = entrants;
        this.verdicts = verdicts;
        interval = rules.hashInterval();
        kept = Math.min(MOST_KEPT, SECONDS_KEPT * game.tickRate() / interval + 2);
    }

    void vote(Entrant entrant, Hash hash, long now) throws Malformed {
        if (entrant.hasStopped()
                || hash.tick() <= (entrant.reported == null ? 0 : entrant.reported.tick())
                || (hash.last().isEmpty() && hash.tick() % interval != 0)) {
            throw new Malformed("a hash out of order");
        }
        entrant.reported = hash;
        int key = key(hash);
        boolean forgotten = tallies.size() == kept && key < tallies.firstKey();
        if (!entrant.inRepair && !forgotten) {
            Tally tally = tallies.computeIfAbsent(key, tick -> new Tally());
            tally.votes.put(entrant, new Hash(0, hash.tick(), hash.hash(), hash.last()));
            judge(key, tally, now);
        }
        forgetOld();
    }

    private void forgetOld() {
        while (tallies.size() > kept) {
            open.remove(tallies.pollFirstEntry().getKey());
        }
    }

    /** The room's own follower has this hash, which outweighs any vote. */
    void decree(Hash truth, long now) {
        Tally tally = tallies.computeIfAbsent(key(truth), tick -> new Tally());
        tally.truth = truth;
        tally.decided = true;
        judge(key(truth), tally, now);
        forgetOld();
    }

    /** The entrant starts a new run, so what it said in the old one no longer counts. */
    void forget(Entrant entrant) {
        tallies.values().forEach(tally -> tally.votes.remove(entrant));
    }

    /** Looks again at the undecided ticks, since those who had yet to vote may have gone. */
    void review(long now) {
        for (int key : List.copyOf(open)) {
            judge(key, requireNonNull(tallies.get(key)), now);
        }
    }

    private int key(Hash hash) {
        return (hash.tick() + interval - 1) / interval * interval;
    }

    private void judge(int key, Tally tally, long now) {
        tally.votes.keySet().removeIf(entrant -> entrant.inRepair || !entrants.contains(entrant));
        open.remove(key);
        if (tally.decided || findTruth(key, tally, now)) {
            settle(tally, requireNonNull(tally.truth));
        }
    }

    /** Returns false if there is none yet, or never will be. */
    private boolean findTruth(int key, Tally tally, long now) {
        List<Entrant> voters = tally.votes.keySet().stream()
                .filter(entrant -> entrant.seats != 0)
                .toList();
        List<Entrant> side = voters.stream()
                .map(voter -> voters.stream()
                        .filter(other -> Objects.equals(tally.votes.get(other), tally.votes.get(voter)))
                        .toList())
                .max(Comparator.comparingInt(List::size))
                .orElse(List.of());
        List<Entrant> silent = entrants.stream()
                .filter(entrant -> entrant.isSound()
                        && requireNonNull(entrant.feed).start < key
                        && (entrant.reported == null || key(entrant.reported) < key))
                .toList();
        boolean disputed = side.size() < voters.size();
        tally.decided = 2 * side.size() > voters.size() + silent.size();
        if (side.isEmpty()) {
            return tally.truth != null;
        } else if (!tally.decided
                && silent.stream().anyMatch(entrant -> disputed || entrant.isPresent())
                && tally.age.nanos(now) < PATIENCE) {
            // In a dispute even those who are away are waited for, since their word may save the match.
            open.add(key);
            return false;
        } else if (!tally.decided && disputed) {
            int tick = tally.votes.values().stream().mapToInt(Hash::tick).min().orElseThrow();
            verdicts.split(
                    side, voters.stream().filter(voter -> !side.contains(voter)).toList(), tick);
            return false;
        }
        tally.age.reset();
        tally.truth = tally.votes.get(side.get(0));
        return true;
    }

    private void settle(Tally tally, Hash truth) {
        Map<Entrant, Hash> votes = new LinkedHashMap<>(tally.votes);
        tally.votes.keySet().removeIf(entrant -> tally.decided || entrant.seats == 0);
        if (truth.last().isPresent()) {
            // Whoever disagrees learns it from the hash that the ending carries.
            verdicts.stopped(truth);
            return;
        }
        votes.forEach((entrant, vote) -> {
            if (vote.equals(truth)) {
                entrant.agreed = Math.max(entrant.agreed, truth.tick());
            } else {
                verdicts.odd(entrant, vote.tick());
            }
        });
    }
}
