package dev.evenstep.net;

import dev.evenstep.Stats;
import dev.evenstep.room.Room;

/** Runs a room on its only member's thread, with no socket or timer. */
final class LocalDriver implements InProcessTransport.Driver {
    private final Room room;

    LocalDriver(Room room) {
        this.room = room;
    }

    @Override
    public void input(Runnable input) {
        input.run();
    }

    @Override
    public void beforePoll() {
        room.advance(Clock.now());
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
