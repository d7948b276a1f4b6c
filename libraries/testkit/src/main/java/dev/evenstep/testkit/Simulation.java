package dev.evenstep.testkit;

import dev.evenstep.Bytes;
import dev.evenstep.Ending;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.Stats;
import dev.evenstep.Text;
import dev.evenstep.journal.JournalStore;
import dev.evenstep.lobby.MemoryAccount;
import dev.evenstep.lobby.RoomEnvironment;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.replay.ReplayRecorder;
import dev.evenstep.room.HostRoomEnvironment;
import dev.evenstep.state.Snapshot;
import dev.evenstep.testkit.invariants.ConfirmedHistory;
import dev.evenstep.testkit.invariants.OneRoomChecker;
import dev.evenstep.testkit.network.DriftingClock;
import dev.evenstep.testkit.network.RoomDriver;
import dev.evenstep.testkit.network.SimHost;
import dev.evenstep.testkit.network.SimTransport;
import dev.evenstep.testkit.network.SimulationContext;
import dev.evenstep.time.Nanos;
import java.io.ByteArrayOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A room and its players on a simulated network. Nothing happens except inside a {@code run} method, which throws a
 * {@link Violation} as soon as one of the engine's invariants is broken.
 *
 * <pre>{@code
 * var match = Simulation.of(PONG).link(Profile.WIFI).seed(7).start();
 * match.runUntilTick(600);
 * match.player(1).outage(Duration.ofSeconds(3), Direction.BOTH);
 * match.runUntilTick(1200);
 * }</pre>
 */
public final class Simulation<G extends Game> {
    /** Longer than any of the engine's timeouts, so a wait of this length without progress will never end. */
    private static final Duration TIMEOUT = Duration.ofMinutes(3);

    final RoomDriver room;

    private final Plan<G> plan;
    private final ConfirmedHistory confirmedHistory;
    final SimulationContext world;
    private final FaultInjector faultInjector;
    private final List<Player<G>> players = new ArrayList<>();

    Simulation(Plan<G> plan) {
        this.plan = plan;
        faultInjector = new FaultInjector(plan.faults);
        world = new SimulationContext(plan.seed, faultInjector, plan.noise);
        Rules rules = plan.rules.seed().isPresent() ? plan.rules : plan.rules.withSeed(plan.seed);
        world.peerNetwork.conditions = plan.directLink;
        checkSeats(plan);
        confirmedHistory = new ConfirmedHistory(plan.type, plan.restartable || plan.hasBackup);
        DriftingClock roomClock = newClock(plan.hosted ? plan.machine(0).clockRate : 1);
        room = new RoomDriver(
                world,
                plan.type.info(),
                rules,
                roomClock,
                new RoomDriver.Durability(plan.restartable, plan.hasBackup),
                plan.link,
                environments(roomClock));
        for (int seat = 0; seat < rules.memberSeats() - plan.freeSeats; ) {
            Machine<G> machine = plan.machine(players.size());
            List<Integer> seats = IntStream.range(
                            seat, seat + machine.options.seats().size())
                    .boxed()
                    .toList();
            Player<G> player = add(machine, seats);
            runUntil(() -> player.net().phase() != Netplay.Phase.CONNECTING);
            seat += seats.size();
        }
    }

    /** Starts another machine, which joins the room as it now is. It is set up as the plan says, and then adjusted. */
    public Player<G> join(Consumer<Machine<G>> adjust) {
        Machine<G> machine = plan.machine(players.size());
        adjust.accept(machine);
        return add(machine, List.of());
    }

    /** {@code seats} are those by which a fault script knows it. */
    private Player<G> add(Machine<G> machine, List<Integer> seats) {
        boolean hosts = plan.hosted && players.isEmpty();
        Conditions link = hosts ? null : Objects.requireNonNullElse(machine.link, plan.link);
        var transport = new SimTransport(
                world, room, hosts ? room.clock : newClock(machine.clockRate), seats, link, this::roomTraffic);
        confirmedHistory.tainted |= machine.forked;
        var player = new Player<>("player " + players.size(), world, room, confirmedHistory, machine, transport);
        players.add(player);
        return player;
    }

