package dev.evenstep.testkit;

import dev.evenstep.Controls;
import dev.evenstep.Ending;
import dev.evenstep.Game;
import dev.evenstep.Netplay;
import dev.evenstep.Stats;
import dev.evenstep.client.Client;
import dev.evenstep.play.Follower;
import dev.evenstep.wire.Nanos;
import java.time.Duration;

/** One simulated machine: a real client in a render loop, and the faults that can befall it. */
public final class Player<G extends Game> {
    final SimTransport transport;

    private final World world;
    private final Machine<G> machine;
    private final Witness witness;
    private final Client<G> client;
    private final Runnable killRoom;
    private final double frameNanos;
    private final long firstFrameAt;
    private long frames;
    private long frozenUntil;
    private boolean dead;

    Player(String name, World world, RoomDriver room, Truth truth, Machine<G> machine, SimTransport transport) {
        this.world = world;
        this.machine = machine;
        this.transport = transport;
        killRoom = transport.up.isLocal() ? room::kill : () -> {};
        witness = new Witness(name, truth, machine.options.events(), machine.forked);
        Controls<? super G> controls = machine.controls == null ? machine.type.bot() : machine.controls;
        var watched = new WatchedControls<G>(controls, machine.type.info().input(), witness);
        client = new Client<>(
                machine.type,
                room.code,
                watched,
                machine.options.events(witness).autoStart(false),
                transport,
                witness);
        frameNanos = Nanos.SECOND / machine.framesPerSecond / machine.clockRate;
        firstFrameAt = world.now() + (long) (world.newDice().nextDouble() * frameNanos);
        world.scheduler.at(firstFrameAt, this::frame);
    }

    private void frame() {
        if (dead) {
            return;
        }
        if (world.now() >= frozenUntil) {
            client.update();
            client.follower()
                    .ifPresent(follower -> witness.inspect(
                            follower,
                            client.setup().rules(),
                            machine.type.info().tickRate()));
        }
        world.scheduler.at(firstFrameAt + (long) (++frames * frameNanos), this::frame);
    }

    /** What the game's own code would hold. */
    public Netplay<G> net() {
        return client;
    }

    public G game() {
        return client.game();
    }

    public Stats stats() {
        return client.stats();
    }

    /** How many ticks it has simulated. */
    public int tick() {
        return client.tick();
    }

    /** How many of those are confirmed. */
    public int confirmedTick() {
        return client.follower().map(Follower::confirmed).orElse(0);
    }

    /** How many ticks it is ahead of the input that it has. */
    public int predictionDepth() {
        return client.follower()
                .map(follower -> Math.max(0, follower.simulated() - follower.known()))
                .orElse(0);
    }

    /** How its latest match ended; throws if it has not. */
    public Ending ending() {
        return client.ending().orElseThrow();
    }

    /** Whether it is running, and is in a match or counting down to one. */
    public boolean isInMatch() {
        return !dead && (client.phase() == Netplay.Phase.COUNTDOWN || client.phase() == Netplay.Phase.PLAYING);
    }

    boolean isInRoom() {
        return !dead && client.phase() != Netplay.Phase.CLOSED;
    }

    /** Changes its link from now on. */
    public void link(Conditions link) {
        if (transport.up.isLocal()) {
            throw new IllegalStateException("A hosting player has no link.");
        }
        transport.up.conditions(link);
        transport.down.conditions(link);
    }

    /** Nothing is delivered for a time, in one direction or both. */
    public void outage(Duration length, Direction direction) {
        long until = world.now() + length.toNanos();
        if (direction.includes(Direction.UP)) {
            transport.up.outUntil(until);
        }
        if (direction.includes(Direction.DOWN)) {
            transport.down.outUntil(until);
        }
    }

    /** Delays the control messages on their way to it, while datagrams pass. */
    public void holdControl(Duration length) {
        transport.toMember.holdUntil(world.now() + length.toNanos());
    }

    /** Its render loop stands still for a time. A room that it hosts goes on, as it has its own thread. */
    public void freeze(Duration length) {
        frozenUntil = world.now() + length.toNanos();
    }

    /** Its process is killed, with any room in it, and the system closes its connections. */
    public void crash() {
        dead = true;
        transport.toRoom.close();
        killRoom.run();
    }

    /** Its machine stops without a word. */
    public void vanish() {
        dead = true;
        transport.toRoom.cut();
        killRoom.run();
    }

    void heal() {
        frozenUntil = 0;
        outage(Duration.ZERO, Direction.BOTH);
    }
}
