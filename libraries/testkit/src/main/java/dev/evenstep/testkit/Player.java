package dev.evenstep.testkit;

import dev.evenstep.Bytes;
import dev.evenstep.Controls;
import dev.evenstep.Ending;
import dev.evenstep.Game;
import dev.evenstep.Lobby;
import dev.evenstep.Netplay;
import dev.evenstep.Stats;
import dev.evenstep.client.Client;
import dev.evenstep.match.MatchSession;
import dev.evenstep.rollback.InputSyncSession;
import dev.evenstep.rollback.RollbackSimulation;
import dev.evenstep.testkit.invariants.ConfirmedHistory;
import dev.evenstep.testkit.invariants.InputRecordingControls;
import dev.evenstep.testkit.invariants.MemberChecker;
import dev.evenstep.testkit.invariants.ReplicaChecker;
import dev.evenstep.testkit.network.RoomDriver;
import dev.evenstep.testkit.network.SimTransport;
import dev.evenstep.testkit.network.SimulationContext;
import dev.evenstep.time.Nanos;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** One simulated machine: a real client in a render loop, and the faults that can befall it. */
public final class Player<G extends Game> {
    final SimTransport transport;

    private final String name;
    private final SimulationContext world;
    private final RoomDriver room;
    private final ConfirmedHistory confirmedHistory;
    private final Machine<G> machine;
    private final double frameNanos;
    private final long firstFrameAt;
    private MemberChecker memberChecker;
    private Client<G> client;
    private Runnable afterFrame;
    private int processes;
    private long frames;
    private long frozenUntil;
    private boolean dead;

    Player(
            String name,
            SimulationContext world,
            RoomDriver room,
            ConfirmedHistory confirmedHistory,
            Machine<G> machine,
            SimTransport transport) {
        this.name = name;
        this.world = world;
        this.room = room;
        this.confirmedHistory = confirmedHistory;
        this.machine = machine;
        this.transport = transport;
        launch();
        frameNanos = Nanos.SECOND / machine.framesPerSecond / machine.clockRate;
        firstFrameAt = world.now() + (long) (world.newDice().nextDouble() * frameNanos);
        world.scheduler.at(firstFrameAt, this::frame);
    }

    private void launch() {
        memberChecker = new MemberChecker(name, confirmedHistory, machine.forked, transport::continuedEpoch);
        Controls<? super G> controls = machine.controls == null ? machine.type.bot() : machine.controls;
        var watched =
                new InputRecordingControls<G>(controls, machine.type.info().input(), memberChecker);
        var replicaChecker = new ReplicaChecker(
                name,
                confirmedHistory,
                () -> room.room
                        .lobby()
                        .flatMap(lobby -> lobby.member(id()))
                        .map(Lobby.Member::seats)
                        .orElse(client.seats()),
                () -> client.game());
        client = new Client<>(
                machine.type,
                room.code,
                watched,
                machine.options.copy().autoStart(false),
                transport,
                memberChecker.and(replicaChecker).and(machine.history));
        client.addListener(memberChecker);
        int process = ++processes;
        afterFrame = machine.onLaunch.apply(client, () -> !dead && processes == process);
    }

    private void frame() {
        if (!dead && world.now() >= frozenUntil) {
            client.update();
            afterFrame.run();
            simulation()
                    .ifPresent(rollbackSimulation -> memberChecker.inspect(
                            rollbackSimulation,
                            client.setup().rules(),
                            machine.type.info().tickRate()));
        }
        world.scheduler.at(firstFrameAt + (long) (++frames * frameNanos), this::frame);
    }

    boolean hasVoidRows() {
        return memberChecker.hasVoidRows();
    }

    /** The room of that epoch stands behind the rows before {@code end}. */
    void onRecovery(int epoch, int end) {
        MatchSession<G> session = client.session();
        boolean hasReported =
                isInMatch() && session != null && session.isSuspended() && transport.hasDeliveredReport(epoch);
        memberChecker.onRecovery(end, hasReported);
    }

    private Optional<RollbackSimulation<G>> simulation() {
        return client.session() instanceof InputSyncSession<G> session
                ? Optional.of(session.simulation())
                : Optional.empty();
    }

    /** What the game's own code would hold. A restart gives a new one. */
    public Netplay<G> net() {
        return client;
    }

