package dev.evenstep.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.Controls;
import dev.evenstep.Dice;
import dev.evenstep.GameInfo;
import dev.evenstep.GameType;
import dev.evenstep.Late;
import dev.evenstep.Limits;
import dev.evenstep.Mode;
import dev.evenstep.Setup;
import dev.evenstep.input.InputCell;
import dev.evenstep.input.InputLog;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.rollback.RollbackSimulation;
import dev.evenstep.state.Snapshot;
import dev.evenstep.testkit.Violation.Invariant;
import dev.evenstep.testkit.invariants.ConfirmedHistory;
import dev.evenstep.testkit.invariants.DeliveryChecker;
import dev.evenstep.testkit.invariants.InputChecker;
import dev.evenstep.testkit.invariants.MemberChecker;
import dev.evenstep.testkit.network.SimLink;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Breaks each invariant on purpose, to see that the simulator would notice. */
class InvariantsTest {
    private static void breaks(Invariant invariant, Runnable run) {
        assertThatThrownBy(run::run)
                .isInstanceOfSatisfying(
                        Violation.class,
                        violation -> assertThat(violation.invariant())
                                .as(violation.getMessage())
                                .isEqualTo(invariant));
    }

    /** Every packet of it ends with the last byte of the guest's newest input. */
    private static Simulation<Toy> restlessDuel(Late late) {
        Controls<Toy> restless = (game, input) -> input.putShort(2 * input.tick());
        var match = Simulation.of(Toy.HELD)
                .link(Profile.rtt(40))
                .rules(r -> r.withLate(late).withTickLimit(600))
                .player(1, m -> m.controls(restless))
                .start();
        match.runUntilTick(100);
        return match;
    }

    private static void alterLastByte(Player<?> player, Direction direction) {
        var forger = new Forger(player, direction);
        (direction == Direction.UP ? player.transport.up : player.transport.down).tap(datagram -> {
            byte[] plaintext = forger.open(datagram);
            plaintext[plaintext.length - 1] ^= 1;
            return forger.seal(plaintext, 0);
        });
    }

    @Test
    void aRoomThatTellsOneMemberAnotherRow() {
        var match = restlessDuel(Late.WAIT);
        alterLastByte(match.player(1), Direction.DOWN);

        breaks(Invariant.ONE_LOG, match::runToEnd);
    }

    @Test
    void aViewThatIsNotWhatWasEncoded() {
        var match = Simulation.of(Walkers.TYPE).rules(r -> r.withTickLimit(600)).start();
        match.runUntilTick(100);
        alterLastByte(match.player(1), Direction.DOWN);

        breaks(Invariant.TRUE_VIEWS, match::runToEnd);
    }

    @Test
    void aDifferenceFromTheOfflineRunIsNamed() {
        var steps = new AtomicInteger();
        GameType<Toy> inState = Toy.with((toy, tick) -> toy.actions[1] += steps.incrementAndGet());
        GameType<Toy> inEffect = Toy.with((toy, tick) -> tick.emit(77, 0, steps.incrementAndGet()));

        assertThatThrownBy(() -> Simulation.of(inState).start().runUntilTick(100))
                .hasMessageContaining("actions[1]: here ");
        assertThatThrownBy(() -> Simulation.of(inEffect).start().runUntilTick(100))
                .hasMessageContaining("here Effect[tick=0, kind=77");
    }

    @Test
    void aFieldThatIsNotSaved() {
        var forgotten = new IdentityHashMap<Toy, Integer>();
        var type = Toy.with((toy, tick) -> toy.sum += forgotten.merge(toy, 1, Integer::sum));

        breaks(
                Invariant.SAME_AS_OFFLINE,
                () -> Simulation.of(type).link(Profile.FAR).start().runUntilTick(600));
    }

    @Test
    void anEffectThatDependsOnSomethingOutsideTheState() {
        var outside = new AtomicInteger();
        var type = Toy.with((toy, tick) -> tick.emit(1, outside.incrementAndGet()));

        breaks(Invariant.SAME_AS_OFFLINE, () -> Simulation.of(type).start().runUntilTick(30));
    }

    @ParameterizedTest
    @EnumSource
    void aCellThatItsOwnerNeverGave(Late late) {
        var match = restlessDuel(late);
        alterLastByte(match.player(1), Direction.UP);

        breaks(Invariant.HONEST_CELLS, match::runToEnd);
    }

    @ParameterizedTest
    @ValueSource(strings = {"2 1", "1 1 2", "2"})
    void actionsThatAreReorderedDoubledOrDropped(String confirmed) {
        GameInfo game = Toy.ACTIONS.info();
        var check =
                new InputChecker(game.input(), Toy.ACTIONS.rules().withSeats(1).withLate(Late.FILL));
        var log = new InputLog(game, 1);
        check.given(0, this, 0, action("1").toBytes());
        check.given(0, this, 0, action("2").toBytes());

        breaks(
                Invariant.HONEST_CELLS,
                () -> Arrays.stream(confirmed.split(" ")).forEach(action -> {
                    log.column(0).append(action(action));
                    check.confirmed(log.end() - 1, log);
                }));
    }

    private static InputCell action(String value) {
        var cell = new InputCell(Toy.ACTIONS.info().input());
        cell.put(Byte.parseByte(value));
        return cell;
    }