    /** Starts to plan a simulation of a game. */
    public static <G extends Game> Plan<G> of(GameType<G> type) {
        return new Plan<>(type);
    }

    /** Runs {@code scenario} twice, and throws a {@link Violation} unless both runs send the same at the same times. */
    public static void requireRepeatable(Supplier<? extends Simulation<?>> scenario) {
        scenario.get().requireTrace(scenario.get().trace());
    }

    private static void checkSeats(Plan<?> plan) {
        for (Faults.Fault fault : plan.faults.list()) {
            int seat = fault.scope().seat();
            if (seat >= plan.rules.seats() || (seat == 0 && plan.hosted)) {
                throw new IllegalArgumentException(fault.line()
                        .about(
                                seat == 0
                                        ? "seat 0 hosts the room, so it has no link."
                                        : "there is no seat " + seat + "."));
            }
        }
    }

    private RoomDriver.Environments environments(DriftingClock roomClock) {
        Consumer<IOException> fail = cause -> {
            throw new UncheckedIOException(cause);
        };
        HistoryListener recorder = plan.recording == null ? HistoryListener.NONE : recorder(plan.recording, fail);
        HistoryListener hosts = plan.hosted
                ? HostRoomEnvironment.of(
                                plan.type,
                                plan.machine(0).options,
                                "",
                                MemoryAccount.UNLIMITED,
                                HistoryListener.NONE,
                                JournalStore.NONE,
                                fail)
                        .history()
                : HistoryListener.NONE;
        HistoryListener history = confirmedHistory
                .and(recorder)
                .and(plan.history)
                .and(new HistoryListener() {
                    @Override
                    public void begin(Setup setup) {
                        long origin =
                                world.now() + (long) (setup.rules().countdown().toNanos() / roomClock.rate());
                        faultInjector.begin(origin - Nanos.SECOND / 2, origin);
                    }
                });
        var rooms = new OneRoomChecker(history, (epoch, end) -> {
            confirmedHistory.onRecovery(epoch, end);
            players.forEach(player -> player.onRecovery(epoch, end));
        });
        return (epoch, journal) -> new RoomEnvironment() {
            @Override
            public HistoryListener history() {
                return rooms.of(epoch).and(epoch == 0 ? hosts : HistoryListener.NONE);
            }

            @Override
            public JournalStore journal() {
                return journal;
            }

            @Override
            public Optional<GameType<?>> game() {
                return Optional.of(plan.type);
            }

            @Override
            public boolean simulatesInputSyncMatches() {
                return plan.serverHasGame;
            }

            @Override
            public int snapshotRecipientsAtOnce() {
                return plan.hosted && epoch == 0 ? 1 : RoomEnvironment.super.snapshotRecipientsAtOnce();
            }

            /** The plan's seed decides everything. */
            @Override
            public void check(Rules rules) {}
        };
    }

    /** As on a server, a recovered room opens a new stream, which begins with what was recorded before. */
    private HistoryListener recorder(Options.Recording to, Consumer<IOException> onFailure) {
        var copy = new ByteArrayOutputStream();
        Options.Recording copying = () -> new FilterOutputStream(to.open()) {
            @Override
            public void write(byte[] bytes, int from, int length) throws IOException {
                out.write(bytes, from, length);
                copy.write(bytes, from, length);
            }
        };
        ReplayRecorder recorder = ReplayRecorder.ofRoom(plan.type.info(), copying, onFailure);
        return new HistoryListener() {
            @Override
            public void begin(Setup setup) {
                copy.reset();
            }

            @Override
            public void resume(Setup setup, Snapshot start, int end) {
                recorder.catchUp();
                recorder.close();
                recorder.continueFrom(Bytes.of(copy.toByteArray()));
                copy.reset();
            }
        }.and(recorder);
    }

