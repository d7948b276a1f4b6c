package dev.evenstep.match;

import dev.evenstep.Controls;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Options;
import dev.evenstep.Setup;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.smoothing.SceneObservers;
import dev.evenstep.transport.ClientIoDriver;
import dev.evenstep.transport.RoomConnection;
import dev.evenstep.transport.p2p.PeerConnections;
import java.util.List;

/** What every match of one member shares. */
public record ClientContext<G extends Game>(
        GameType<G> type,
        Controls<? super G> controls,
        Options options,
        ClientIoDriver driver,
        RoomConnection connection,
        PeerConnections peers,
        EventSink events,
        HistoryListener history,
        SceneObservers observers) {
    /** Returns {@code seats}, unless the room has given this member more than it asked for, or some that the match lacks. */
    public List<Integer> checkSeats(List<Integer> seats, Setup setup) throws MalformedException {
        if (seats.size() > Math.max(1, options.seats().size())
                || seats.stream().anyMatch(seat -> seat >= setup.seats())) {
            throw new MalformedException("seats that this member cannot play");
        }
        return seats;
    }
}
