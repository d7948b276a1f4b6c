package dev.evenstep.protocol;

/**
 * The first varint of every packet in a match with views. An elected member's link carries two exchanges at once: its input and
 * views as a player, under its run, and the rows and views of the game that it simulates, under its lease.
 *
 * <pre>
 * varint  number &lt;&lt; 1 | IS_LEASE
 * </pre>
 */
public final class RunOrLeaseTag {
    private static final int IS_LEASE = 1;

    private RunOrLeaseTag() {}

    public static long ofRun(int run) {
        return (long) run << 1;
    }

    public static long ofLease(int lease) {
        return (long) lease << 1 | IS_LEASE;
    }

    public static boolean isLease(int tag) {
        return (tag & IS_LEASE) != 0;
    }

    /** The run or the lease that {@code tag} names. */
    public static int number(int tag) {
        return tag >>> 1;
    }
}
