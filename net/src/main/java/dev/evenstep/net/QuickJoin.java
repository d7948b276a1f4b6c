package dev.evenstep.net;

import dev.evenstep.Controls;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Listing;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Refusal.Reason;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Takes a seat in the best of a server's listed rooms that still has one. */
final class QuickJoin {
    private static final Set<Reason> LOST_RACE = EnumSet.of(Reason.ROOM_FULL, Reason.ROOM_LOCKED, Reason.NO_SUCH_ROOM);

    // Each try costs a handshake, and a room that has gone counts as a wrong guess at a code.
    private static final int TRIES = 5;

    private QuickJoin() {}

    /** Lobbies come before matches, and then the fullest first. */
    static List<Listing> ranked(List<Listing> rooms, int seats) {
        return rooms.stream()
                .filter(room -> room.freeSeats() >= seats)
                .sorted(Comparator.comparing(Listing::playing)
                        .thenComparingInt(Listing::freeSeats)
                        .thenComparingInt(room -> -room.players()))
                .limit(TRIES)
                .toList();
    }

    static <G extends Game> Hosted<G> join(
            ServerAddress server,
            List<Listing> rooms,
            GameType<G> type,
            Controls<? super G> controls,
            Options options,
            Network network)
            throws RefusedException {
        for (Listing room : ranked(rooms, options.seats().size())) {
            Invite invite = server.invite(room.code());
            try {
                return enter(invite, type, controls, options, network);
            } catch (RefusedException e) {
                if (!LOST_RACE.contains(e.refusal().reason())) {
                    throw e;
                }
            }
        }
        throw new RefusedException(
                Reason.NO_SUCH_ROOM,
                "No listed room of " + type.info().name() + " at " + server.address()
                        + " has a free seat. Host one, or try again later.");
    }

    // A client follows a redirection only when it is updated. One that never has been tells the game nothing as it
    // closes.
    private static <G extends Game> Hosted<G> enter(
            Invite invite, GameType<G> type, Controls<? super G> controls, Options options, Network network)
            throws RefusedException {
        GuestTransport transport = GuestTransport.of(invite, options, network);
        for (int hops = 0; ; hops++) {
            Netplay<G> net = transport.carry(type, controls, options);
            Optional<ServerAddress> sentTo;
            try {
                sentTo = transport.awaitAdmission();
            } catch (RefusedException e) {
                net.close();
                throw e;
            }
            if (sentTo.isEmpty()) {
                return new Hosted<>(net, transport::invites);
            }
            net.close();
            if (hops == OneShotRequest.MAX_REDIRECTS) {
                throw OneShotRequest.sentInCircles();
            }
            transport = GuestTransport.of(invite, options, network).redirectedBy(transport, sentTo.get());
        }
    }
}
