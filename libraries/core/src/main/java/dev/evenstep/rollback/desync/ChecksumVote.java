package dev.evenstep.rollback.desync;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Ending;
import dev.evenstep.rollback.InputSyncParticipant;
import org.jspecify.annotations.Nullable;

/** What one member, or the room's own simulation, says of its state after so many ticks. Votes are reused, so that none allocates. */
public final class ChecksumVote {
    private @Nullable InputSyncParticipant voter;
    private int tick;
    private long hash;
    private Ending.@Nullable Reason stopReason;

    public ChecksumVote(@Nullable InputSyncParticipant voter) {
        this.voter = voter;
    }

    public ChecksumVote set(int tick, long hash, Ending.@Nullable Reason stopReason) {
        this.tick = tick;
        this.hash = hash;
        this.stopReason = stopReason;
        return this;
    }

    void set(ChecksumVote other) {
        voter = other.voter;
        set(other.tick, other.hash, other.stopReason);
    }

    InputSyncParticipant voter() {
        return requireNonNull(voter);
    }

    /** 0 while nothing has been said. */
    public int tick() {
        return tick;
    }

    public long hash() {
        return hash;
    }

    /** Why its game stops there, if it does. */
    public Ending.@Nullable Reason stopReason() {
        return stopReason;
    }

    boolean agreesWith(ChecksumVote other) {
        return tick == other.tick && hash == other.hash && stopReason == other.stopReason;
    }
}
