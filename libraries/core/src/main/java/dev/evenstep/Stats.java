package dev.evenstep;

/**
 * A member's network figures, counted from the first tick of the current or latest match.
 *
 * @param path how this member's input travels at the moment
 * @param rttMillis the round trip to the farthest other player, by the way that input takes
 * @param loss the share of the room's last 64 datagrams that have not arrived
 * @param delay this member's input delay in ticks
 * @param stalledTicks the time spent waiting for input, in ticks
 * @param recentRollback the deepest rollback of the last second
 * @param restores how often a saved state was loaded
 * @param lateInputs this member's inputs that the room moved to a later tick
 * @param traffic this process's datagrams, a hosted room's included
 */
public record Stats(
        Path path,
        double rttMillis,
        double loss,
        int delay,
        long stalledTicks,
        long resimulatedTicks,
        int maxRollback,
        int recentRollback,
        long restores,
        long lateInputs,
        Traffic traffic) {
    /** The figures before any match. */
    public static final Stats NONE = new Stats(Path.UDP, 0, 0, 0, 0, 0, 0, 0, 0, 0, Traffic.NONE);

    /** A way for input to travel. */
    public enum Path {
        /** In datagrams, through the room. */
        UDP,
        /** Also straight to at least one other player. */
        DIRECT,
        /** Through the room, over the control stream: UDP does not pass, or a {@link Transport} carries the member. */
        TCP
    }

    /** Counts of datagrams and of their UDP payload. */
    public record Traffic(long sentBytes, long sentPackets, long receivedBytes) {
        /** No datagrams. */
        public static final Traffic NONE = new Traffic(0, 0, 0);

        private static final int IPV4_AND_UDP_HEADERS = 28;

        /** What has been added since {@code earlier}. */
        public Traffic since(Traffic earlier) {
            long packets = sentPackets - earlier.sentPackets;
            return new Traffic(sentBytes - earlier.sentBytes, packets, receivedBytes - earlier.receivedBytes);
        }

        /** The sum of the two. */
        public Traffic plus(Traffic other) {
            long packets = sentPackets + other.sentPackets;
            return new Traffic(sentBytes + other.sentBytes, packets, receivedBytes + other.receivedBytes);
        }

        /** The bytes sent, with each packet's IPv4 and UDP headers. */
        public long sentWireBytes() {
            return sentBytes + IPV4_AND_UDP_HEADERS * sentPackets;
        }
    }
}