    private DriftingClock newClock(double rate) {
        return new DriftingClock(world.newDice().nextInt(Integer.MAX_VALUE) * Nanos.MICRO, rate);
    }

    private Stats.Traffic roomTraffic() {
        List<SimTransport> guests = players.stream()
                .map(player -> player.transport)
                .filter(guest -> !guest.up.isLocal())
                .toList();
        return new Stats.Traffic(
                guests.stream()
                        .mapToLong(guest -> guest.down.sent().sentBytes())
                        .sum(),
                guests.stream()
                        .mapToLong(guest -> guest.down.sent().sentPackets())
                        .sum(),
                guests.stream().mapToLong(guest -> guest.up.deliveredBytes()).sum());
    }

    /** Players are numbered from 0, in the order in which they came. */
    public Player<G> player(int index) {
        return players.get(index);
    }

    /** All that have ever come, spectators and dead ones too. */
    public List<Player<G>> players() {
        return List.copyOf(players);
    }

    /** A line of warning for each fault of the script that has not happened. */
    public List<String> unusedFaults() {
        return faultInjector.unused(world.now()).stream()
                .map(line -> line.about("the run ended before this fault."))
                .toList();
    }

    /** The virtual time since the simulation began. */
    public Duration time() {
        return Duration.ofNanos(world.now());
    }

    /** A digest of every byte sent so far, and of when. It depends on the plan and the seed alone. */
    public long trace() {
        return world.trace();
    }

    /** Throws a {@link Violation} unless {@code expected} is this run's {@link #trace}. */
    public void requireTrace(long expected) {
        if (trace() != expected) {
            throw new Violation(Violation.Invariant.REPEATABLE, "the same seed gave two different runs");
        }
    }

    /** Makes everyone ready, and runs until all are counting down or one has been put out of the room. If the game's factory throws, so does this. */
    public void startMatch() {
        List<Player<G>> here = players.stream().filter(Player::isInRoom).toList();
        List<Optional<Ending>> before =
                here.stream().map(player -> player.net().ending()).toList();
        // A game may fail so early that its match is never seen to run.
        BooleanSupplier someoneLeft = () -> !here.stream().allMatch(Player::isInRoom)
                || IntStream.range(0, here.size())
                        .anyMatch(i -> hasFailed(here.get(i))
                                && !here.get(i).net().ending().equals(before.get(i)));
        here.forEach(player -> player.net().rematch());
        Netplay<G> owner = here.get(0).net();
        if (plan.freeSeats > 0) {
            runUntil(() -> someoneLeft.getAsBoolean()
                    || owner.lobby()
                            .filter(lobby -> lobby.members().size() == here.size() && lobby.allReady())
                            .isPresent());
            owner.start();
        }
        runUntil(() -> someoneLeft.getAsBoolean() || here.stream().allMatch(Player::isInMatch));
        confirmedHistory.factoryFailure().ifPresent(failure -> {
            throw failure.rethrowCause();
        });
    }

    private static boolean hasFailed(Player<?> player) {
        return player.net()
                .ending()
                .filter(ending -> ending.reason() == Ending.Reason.GAME_ERROR)
                .isPresent();
    }

    /**
     * Moves a server's room to another server, as a cluster does when one drains. It is on its way for {@code length}. Returns
     * false if it cannot move now.
     */
    public boolean moveRoom(Duration length) {
        return moveRoom(Duration.ZERO, length);
    }

    /** The same, once members have had {@code notice} to connect to that server. */
    boolean moveRoom(Duration notice, Duration length) {
        return players.stream().noneMatch(player -> player.isHost() && !player.isDead())
                && room.current().handOver(notice.toNanos(), length.toNanos());
    }

