package dev.evenstep.testkit;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.link.DataPath;
import dev.evenstep.room.Connection;
import dev.evenstep.room.Keeper;
import dev.evenstep.room.Luggage;
import dev.evenstep.room.Pass;
import dev.evenstep.room.Room;
import dev.evenstep.wire.Line;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message.Redirect;
import dev.evenstep.wire.Nanos;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;

/** Runs the real room on the simulator's time: at once for whatever arrives, and whenever it asks to be woken. */
final class RoomDriver {
    final RoomCode code;
    private final Keeper keeper;
    Room room;
    Clock clock;

    private final World world;
    private long wakeAt = Nanos.NEVER;
    private final List<Line> lines = new ArrayList<>();
    private boolean dead;
    private boolean refusing;
    private boolean moving;

    RoomDriver(World world, GameInfo game, Rules rules, Clock clock, Keeper keeper) {
        this.world = world;
        this.clock = clock;
        this.keeper = keeper;
        RandomGenerator random = world.newDice()::nextLong;
        code = RoomCode.random(random);
        room = new Room(code, game, rules, random, keeper);
    }

    /** Moves the room to a machine with another clock, which takes {@code nanos}. Returns false if it cannot move now. */
    boolean move(Clock next, long nanos) {
        Luggage luggage = dead || moving ? null : room.pack(now()).orElse(null);
        if (luggage != null) {
            moving = true;
            world.scheduler.after(nanos, () -> arrive(luggage.toBytes(), next));
        }
        return luggage != null;
    }

    private void arrive(Bytes luggage, Clock next) {
        room.redirect(new Redirect("elsewhere"));
        clock = next;
        try {
            room = Room.unpack(Luggage.of(luggage), world.newDice()::nextLong, keeper, now());
        } catch (Malformed e) {
            throw new AssertionError("A room cannot read what another has packed.", e);
        }
        moving = false;
        wakeAt = Nanos.NEVER;
        advance();
    }

    Connection connect(Line line, boolean local) {
        lines.add(line);
        return room.connect(line, local ? Pass.LOCAL : Pass.ANYONE);
    }

    void message(Connection from, byte[] bytes) {
        if (isRunning()) {
            room.receive(from, bytes, now());
            advance();
        }
    }

    void disconnected(Connection connection) {
        if (isRunning()) {
            room.disconnected(connection);
            advance();
        }
    }

    void datagram(DataPath from, Wire.Datagram datagram) {
        if (isRunning() && room.receive(from, datagram.bytes, datagram.bytes.length, now())) {
            datagram.accepted();
            advance();
        }
    }

    /** The room's process stops for good. If its machine goes on, that closes its connections and refuses new ones. */
    void kill(boolean machineGoesOn) {
        dead = true;
        refusing = machineGoesOn;
        if (machineGoesOn) {
            lines.forEach(Line::close);
        }
    }

    void close() {
        if (!dead) {
            room.close("The host closed the room.");
            kill(true);
        }
    }

    private boolean isRunning() {
        return !dead && !moving;
    }

    boolean isDead() {
        return dead;
    }

    boolean isRefusing() {
        return refusing;
    }

    private long now() {
        return clock.local(world.now());
    }

    private void advance() {
        long time = clock.global(room.advance(now()));
        if (time < wakeAt) {
            wakeAt = time;
            world.scheduler.at(time, () -> {
                if (time == wakeAt && isRunning()) {
                    wakeAt = Nanos.NEVER;
                    advance();
                }
            });
        }
    }
}
