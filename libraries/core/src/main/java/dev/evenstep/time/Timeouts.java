package dev.evenstep.time;

import dev.evenstep.Late;
import dev.evenstep.Rules;

/** How long a member may be silent before the room, or the member itself, gives up. All are in nanoseconds. */
public final class Timeouts {
    /** Between matches. */
    public static final long LOBBY_SILENCE = 30 * Nanos.SECOND;

    /** How long a seat may hold up a match under the WAIT policy before it is away. */
    public static final long WAIT_FOR_INPUT = 30 * Nanos.SECOND;

    /** How long the room predicts a silent seat's input under the FILL policy before it is away. */
    public static final long FILL_INPUT = 2 * Nanos.SECOND;

    /** How long a seat is kept for its member once it is away. */
    public static final long AWAY_SEAT = 60 * Nanos.SECOND;

    private Timeouts() {}

    /** How long a seat may give no input before it is away. */
    public static long input(Rules rules) {
        return rules.late() == Late.FILL ? FILL_INPUT : WAIT_FOR_INPUT;
    }
}