    @ParameterizedTest
    @ValueSource(strings = {"doubled", "never seen"})
    void aCommandThatIsDoubledOrVanishes(String fault) {
        var checker = new DeliveryChecker(new Dice(1));
        var plan = Orders.plan(Mode.LOCKSTEP, 60, 60).rules(r -> r.withTickLimit(300));
        plan.history = fault.equals("doubled") ? checker.and(checker) : HistoryListener.NONE;
        var match = plan.start();
        checker.new Sender(match.player(1).net(), () -> true).sendCommand();

        breaks(Invariant.DELIVERY, () -> {
            match.runToEnd();
            checker.requireAllAccountedFor();
        });
    }

    @Test
    void aReliableNoteThatNeverReachesItsListener() {
        var checker = new DeliveryChecker(new Dice(1));
        var room = Orders.plan(Mode.LOCKSTEP, 60, 60).lobby();
        List<DeliveryChecker.Sender> senders = room.players().stream()
                .map(player -> checker.new Sender(player.net(), () -> true))
                .toList();
        senders.get(0).sendNotes();
        room.runFor(Duration.ofSeconds(5));

        breaks(Invariant.DELIVERY, checker::requireAllAccountedFor);
    }

    @Test
    void aNonceThatIsUsedTwice() {
        var match = restlessDuel(Late.WAIT);
        var forger = new Forger(match.player(1), Direction.UP);
        match.player(1).transport.up.tap(datagram -> forger.seal(forger.open(datagram), -1));

        breaks(Invariant.BOUNDS, match::runToEnd);
    }

    @Test
    void aDatagramThatIsTooLarge() {
        var match = restlessDuel(Late.WAIT);
        match.player(1).transport.up.tap(datagram -> Arrays.copyOf(datagram, Limits.DATAGRAM_BYTES + 1));

        breaks(Invariant.BOUNDS, match::runToEnd);
    }

    @Test
    void aFollowerBeyondItsWindow() {
        Setup setup = Setup.of(Toy.HELD.rules().withWindow(2), 1);
        var log = new InputLog(Toy.HELD.info(), 2);
        var memberChecker = new MemberChecker("player", new ConfirmedHistory(Toy.HELD, false), false, () -> 0);
        var rollbackSimulation =
                new RollbackSimulation<>(Toy.HELD, setup, Snapshot.START, log, memberChecker, memberChecker);
        IntStream.range(0, 3).forEach(tick -> rollbackSimulation.step());

        breaks(Invariant.BOUNDS, () -> memberChecker.inspect(rollbackSimulation, setup.rules(), 60));
    }

    @Test
    void bytesFromNowhereThatAreAccepted() {
        var match = restlessDuel(Late.WAIT);
        SimLink up = match.player(1).transport.up;
        var forger = new Forger(match.player(1), Direction.UP);
        up.tap(datagram -> {
            up.inject(forger.seal(forger.open(datagram), 5));
            return datagram;
        });

        breaks(Invariant.NOISE_IGNORED, match::runToEnd);
    }

    @Test
    void realNoiseChangesNothingAtAll() {
        assertThat(scenario(0.5).trace()).isEqualTo(scenario(0).trace());
    }

    @Test
    void aMatchThatDoesNotResume() {
        var match = restlessDuel(Late.WAIT);
        match.player(1).outage(Duration.ofSeconds(5), Direction.BOTH);
        match.runFor(Duration.ofSeconds(1));
        match.healAndRequireProgress(Duration.ofMillis(500));
        match.player(1).transport.tunnels = false;
        match.player(1).transport.up.tap(datagram -> new byte[0]);
        match.runFor(Duration.ofSeconds(1));

        breaks(Invariant.PROGRESS, () -> match.healAndRequireProgress(Duration.ofMillis(500)));
    }

    @Test
    void controlsThatUseUnseededRandomness() {
        Simulation.requireRepeatable(() -> scenario(0));
        var random = new SecureRandom();

        breaks(
                Invariant.REPEATABLE,
                () -> Simulation.requireRepeatable(() -> {
                    var match = Simulation.of(Toy.HELD)
                            .player(1, m -> m.controls((game, input) -> input.putShort(random.nextInt())))
                            .start();
                    match.runUntilTick(10);
                    return match;
                }));
    }

    @Test
    @Timeout(120)
    void aSecondJvmGivesTheSameTrace() throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        // The flag makes every identity hash 1, so any dependence on their order shows.
        Process other = new ProcessBuilder(
                        java,
                        "-XX:+UnlockExperimentalVMOptions",
                        "-XX:hashCode=2",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Other.class.getName())
                .redirectErrorStream(true)
                .start();

        assertThat(new String(other.getInputStream().readAllBytes(), UTF_8).strip())
                .isEqualTo(Long.toString(scenario(0).trace()));
    }

    static Simulation<Toy> scenario(double noise) {
        var match = Simulation.of(Toy.ACTIONS)
                .players(3)
                .link(Profile.AWFUL)
                .noise(noise)
                .rules(r -> r.withTickLimit(600))
                .seed(42)
                .start();
        Checks.finishesInSync(match);
        return match;
    }

    static final class Other {
        private Other() {}

        public static void main(String[] args) {
            System.out.println(scenario(0).trace());
        }
    }
}
