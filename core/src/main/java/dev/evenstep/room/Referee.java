package dev.evenstep.room;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Ending;
import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.Rules;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Nanos;
import dev.evenstep.wire.Reader;
import dev.evenstep.wire.Writer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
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
    private static final int VOTE_BYTES = 64;

    /** What the referee finds. */
    interface Verdicts {
        /** The entrant differs from the majority at {@code tick}. */
        void odd(Entrant entrant, int tick);

        /** There is no majority: {@code side} has one state at {@code tick}, and {@code rest} have others. */
        void split(List<Entrant> side, List<Entrant> rest, int tick);

        /** The game has stopped, as {@code last} says. */
        void stopped(Vote last);
    }

    private final List<Entrant> entrants;
    private final int interval;
    private final Verdicts verdicts;
    // Rings with a slot for each hashed tick. Once a tick is decided, its hash takes the place of its tally.
    private final int[] keys;
    private final @Nullable Tally[] tallies;
    private final long[] truths;
    private final List<Tally> open = new ArrayList<>();
    private final Deque<Tally> spare = new ArrayDeque<>(4);
    private int talliesMade;

    Referee(List<Entrant> entrants, GameInfo game, Rules rules, Verdicts verdicts) {
        this.entrants = entrants;
        this.verdicts = verdicts;
        interval = rules.hashInterval();
        int kept = slots(game, rules);
        keys = new int[kept];
        tallies = new Tally[kept];
        truths = new long[kept];
    }

    private static int slots(GameInfo game, Rules rules) {
        return Math.min(MOST_KEPT, SECONDS_KEPT * game.tickRate() / rules.hashInterval() + 2);
    }

    /** The memory that its rings take. */
    static long bytes(GameInfo game, Rules rules) {
        return (long) slots(game, rules) * (Integer.BYTES + 2 * Long.BYTES);
    }

    /** The memory that the votes on undecided ticks take. */
    long undecidedBytes() {
        return (long) talliesMade * (1 + Math.min(entrants.size(), Limits.LOG_SEATS)) * VOTE_BYTES;
    }

    void vote(Entrant entrant, int tick, long hash, Ending.@Nullable Reason last, long now) throws Malformed {
        if (entrant.hasStopped() || tick <= entrant.reported.tick || (last == null && tick % interval != 0)) {
            throw new Malformed("a hash out of order");
        }
        entrant.reported.set(tick, hash, last);
        Tally tally = entrant.inRepair ? null : tally(key(tick));
        if (tally != null) {
            tally.add(entrant.reported);
            judge(tally, now);
        }
    }

    /** The room's own follower has this hash, which outweighs any vote. */
    void decree(Vote truth, long now) {
        Tally tally = tally(key(truth.tick));
        if (tally != null) {
            tally.truth.set(truth);
            tally.decided = true;
            judge(tally, now);
        }
    }

    /** The entrant starts a new run, so what it said in the old one no longer counts. */
    void forget(Entrant entrant) {
        Arrays.stream(tallies).filter(Objects::nonNull).forEach(tally -> tally.remove(entrant));
    }

    /** Looks again at the undecided ticks, since those who had yet to vote may have gone. */
    void review(long now) {
        for (int left = open.size(); left > 0; left--) {
            judge(open.get(0), now);
        }
    }

    /** Null if that tick has been forgotten. */
    private @Nullable Tally tally(int key) {
        int slot = slot(key);
        Tally tally = tallies[slot];
        if (keys[slot] > key) {
            return null;
        } else if (tally == null || keys[slot] < key) {
            open.remove(tally);
            if (spare.isEmpty()) {
                talliesMade = Math.min(keys.length, talliesMade + 1);
            }
            tally = (spare.isEmpty() ? new Tally() : spare.pop()).reset(key);
            tally.decided = keys[slot] == key;
            tally.truth.set(tally.decided ? key : 0, truths[slot], null);
            tallies[slot] = tally;
            keys[slot] = key;
        }
        return tally;
    }

    private int key(int tick) {
        return (tick + interval - 1) / interval * interval;
    }

    private int slot(int key) {
        return key / interval % keys.length;
    }

    private void judge(Tally tally, long now) {
        for (int i = tally.size() - 1; i >= 0; i--) {
            Entrant voter = tally.get(i).voter();
            if (voter.inRepair || !entrants.contains(voter)) {
                tally.remove(voter);
            }
        }
        open.remove(tally);
        if (tally.decided || findTruth(tally, now)) {
            settle(tally);
        }
    }

    /** Returns false if there is none yet, or never will be. */
    private boolean findTruth(Tally tally, long now) {
        Vote leader = tally.leader();
        if (leader == null) {
            return tally.truth.tick > 0;
        }
        int side = tally.players(leader);
        int voters = tally.players(null);
        boolean disputed = side < voters;
        boolean awaited = false;
        for (int i = 0; i < entrants.size(); i++) {
            Entrant entrant = entrants.get(i);
            if (entrant.isSound()
                    && requireNonNull(entrant.feed).start < tally.key
                    && key(entrant.reported.tick) < tally.key) {
                voters++;
                // In a dispute even those who are away are waited for, since their word may save the match.
                awaited |= disputed || entrant.isPresent();
            }
        }
        tally.decided = 2 * side > voters;
        if (!tally.decided && awaited && tally.age.nanos(now) < PATIENCE) {
            open.add(tally);
            return false;
        } else if (!tally.decided && disputed) {
            verdicts.split(tally.side(leader, true), tally.side(leader, false), tally.earliestTick());
            return false;
        }
        tally.age.reset();
        tally.truth.set(leader);
        return true;
    }

    private void settle(Tally tally) {
        if (tally.truth.last != null) {
            // Whoever disagrees learns it from the hash that the ending carries.
            verdicts.stopped(tally.truth);
            return;
        }
        for (int i = tally.size() - 1; i >= 0; i--) {
            Vote vote = tally.get(i);
            Entrant voter = vote.voter();
            if (vote.agreesWith(tally.truth)) {
                voter.agreed = Math.max(voter.agreed, vote.tick);
            } else {
                verdicts.odd(voter, vote.tick);
            }
            if (voter.seats == 0) {
                tally.remove(voter);
            }
        }
        if (tally.decided) {
            truths[slot(tally.key)] = tally.truth.hash;
            tallies[slot(tally.key)] = null;
            spare.push(tally);
        }
    }

    /** Writes all that has been said and decided. */
    void pack(Writer out) {
        for (int slot = 0; slot < keys.length; slot++) {
            Tally tally = tallies[slot];
            out.varint(keys[slot]).i64(truths[slot]).bool(tally != null);
            if (tally != null) {
                tally.truth.pack(out.bool(tally.decided).bool(open.contains(tally)));
                List<Vote> votes = IntStream.range(0, tally.size())
                        .mapToObj(tally::get)
                        .filter(vote -> entrants.contains(vote.voter()))
                        .toList();
                out.list(votes, (to, vote) -> vote.pack(to.varint(entrants.indexOf(vote.voter()))));
            }
        }
    }

    void unpack(Reader in) throws Malformed {
        var vote = new Vote();
        for (int slot = 0; slot < keys.length; slot++) {
            keys[slot] = in.varint();
            truths[slot] = in.i64();
            if (in.bool()) {
                Tally tally = new Tally().reset(keys[slot]);
                tallies[slot] = tally;
                tally.decided = in.bool();
                if (in.bool()) {
                    open.add(tally);
                }
                tally.truth.unpack(in);
                for (int left = in.varint(); left > 0; left--) {
                    vote.by = entrants.get(in.varint(entrants.size() - 1));
                    tally.add(vote.unpack(in));
                }
            }
        }
    }
}
