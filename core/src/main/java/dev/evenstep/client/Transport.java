package dev.evenstep.client;

import dev.evenstep.Refusal;
import dev.evenstep.Stats;
import dev.evenstep.link.DataPath;
import dev.evenstep.wire.Line;

/** What a driver gives a {@link Client}: a control stream, a data path and a clock. The client's thread calls it. */
public interface Transport {
    /** Takes what has arrived. */
    interface Inbox {
        void message(byte[] bytes);

        /**
         * Returns whether the datagram was authentic and fresh.
         *
         * @param arrivedNanos when it reached this process, on the clock of {@link #poll}
         */
        boolean datagram(byte[] bytes, int length, long arrivedNanos);

        /** The control stream could not be opened, or has broken. Nothing follows. */
        void closed(Refusal why);
    }

    /** The control stream. It holds messages back until it has connected. Closing it ends the whole transport. */
    Line line();

    DataPath path();

    /** Hands over, in order, all that has arrived. Returns the time afterwards, as {@link Nanos} defines it. */
    long poll(Inbox inbox);

    /** After the line is closed, waits a bounded time for its last messages to leave and its sockets to be free. */
    default void awaitClosed() {}

    /** This process's datagrams so far: this client's, or those of the room if it hosts one. */
    Stats.Traffic traffic();
}