    /** Its id in the lobby. */
    public int id() {
        return transport.welcome().member();
    }

    /** The state that it would draw. */
    public G game() {
        return client.game();
    }

    /** Its network figures. */
    public Stats stats() {
        return client.stats();
    }

    /** The datagrams that the room has sent it, lost ones too. */
    public Stats.Traffic inbound() {
        return transport.down.sent();
    }

    /** How many ticks it has simulated. */
    public int tick() {
        return client.tick();
    }

    /** How many of those are confirmed; with views, the tick of the newest. */
    public int confirmedTick() {
        MatchSession<G> session = client.session();
        return session == null ? 0 : session.confirmed();
    }

    /** How many ticks it is ahead of the input that it has. */
    public int predictionDepth() {
        return simulation()
                .map(rollbackSimulation -> Math.max(
                        0,
                        rollbackSimulation.simulated()
                                - rollbackSimulation.predictor().known()))
                .orElse(0);
    }

    /** The tick from which {@code seat} has been away in the rows that this member has confirmed, if it is away. */
    public OptionalInt awaySince(int seat) {
        return memberChecker.awaySince(seat);
    }

    /** How its latest match ended; throws if it has not. */
    public Ending ending() {
        return client.ending().orElseThrow();
    }

    /** The reports that it has written, by name. */
    public Map<String, Bytes> files() {
        return Collections.unmodifiableMap(transport.files);
    }

    /** Whether it is running, and is in a match or counting down to one. */
    public boolean isInMatch() {
        return !dead && client.phase().isInMatch();
    }

    /** Whether it is running on the match's clock, and its seats, if it has any, are present in its confirmed rows. */
    public boolean isPlaying() {
        return !dead
                && client.phase() == Netplay.Phase.PLAYING
                && client.seats().stream().allMatch(seat -> awaySince(seat).isEmpty());
    }

    /** Whether it has crashed or vanished, and has not been restarted. */
    public boolean isDead() {
        return dead;
    }

    /** Whether the room is in its process. */
    public boolean isHost() {
        return transport.up.isLocal();
    }

    boolean isInRoom() {
        return !dead && client.phase() != Netplay.Phase.CLOSED;
    }

    /** Changes its link from now on. */
    public void link(Conditions link) {
        requireGuest();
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

    /** No datagram passes for a time, in one direction or both, while the control stream does. */
    public void blockUdp(Duration length, Direction direction) {
        long until = world.now() + length.toNanos();
        if (direction.includes(Direction.UP)) {
            transport.up.blockUntil(until);
        }
        if (direction.includes(Direction.DOWN)) {
            transport.down.blockUntil(until);
        }
    }

    /** Its direct paths pass nothing for a time, while its link to the room does. */
    public void cutDirect(Duration length) {
        transport.directCutUntil = world.now() + length.toNanos();
    }

    /** Delays the control messages on their way to it, while datagrams pass. */
    public void holdControl(Duration length) {
        transport.connection().toMember.holdUntil(world.now() + length.toNanos());
    }

    /** Its control connection is reset, while datagrams pass. */
    public void breakControl() {
        requireGuest();
        transport.connection().reset();
    }

    /** It gets a new address, as on moving from one network to another. */
    public void changeAddress() {
        requireGuest();
        transport.move();
    }

    /** Its render loop stands still for a time. A room that it hosts goes on, as it has its own thread. */
    public void freeze(Duration length) {
        frozenUntil = world.now() + length.toNanos();
    }

    /** Its process is killed, with any room in it, and the system closes its connections. */
    public void crash() {
        die(true);
        transport.connection().abort();
    }

    /** Its machine stops without a word. */
    public void vanish() {
        die(false);
        transport.connection().cut();
    }

    private void die(boolean noticed) {
        dead = true;
        if (isHost()) {
            transport.connection().host().kill(noticed);
        }
    }

    /** After a crash, a new process joins with the same seat token. */
    public void restart() {
        requireGuest();
        dead = false;
        frozenUntil = 0;
        transport.reboot();
        launch();
    }

    private void requireGuest() {
        if (isHost()) {
            throw new IllegalStateException("A hosting player has no link, and its room dies with it.");
        }
    }

    void heal() {
        frozenUntil = 0;
        outage(Duration.ZERO, Direction.BOTH);
        cutDirect(Duration.ZERO);
    }
}
