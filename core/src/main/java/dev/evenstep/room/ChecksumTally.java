package dev.evenstep.room;

import dev.evenstep.time.IdleTimer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The votes on one hashed tick, while they may still decide something. It is used again and again. */
final class ChecksumTally {
    final IdleTimer age = new IdleTimer();
    /** Its tick is 0 while there is none. */
    final ChecksumVote truth = new ChecksumVote();

    int key;
    /** A majority stands behind the truth. */
    boolean decided;

    private final List<ChecksumVote> votes = new ArrayList<>(2);
    private int size;

    ChecksumTally reset(int key) {
        this.key = key;
        age.reset();
        truth.set(0, 0, null);
        decided = false;
        size = 0;
        return this;
    }

    int size() {
        return size;
    }

    ChecksumVote get(int index) {
        return votes.get(index);
    }

    /** Replaces any earlier vote of the same member. */
    void add(ChecksumVote vote) {
        remove(vote.voter());
        if (size == votes.size()) {
            votes.add(new ChecksumVote());
        }
        votes.get(size++).set(vote);
    }

    void remove(MatchParticipant voter) {
        for (int i = size - 1; i >= 0; i--) {
            if (get(i).by == voter) {
                votes.add(votes.remove(i));
                size--;
            }
        }
    }

    /** How many players have voted as {@code vote} did, or at all if it is null. */
    int players(@Nullable ChecksumVote vote) {
        int count = 0;
        for (int i = 0; i < size; i++) {
            count += get(i).voter().seats != 0 && (vote == null || get(i).agreesWith(vote)) ? 1 : 0;
        }
        return count;
    }

    /** The first vote of the largest side among the players; null if none has voted. */
    @Nullable
    ChecksumVote leader() {
        ChecksumVote leader = null;
        int most = 0;
        for (int i = 0; i < size; i++) {
            int side = get(i).voter().seats == 0 ? 0 : players(get(i));
            leader = side > most ? get(i) : leader;
            most = Math.max(most, side);
        }
        return leader;
    }

    /** The players who voted as {@code vote} did, or those who did not. */
    List<MatchParticipant> side(ChecksumVote vote, boolean agreeing) {
        return votes.stream()
                .limit(size)
                .filter(other -> other.voter().seats != 0 && other.agreesWith(vote) == agreeing)
                .map(ChecksumVote::voter)
                .toList();
    }

    int earliestTick() {
        return votes.stream().limit(size).mapToInt(vote -> vote.tick).min().orElseThrow();
    }
}
