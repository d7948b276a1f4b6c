package dev.evenstep.room;

import dev.evenstep.lobby.Member;
import dev.evenstep.lobby.RoomLobby;
import dev.evenstep.protocol.Message.SuccessorOffer;
import dev.evenstep.protocol.UdpEndpoint;
import dev.evenstep.transport.DatagramSender;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the guests who would take a player's room over if its host were lost. */
public final class SuccessorSearch {
    /** A guest that has offered to, and where the room sees its datagrams come from. */
    public record Successor(UdpEndpoint endpoint, SuccessorOffer offer) {}

    private final RoomLobby lobby;
    private final RoomJournal journal;

    SuccessorSearch(RoomLobby lobby, RoomJournal journal) {
        this.lobby = lobby;
        this.journal = journal;
    }

    /** Whether a guest may be given the journal: that has no hidden state, and no one guest is a majority of the voters. */
    public boolean isAllowed() {
        return !lobby.rules().mode().hasViews() && journal.voters().size() > 1;
    }

    /** Asks the guests, if a successor {@link #isAllowed}, and returns the offers that have come. */
    public List<Successor> find() {
        var found = new ArrayList<Successor>();
        for (Member guest : isAllowed() ? journal.voters() : List.<Member>of()) {
            guest.connection().askForSuccessorOffer();
            Optional<UdpEndpoint> endpoint =
                    Optional.ofNullable(guest.link().path()).flatMap(DatagramSender::endpoint);
            endpoint.flatMap(at -> guest.connection().successorOffer().map(offer -> new Successor(at, offer)))
                    .ifPresent(found::add);
        }
        return found;
    }
}
