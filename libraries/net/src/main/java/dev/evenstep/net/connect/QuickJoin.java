package dev.evenstep.net.connect;

import dev.evenstep.Listing;
import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.client.Client;
import dev.evenstep.net.RefusedException;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.address.Address;
import dev.evenstep.net.netty.ProcessClock;
import java.time.Duration;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Takes a seat in the best of a server's listed rooms that still has one. */
public final class QuickJoin {
    private static final Set<Reason> LOST_RACE = EnumSet.of(Reason.ROOM_FULL, Reason.ROOM_LOCKED, Reason.NO_SUCH_ROOM);

    // Each try costs a handshake, and a room that has gone counts as a wrong guess at a code.
    private static final int TRIES = 5;
    private static final int POLL_MILLIS = 2;

    private QuickJoin() {}

    /** Lobbies come before matches, and then the fullest first. */
    public static List<Listing> ranked(List<Listing> rooms, int seats) {
        Comparator<Listing> order = Comparator.comparing(Listing::playing).thenComparingInt(Listing::freeSeats);
        return rooms.stream()
                .filter(room -> room.freeSeats() >= seats)
                .sorted(order.thenComparingInt(room -> -room.players()))
                .limit(TRIES)
                .toList();
    }

    /**
     * Blocks until the room has answered a client that has never been updated. Returns false if another player got there first. Unless it
     * returns true it closes the client, which tells the game nothing.
     */
    public static boolean awaitSeat(Client<?> client, ServerAddress server, Duration timeout) throws RefusedException {
        // The server may send it on to another node.
        long deadline = ProcessClock.now() + 2 * timeout.toNanos();
        try {
            while (!client.pollAdmission()) {
                if (ProcessClock.now() > deadline) {
                    client.close();
                    throw new RefusedException(GuestConnection.broken(Address.of(server)));
                }
                Thread.sleep(POLL_MILLIS);
            }
        } catch (InterruptedException e) {
            client.close();
            throw OneShotRequest.interrupted(server);
        }
        Optional<Refusal> refusal = client.refusal();
        refusal.ifPresent(why -> client.close());
        if (refusal.isPresent() && !LOST_RACE.contains(refusal.get().reason())) {
            throw new RefusedException(refusal.get());
        }
        return refusal.isEmpty();
    }
}