    /** Kills the server that has the room, and starts it again after {@code downFor}. A backup may have taken over by then. */
    public void killRoom(Duration downFor) {
        killRoom(downFor, true);
    }

    void killRoom(Duration downFor, boolean machineGoesOn) {
        if (!(plan.restartable || plan.hasBackup)
                || players.stream().anyMatch(player -> player.isHost() && !player.isDead())) {
            throw new IllegalStateException(
                    "The plan must be restartable. To kill a hosting player's room, crash that player.");
        }
        SimHost killed = room.current();
        killed.kill(machineGoesOn);
        world.scheduler.after(downFor.toNanos(), killed::restart);
    }

    /** For a time the room reaches neither its backup nor those players. */
    public void partitionRoom(Collection<Player<G>> from, Duration length) {
        List<SimTransport> guests = from.stream()
                .filter(player -> !player.isHost())
                .map(player -> player.transport)
                .toList();
        room.current().partition(guests::contains, length.toNanos());
    }

    /** Runs for that much virtual time. */
    public void runFor(Duration length) {
        world.scheduler.run(() -> false, world.now() + length.toNanos());
    }

    void runUpTo(Duration length, BooleanSupplier done) {
        world.scheduler.run(done, world.now() + length.toNanos());
    }

    /** Runs until {@code done}, which must come within three minutes of the last tick that anyone confirmed. */
    public void runUntil(BooleanSupplier done) {
        long progress = -1;
        while (!world.scheduler.run(done, world.now() + TIMEOUT.toNanos())) {
            long confirmed = players.stream().mapToLong(Player::confirmedTick).sum();
            if (confirmed == progress) {
                throw new Violation(
                        Violation.Invariant.PROGRESS,
                        "nothing has happened for " + TIMEOUT.toMinutes() + " minutes: " + phases());
            }
            progress = confirmed;
        }
    }

    /** Runs until everyone who is still in the match has confirmed {@code tick} ticks. */
    public void runUntilTick(int tick) {
        runUntil(() -> {
            for (Player<G> player : players) {
                if (player.isInMatch() && player.confirmedTick() < tick) {
                    return false;
                }
            }
            return true;
        });
    }

    /** Runs until the match is over for everyone. Without a tick limit, that must be within an hour of play. */
    public void runToEnd() {
        int hour = (int) Duration.ofHours(1).toSeconds() * plan.type.info().tickRate();
        int from = players.stream().mapToInt(Player::confirmedTick).max().orElse(0);
        boolean unlimited = players.stream()
                .filter(Player::isInMatch)
                .anyMatch(player -> player.net().setup().rules().tickLimit() == Rules.NO_LIMIT);
        runUntilTick(unlimited ? from + hour : Integer.MAX_VALUE);
        if (players.stream().anyMatch(Player::isInMatch)) {
            throw new Violation(
                    Violation.Invariant.PROGRESS,
                    "the match has not ended in an hour of play. Call Tick.finish in the game, or give Rules.withTickLimit");
        }
    }

    /** Ends all outages, freezes and scripted faults, and demands that everyone is playing, or has ended, within {@code bound}. */
    public void healAndRequireProgress(Duration bound) {
        faultInjector.stop();
        players.forEach(Player::heal);
        int target = players.stream().mapToInt(Player::tick).max().orElseThrow() + 1;
        BooleanSupplier resumed = () -> players.stream()
                .allMatch(player -> player.isInMatch()
                        ? player.isPlaying() && player.confirmedTick() >= target
                        : player.isDead() || player.net().phase() != Netplay.Phase.CONNECTING);
        if (!world.scheduler.run(resumed, world.now() + bound.toNanos())) {
            throw new Violation(
                    Violation.Invariant.PROGRESS,
                    "play did not resume within " + bound.toMillis() + " ms of healing: " + phases());
        }
    }

    private List<String> phases() {
        return players.stream()
                .map(player -> Text.slug(player.net().phase()) + " at " + player.confirmedTick())
                .toList();
    }
}
