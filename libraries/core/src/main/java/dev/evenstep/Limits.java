package dev.evenstep;

/** The sizes that every room and client enforces. */
public final class Limits {
    /** The most seats in a mode with views. */
    public static final int SEATS = 128;

    /** The most seats in a mode without views. See {@link GameInfo#maxSeats}. */
    public static final int LOG_SEATS = 64;

    /** The most seats that one member can play. */
    public static final int LOCAL_SEATS = 16;

    /** The most in one room. */
    public static final int SPECTATORS = 64;
    /** The most members of one room. */
    public static final int MEMBERS = SEATS + SPECTATORS;
    /** Longer names are cut, as {@link Text#clean} does it. */
    public static final int NAME_CHARACTERS = 24;
    /** The longest {@link Lobby.Member#identity}. */
    public static final int IDENTITY_CHARACTERS = 128;
    /** The longest ticket or create key. */
    public static final int CREDENTIAL_CHARACTERS = 4096;
    /** The largest UDP payload. */
    public static final int DATAGRAM_BYTES = 1200;
    /** The largest control message. */
    public static final int MESSAGE_BYTES = 64 << 10;
    /** The most setup bytes for a match, and for a seat. */
    public static final int SETUP_BYTES = 1 << 20;

    /** The most that the setup bytes of all seats may come to. */
    public static final int SEAT_SETUP_BYTES = 16 * SETUP_BYTES;

    /** The largest state. */
    public static final int STATE_BYTES = 256 << 20;
    /** The largest state that can be sent to another member. */
    public static final int SNAPSHOT_BYTES = 16 << 20;
    /** The most {@link Viewable#parts}. */
    public static final int PARTS = 1024;

    /** The most that all of a game's parts may come to. */
    public static final int VIEW_BYTES = 1 << 20;

    /** The most {@link Entities} that are alive at once. */
    public static final int ENTITIES = 1 << 17;

    /** The most entities that one member sees. It does not see any more that its {@link Interest} names. */
    public static final int SEEN_ENTITIES = 1 << 15;

    /** The most that the entities which one member sees may come to, at 8 bytes for a real number and 4 for any other field. */
    public static final int SEEN_ENTITY_BYTES = 2 << 20;

    /** The largest {@link Rules.Views#budget}. */
    public static final int VIEW_BUDGET = 256 << 10;

    /** The largest note. */
    public static final int NOTE_BYTES = 512;
    /** The longest that a spectator may stay behind. */
    public static final int SPECTATOR_DELAY_SECONDS = 120;
    /** The most that one step may emit. */
    public static final int EFFECTS_PER_TICK = 4096;

    /** The largest {@link Effect#payload}. */
    public static final int PAYLOAD_BYTES = 64;

    /** The largest {@link Netplay#command}. */
    public static final int COMMAND_BYTES = 64 << 10;

    /** The largest {@link GameWithResult#result}, in UTF-8. */
    public static final int RESULT_BYTES = 8 << 10;

    /** The most positions that one {@link Smoothing} follows. */
    public static final int MARKS = ENTITIES;

    /** The most {@link Options#runAhead(int)}. */
    public static final int RUN_AHEAD_TICKS = 12;

    /** The longest {@link Options#instantReplay(java.time.Duration)}. */
    public static final int INSTANT_REPLAY_SECONDS = 60;

    private Limits() {}

    /** Returns {@code value}, or throws an {@link IllegalArgumentException} that names it and its range. */
    public static int check(String what, int value, int min, int max) {
        if (value < min || value > max) {
            String range = min == max ? "" + min : "from " + min + " to " + max;
            throw new IllegalArgumentException(what + " must be " + range + ", not " + value + ".");
        }
        return value;
    }
}
