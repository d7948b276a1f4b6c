package dev.evenstep.rollback.desync;

import dev.evenstep.Ending;
import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.Rules;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.rollback.InputChannel;
import dev.evenstep.rollback.InputSyncParticipant;
import dev.evenstep.time.Nanos;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Compares the members' hashes. The truth at a tick is what a strict majority says of the seated members that can speak
 * for that tick. Short of that, what all who have spoken agree on stands until another contradicts it. A game's end is a
 * vote at the next tick that is hashed, so it is judged alike.
 */
public final class ChecksumVoting {
    private static final long TIMEOUT = 10 * Nanos.SECOND;
    // Longer than any member can be behind.
    private static final int SECONDS_KEPT = 300;
    private static final int MAX_KEPT = 4096;
    private static final int VOTE_BYTES = 64;

    /** What the voting finds. */
    public interface Listener {
        /** The participant differs from the majority at {@code tick}. */
        void onMinority(InputSyncParticipant participant, int tick);

        /** There is no majority: {@code side} has one state at {@code tick}, and {@code rest} have others. */
        void onNoMajority(List<InputSyncParticipant> side, List<InputSyncParticipant> rest, int tick);

        /** The game has stopped, as {@code last} says. */
        void onGameStopped(ChecksumVote last);
    }

    private final List<InputSyncParticipant> participants;
    private final int interval;
    private final Listener listener;
    // Rings with a slot for each hashed tick. Once a tick is decided, its hash takes the place of its tally.
    private final int[] keys;
    private final @Nullable ChecksumTally[] tallies;
    private final long[] truths;
    private final List<ChecksumTally> open = new ArrayList<>();
    private final Deque<ChecksumTally> spare = new ArrayDeque<>(4);
    private final ChecksumVote scratch = new ChecksumVote(null);
    private int talliesMade;

    public ChecksumVoting(List<InputSyncParticipant> participants, GameInfo game, Rules rules, Listener listener) {
        this.participants = participants;
        this.listener = listener;
        interval = rules.hashInterval();
        int kept = slots(game, rules);
        keys = new int[kept];
        tallies = new ChecksumTally[kept];
        truths = new long[kept];
    }

    private static int slots(GameInfo game, Rules rules) {
        return Math.min(MAX_KEPT, SECONDS_KEPT * game.tickRate() / rules.hashInterval() + 2);
    }

    /** The memory that its rings take. */
    public static long bytes(GameInfo game, Rules rules) {
        return (long) slots(game, rules) * (Integer.BYTES + 2 * Long.BYTES);
    }

    /** The memory that the votes on undecided ticks take. */
    public long undecidedBytes() {
        return (long) talliesMade * (1 + Math.min(participants.size(), Limits.LOG_SEATS)) * VOTE_BYTES;
    }

    public void vote(InputSyncParticipant participant, int tick, long hash, Ending.@Nullable Reason last, long now)
            throws MalformedException {
        ChecksumVote vote = participant.latestVote();
        if (participant.hasStopped() || tick <= vote.tick() || (last == null && tick % interval != 0)) {
            throw new MalformedException("a hash out of order");
        }
        vote.set(tick, hash, last);
        ChecksumTally tally = participant.isDesynced() ? null : tally(key(tick));
        if (tally != null) {
            tally.add(vote);
            evaluate(tally, now);
        }
    }

    /** The room's own simulation has this hash, which outweighs any vote. */
    public void acceptServerChecksum(ChecksumVote truth, long now) {
        ChecksumTally tally = tally(key(truth.tick()));
        if (tally != null) {
            tally.accept(truth, true);
            evaluate(tally, now);
        }
    }

    /** The participant starts a new run, so what it said in the old one no longer counts. */
    public void forget(InputSyncParticipant participant) {
        Arrays.stream(tallies).filter(Objects::nonNull).forEach(tally -> tally.remove(participant));
    }

    /** Looks again at the undecided ticks, since those who had yet to vote may have gone. */
    public void review(long now) {
        for (int left = open.size(); left > 0; left--) {
            evaluate(open.get(0), now);
        }
    }

    /** Null if that tick has been forgotten. */
    private @Nullable ChecksumTally tally(int key) {
        int slot = slot(key);
        ChecksumTally tally = tallies[slot];
        if (keys[slot] > key) {
            return null;
        } else if (tally == null || keys[slot] < key) {
            open.remove(tally);
            if (spare.isEmpty()) {
                talliesMade = Math.min(keys.length, talliesMade + 1);
            }
            tally = (spare.isEmpty() ? new ChecksumTally() : spare.pop()).reset(key);
            if (keys[slot] == key) {
                tally.accept(scratch.set(key, truths[slot], null), true);
            }
            tallies[slot] = tally;
            keys[slot] = key;
        }
        return tally;
    }

    /** The first tick from this one on that is hashed. */
    private int key(int tick) {
        return (tick + interval - 1) / interval * interval;
    }

    private int slot(int key) {
        return key / interval % keys.length;
    }

    private void evaluate(ChecksumTally tally, long now) {
        for (int i = tally.size() - 1; i >= 0; i--) {
            InputSyncParticipant voter = tally.get(i).voter();
            if (voter.isDesynced() || !participants.contains(voter)) {
                tally.remove(voter);
            }
        }
        open.remove(tally);
        if (tally.isDecided() || findTruth(tally, now)) {
            settle(tally);
        }
    }

    /** Returns false if there is none yet, or never will be. */
    private boolean findTruth(ChecksumTally tally, long now) {
        ChecksumVote leader = tally.leader();
        if (leader == null) {
            return tally.truth().tick() > 0;
        }
        int side = tally.players(leader);
        int voters = tally.players(null);
        boolean disputed = side < voters;
        boolean awaited = false;
        for (int i = 0; i < participants.size(); i++) {
            InputSyncParticipant participant = participants.get(i);
            if (hasYetToVote(participant, tally.hashedTick())) {
                voters++;
                // In a dispute even those who are away are waited for, since their word may save the match.
                awaited |= disputed || participant.input().isPresent();
            }
        }
        boolean majority = 2 * side > voters;
        if (!majority && awaited && tally.ageNanos(now) < TIMEOUT) {
            open.add(tally);
            return false;
        } else if (!majority && disputed) {
            listener.onNoMajority(tally.side(leader, true), tally.side(leader, false), tally.earliestTick());
            return false;
        }
        tally.accept(leader, majority);
        return true;
    }

    private boolean hasYetToVote(InputSyncParticipant participant, int hashedTick) {
        InputChannel channel = participant.channel();
        boolean hasPlayedIt = channel == null ? participant.isRecovering() : channel.startTick() < hashedTick;
        boolean canVote = hasPlayedIt && participant.isPlayer() && !participant.isDesynced();
        return canVote && key(participant.latestVote().tick()) < hashedTick;
    }

    private void settle(ChecksumTally tally) {
        if (tally.truth().stopReason() != null) {
            // Whoever disagrees learns it from the hash that the ending carries.
            listener.onGameStopped(tally.truth());
            return;
        }
        for (int i = tally.size() - 1; i >= 0; i--) {
            ChecksumVote vote = tally.get(i);
            InputSyncParticipant voter = vote.voter();
            if (vote.agreesWith(tally.truth())) {
                voter.onAgreed(vote.tick());
            } else {
                listener.onMinority(voter, vote.tick());
            }
            if (!voter.isPlayer()) {
                tally.remove(voter);
            }
        }
        if (tally.isDecided()) {
            truths[slot(tally.hashedTick())] = tally.truth().hash();
            tallies[slot(tally.hashedTick())] = null;
            spare.push(tally);
        }
    }
}
