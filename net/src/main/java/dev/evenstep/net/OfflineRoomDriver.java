package dev.evenstep.net;

import dev.evenstep.Stats;
import dev.evenstep.net.port.ProcessClock;
import dev.evenstep.room.Room;
import dev.evenstep.time.Nanos;
import dev.evenstep.transport.DatagramPath;

/** Runs a room on its only member's thread, with no socket or timer. Its time stands still while that member is not updated. */
final class OfflineRoomDriver implements InProcessTransport.Driver {
    // No frame takes this long, so a longer gap is a pause.
    private static final long LONGEST_FRAME = 250 * Nanos.MILLI;

    private final Room room;
    private long polledAt = ProcessClock.now();
    private long now = polledAt;

    OfflineRoomDriver(Room room) {
        this.room = room;
    }

    @Override
    public void input(Runnable input) {
        input.run();
    }

    @Override
    public DatagramPath path(DatagramPath back) {
        return (datagram, length) -> room.receive(back, datagram, length, now);
    }

    @Override
    public void beforePoll() {
        long gap = ProcessClock.now() - polledAt;
        polledAt += gap;
        now += gap > LONGEST_FRAME ? Nanos.MILLI : gap;
        room.advance(now);
    }

    @Override
    public long now() {
        return now;
    }

    @Override
    public void close() {
        room.close("The host closed the room.");
    }

    @Override
    public Stats.Traffic traffic() {
        return Stats.Traffic.NONE;
    }
}
