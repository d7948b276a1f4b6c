package dev.evenstep.testkit;

import dev.evenstep.Text;

/** The simulator saw one of the engine's invariants broken. */
public final class Violation extends AssertionError {
    /** What must always hold. */
    public enum Invariant {
        /** Everyone agrees on each confirmed row for ever, and the confirmed tick never falls. */
        ONE_LOG,
        /** Confirmed state and effects are those of a plain offline run of the log. */
        SAME_AS_OFFLINE,
        /** A cell is its owner's input, the policy's fill, or away, and no action is reordered or doubled. */
        HONEST_CELLS,
        /** The window and the datagram size hold, and no key and nonce pair repeats. */
        BOUNDS,
        /** Forged, damaged and repeated datagrams are not accepted. */
        NOISE_IGNORED,
        /** A member decodes each part as it was encoded, gets only what is meant for it, and hears each effect once. */
        TRUE_VIEWS,
        /** Once the network heals, play resumes or ends with a typed reason. */
        PROGRESS,
        /** A seed gives the same trace every time. */
        REPEATABLE,
        /** Each command and reliable note arrives whole, once and in order, and each action is applied or reported as dropped. */
        DELIVERY,
        /** A recovery changes no row that it had in its journal, or that a member who returned in time had confirmed. */
        RECOVERY,
        /** A room confirms nothing once a later one carries its match on. */
        ONE_ROOM
    }

    private final Invariant invariant;
    private final String detail;

    /** {@code detail} says what was seen that breaks {@code invariant}. */
    public Violation(Invariant invariant, String detail) {
        super(Text.slug(invariant) + ": " + detail);
        this.invariant = invariant;
        this.detail = detail;
    }

    String detail() {
        return detail;
    }

    /** Which one was broken. */
    public Invariant invariant() {
        return invariant;
    }
}
