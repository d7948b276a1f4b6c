package dev.evenstep.rollback.desync;

import dev.evenstep.rollback.InputSyncParticipant;
import dev.evenstep.time.IdleTimer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The votes on one hashed tick, while they may still decide something. It is used again and again. */
final class ChecksumTally {
    private final IdleTimer age = new IdleTimer();
    private final ChecksumVote truth = new ChecksumVote(null);
    private final List<ChecksumVote> votes = new ArrayList<>(2);
    private int size;
    private int hashedTick;
    private boolean decided;

    ChecksumTally reset(int hashedTick) {
        this.hashedTick = hashedTick;
        age.reset();
        truth.set(0, 0, null);
        decided = false;
        size = 0;
        return this;
    }

    int hashedTick() {
        return hashedTick;
    }

    /** What stands for now. Its tick is 0 while nothing does. */
    ChecksumVote truth() {
        return truth;
    }

    /** Whether a majority, or the room's own simulation, stands behind the truth. */
    boolean isDecided() {
        return decided;
    }

    void accept(ChecksumVote vote, boolean isFinal) {
        truth.set(vote);
        decided = isFinal;
        age.reset();
    }

    /** How long it has waited for more votes. */
    long ageNanos(long now) {
        return age.nanos(now);
    }

    int size() {
        return size;
    }

    List<ChecksumVote> votes() {
        return votes.subList(0, size);
    }

    ChecksumVote get(int index) {
        return votes.get(index);
    }

    /** Replaces any earlier vote of the same member. */
    void add(ChecksumVote vote) {
        remove(vote.voter());
        if (size == votes.size()) {
            votes.add(new ChecksumVote(null));
        }
        votes.get(size++).set(vote);
    }

    void remove(InputSyncParticipant voter) {
        for (int i = size - 1; i >= 0; i--) {
            if (get(i).voter() == voter) {
                votes.add(votes.remove(i));
                size--;
            }
        }
    }

    /** How many players have voted as {@code vote} did, or at all if it is null. */
    int players(@Nullable ChecksumVote vote) {
        int count = 0;
        for (int i = 0; i < size; i++) {
            count += get(i).voter().isPlayer() && (vote == null || get(i).agreesWith(vote)) ? 1 : 0;
        }
        return count;
    }

    /** The first vote of the largest side among the players; null if none has voted. */
    @Nullable
    ChecksumVote leader() {
        ChecksumVote leader = null;
        int most = 0;
        for (int i = 0; i < size; i++) {
            int side = get(i).voter().isPlayer() ? players(get(i)) : 0;
            if (side > most) {
                leader = get(i);
                most = side;
            }
        }
        return leader;
    }

    /** The players who voted as {@code vote} did, or those who did not. */
    List<InputSyncParticipant> side(ChecksumVote vote, boolean agreeing) {
        return votes().stream()
                .filter(other -> other.voter().isPlayer() && other.agreesWith(vote) == agreeing)
                .map(ChecksumVote::voter)
                .toList();
    }

    int earliestTick() {
        return votes().stream().mapToInt(ChecksumVote::tick).min().orElseThrow();
    }
}
