package dev.evenstep.net.host;

import dev.evenstep.Events;
import dev.evenstep.Transport;
import dev.evenstep.net.Home;
import dev.evenstep.net.store.ReportFolder;
import dev.evenstep.net.store.SeatToken;
import dev.evenstep.transport.CustomTransportDriver;
import dev.evenstep.transport.ReceiveQueue;
import java.io.IOException;
import java.util.Queue;

/** Drives the client of a player whose room is in its own process. Closing it closes the room. */
abstract class RoomOwnerDriver extends CustomTransportDriver {
    /** A recording that has failed on the room's thread, of which the game's thread has yet to hear. */
    private final Queue<IOException> failures;

    private final Events events;

    RoomOwnerDriver(Transport toRoom, ReceiveQueue received, Home home, Events events, Queue<IOException> failures) {
        super(toRoom, received, SeatToken.random(), new ReportFolder(home)::save);
        this.events = events;
        this.failures = failures;
    }

    @Override
    public boolean hostsRoom() {
        return true;
    }

    @Override
    public long poll(Inbox inbox) {
        while (!failures.isEmpty()) {
            events.recordingFailed(failures.remove());
        }
        return super.poll(inbox);
    }
}
