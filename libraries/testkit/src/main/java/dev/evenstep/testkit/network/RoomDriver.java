package dev.evenstep.testkit.network;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.lobby.AuthResult;
import dev.evenstep.lobby.RoomEnvironment;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.Redirect;
import dev.evenstep.room.ControlConnection;
import dev.evenstep.room.Room;
import dev.evenstep.room.RoomSnapshot;
import dev.evenstep.time.Nanos;
import dev.evenstep.transport.DatagramSender;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;

/** Runs the real room on the simulator's time: at once for whatever arrives, and whenever it asks to be woken. */
public final class RoomDriver {
    public final RoomCode code;
    private final RoomEnvironment environment;
    public Room room;
    public DriftingClock clock;

    private final SimulationContext world;
    private long wakeAt = Nanos.NEVER;
    private final List<ControlChannel> lines = new ArrayList<>();
    private boolean dead;
    private boolean refusing;
    private boolean moving;

    public RoomDriver(
            SimulationContext world, GameInfo game, Rules rules, DriftingClock clock, RoomEnvironment environment) {
        this.world = world;
        this.clock = clock;
        this.environment = environment;
        LongSupplier random = world.newDice()::nextLong;
        code = RoomCode.random(random);
        room = new Room(code, game, rules, random, SimulatedPacketCipher::new, environment);
    }

    /** Moves the room to a machine with another clock, which takes {@code nanos}. Returns false if it cannot move now. */
    public boolean move(DriftingClock next, long nanos) {
        RoomSnapshot roomSnapshot = dead || moving ? null : room.pack(now()).orElse(null);
        if (roomSnapshot != null) {
            moving = true;
            world.scheduler.after(nanos, () -> arrive(RoomSnapshot.CODEC.encode(roomSnapshot), next));
        }
        return roomSnapshot != null;
    }

    private void arrive(Bytes roomSnapshot, DriftingClock next) {
        room.redirect(new Redirect("elsewhere"));
        clock = next;
        try {
            RoomSnapshot snapshot = RoomSnapshot.CODEC.decode(roomSnapshot);
            room = new Room(
                    snapshot.code(),
                    snapshot.game(),
                    snapshot.rules(),
                    world.newDice()::nextLong,
                    SimulatedPacketCipher::new,
                    environment);
            room.unpack(snapshot, now());
        } catch (MalformedException e) {
            throw new AssertionError("A room cannot read what another has packed.", e);
        }
        moving = false;
        wakeAt = Nanos.NEVER;
        advance();
    }

    ControlConnection connect(ControlChannel line, boolean local) {
        lines.add(line);
        return room.connect(line, local ? AuthResult.LOCAL : AuthResult.ANYONE);
    }

    void message(ControlConnection from, byte[] bytes) {
        if (isRunning()) {
            room.receive(from, bytes, now());
            advance();
        }
    }

    void disconnected(ControlConnection connection) {
        if (isRunning()) {
            room.disconnected(connection);
            advance();
        }
    }

    void datagram(DatagramSender from, SimLink.Datagram datagram) {
        if (isRunning() && room.receive(from, datagram.bytes, datagram.bytes.length, now())) {
            datagram.accepted();
            advance();
        }
    }

    /** The room's process stops for good. If its machine goes on, that closes its connections and refuses new ones. */
    public void kill(boolean machineGoesOn) {
        dead = true;
        refusing = machineGoesOn;
        if (machineGoesOn) {
            lines.forEach(ControlChannel::close);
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
