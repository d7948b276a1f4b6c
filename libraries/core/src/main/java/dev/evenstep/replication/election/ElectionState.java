package dev.evenstep.replication.election;

import dev.evenstep.protocol.Message.AuthorityClaim;

/**
 * What one party to an elected match believes about who simulates. Members and the room all judge claims by the same
 * table, so a race between two players ends as soon as each has heard of the other.
 *
 * @param self its own member id, or {@link #NOBODY} for the room
 * @param term 0 until the room has confirmed a world or named a successor, and one more each time that it does
 * @param watched the member whose views it takes for true, which is itself while it simulates
 */
public record ElectionState(int self, int term, int watched) {
    public static final int NOBODY = 0;

    /** What to do about a claim. */
    public enum Verdict {
        /** Ignore it. The room answers with the standing claim. */
        OUTDATED,
        IGNORE,
        /** Watch the member that it names. */
        ADOPT,
        /** Stop simulating, send no last view, effect or checkpoint, and adopt. */
        YIELD,
        /** Simulate on, drop what the sender's views did, and answer with one's own claim. */
        KEEP,
        /** Watch nobody. */
        CLEAR
    }

    public boolean isSimulating() {
        return watched == self && self != NOBODY;
    }

    public Verdict evaluate(AuthorityClaim claim) {
        if (claim.term() < term) {
            return Verdict.OUTDATED;
        } else if (claim.starts() && claim.term() > term) {
            return isSimulating() && claim.member() != self ? Verdict.YIELD : Verdict.ADOPT;
        } else if (!claim.starts()) {
            return claim.member() == watched ? Verdict.CLEAR : Verdict.IGNORE;
        } else if (claim.member() == self) {
            return Verdict.IGNORE;
        } else if (isSimulating()) {
            return claim.member() < self ? Verdict.YIELD : Verdict.KEEP;
        }
        return watched != NOBODY && watched < claim.member() ? Verdict.IGNORE : Verdict.ADOPT;
    }

    /** The state once the verdict on {@code claim} is carried out. */
    public ElectionState after(AuthorityClaim claim) {
        return switch (evaluate(claim)) {
            case ADOPT, YIELD -> new ElectionState(self, claim.term(), claim.member());
            case CLEAR -> new ElectionState(self, term, NOBODY);
            case OUTDATED, IGNORE, KEEP -> this;
        };
    }

    /** A player's own start is of term 0 whatever it knew, so that a confirmed world always displaces it. */
    public ElectionState volunteering() {
        return new ElectionState(self, 0, self);
    }

    /** That the watched member simulates, or that it has stopped. */
    public AuthorityClaim claim(boolean starts) {
        return new AuthorityClaim(watched, term, starts);
    }
}
