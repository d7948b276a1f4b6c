package dev.evenstep.transport;

import dev.evenstep.Bytes;
import dev.evenstep.Refusal;
import dev.evenstep.Stats;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.Redirect;
import dev.evenstep.protocol.Message.SuccessorOffer;
import dev.evenstep.protocol.UdpEndpoint;
import java.util.List;
import java.util.Optional;

/**
 * All the I/O of one client: a control connection, a way for datagrams, a clock, and a place for reports. Sockets, the simulator and
 * a user's {@link dev.evenstep.Transport} each have one. The client's thread calls it.
 */
public interface ClientIoDriver {
    /** The way that datagrams take to the room, and their protection. */
    record Datagrams(DatagramSender toRoom, PacketCipher.Factory ciphers) {}

    /** Takes what has arrived. */
    interface Inbox {
        /** {@code arrivedNanos} is when it reached this process, on the clock of {@link #poll}. */
        void message(byte[] bytes, long arrivedNanos);

        /** Returns whether the datagram was authentic and fresh. */
        boolean datagram(DatagramSender from, byte[] bytes, int length, long arrivedNanos);

        /**
         * The latest control stream could not be opened, or has broken.
         *
         * @param unrecoverable whether the room seems to be gone, rather than out of reach
         */
        void closed(Refusal why, boolean unrecoverable);
    }

    /**
     * Starts to open a control stream, which holds messages back until it has connected. Any earlier one is dropped, and
     * nothing more is heard of it.
     */
    ControlChannel dial();

    /**
     * As {@link #dial}, but to the room's backup at that address; empty if this driver cannot go there. Later calls of {@link #dial}
     * still go to the room, and so do datagrams, unless the client is {@link #admitted} on this connection.
     */
    default Optional<ControlChannel> dialBackup(String address) {
        return Optional.empty();
    }

    /** The room has named its backup. A driver that lets a member's next process rejoin should remember it. */
    default void onBackupNamed(String address) {}

    /** Starts to connect to that host, for the first {@link #dial} after a {@link #redirect} to it. A driver need not. */
    default void preconnect(String address) {}

    /** For a member that has opted in: starts to listen as its room's backup, and says where once it does. It never blocks. */
    default Optional<SuccessorOffer> standBy(int memberId) {
        return Optional.empty();
    }

    /** The room has let this client in, or has taken it back on a new connection. */
    default void admitted() {}

    /** Makes every later {@link #dial} go to another server. It throws if the driver cannot follow, or has followed too many. */
    default void redirect(Redirect to) throws MalformedException {
        throw new MalformedException("a redirection that this client cannot follow");
    }

    /** The room has said what its invites have after their {@code #}. */
    default void inviteSecret(String secret) throws MalformedException {}

    /** A secret of 16 bytes that names this member to the room. The same one in a new process reclaims the member's seat. */
    Bytes token();

    /** What the invite has after its code. A driver that adds it to the hello itself, once it knows the host, gives none. */
    default String roomSecret() {
        return "";
    }

    /** What a kick bans this client by, beside its token. A driver that learns them only on connecting adds them to the hello itself. */
    default List<Bytes> installationIds() {
        return List.of();
    }

    /** Stores a file for the game's developer, and returns where; empty if it could not. */
    Optional<String> saveReport(String name, Bytes content);

    /** Whether the room is in this process. It then records an authoritative match itself, which it alone sees whole. */
    default boolean hostsRoom() {
        return false;
    }

    /** Ends the transport, once what is queued has gone. It does not block. */
    void close();

    /** Empty if datagrams are to go over the control connection alone. */
    default Optional<Datagrams> datagrams() {
        return Optional.empty();
    }

    /** The addresses of this member's own socket, for a direct path. It is asked once the room has answered. */
    default List<UdpEndpoint> endpoints() {
        return List.of();
    }

    /** A way from that socket to another member; empty if this driver has none, or will not send there. */
    default Optional<DatagramSender> pathTo(UdpEndpoint endpoint) {
        return Optional.empty();
    }

    /** Hands over, in order, all that has arrived. Returns the time afterwards, as {@link dev.evenstep.time.Nanos} defines it. */
    long poll(Inbox inbox);

    /** The time on the clock of {@link #poll}. It may be asked after {@link #close} too. */
    long now();

    /** After {@link #close}, waits a bounded time for its last messages to leave and its sockets to be free. */
    default void awaitClosed() {}

    /** This process's datagrams so far: this client's, or those of the room if it hosts one. */
    default Stats.Traffic traffic() {
        return Stats.Traffic.NONE;
    }
}
