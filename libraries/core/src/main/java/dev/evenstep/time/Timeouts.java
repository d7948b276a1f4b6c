package dev.evenstep.time;

import dev.evenstep.Late;
import dev.evenstep.Rules;

/** How long a member may be silent before the room, or the member itself, gives up. All are in nanoseconds. */
public final class Timeouts {
    /** Until the room has let a client in. */
    public static final long ADMISSION = 30 * Nanos.SECOND;

    /** Between matches, and while the clock is stopped: as long as in any match. A member gives its room this long at all times. */
    public static final long LOBBY_SILENCE = 90 * Nanos.SECOND;

    /** The same, for a member whose game has stopped calling {@code update} but whose process still answers on its connection. */
    public static final long IN_BACKGROUND = 600 * Nanos.SECOND;

    /** How long tick 0 waits for a player that is loading; half of it among strangers. */
    public static final long LOADING = 60 * Nanos.SECOND;

    /** How long a seat may hold up a match under the WAIT policy before it is away. */
    public static final long WAIT_FOR_INPUT = 30 * Nanos.SECOND;

    /** How long the room predicts a silent seat's input under the FILL policy before it is away. */
    public static final long FILL_INPUT = 2 * Nanos.SECOND;

    /** How long a seat is kept for its member once it is away. */
    public static final long AWAY_SEAT = 60 * Nanos.SECOND;

    /** A room takes its backup, or a member, to be with it for this long after it sent something that that one answered. */
    public static final long LEASE = 1500 * Nanos.MILLI;

    /** After this much silence from a room, its members turn to its backup, which may then take over. It is longer than any {@link #LEASE}. */
    public static final long FAILOVER = 2 * Nanos.SECOND;

    private Timeouts() {}

    /** How long a seat may give no input before it is away. */
    public static long input(Rules rules) {
        return rules.late() == Late.FILL ? FILL_INPUT : WAIT_FOR_INPUT;
    }
}
