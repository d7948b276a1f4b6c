package dev.evenstep.testkit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.Bytes;
import dev.evenstep.Delivery;
import dev.evenstep.Effect;
import dev.evenstep.Events;
import dev.evenstep.Late;
import dev.evenstep.Limits;
import dev.evenstep.Mode;
import dev.evenstep.Netplay;
import dev.evenstep.Refusal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A command comes out of the game's tick whole, once and in order, or its sender is told that it never will. */
class CommandsTest {
    private final RecordedEvents events = new RecordedEvents();

    /** Returns the digest that the game must have after them. */
    private static long give(Player<Orders> player, long digest, int... sizes) {
        for (int size : sizes) {
            var bytes = new byte[size];
            new Random(digest).nextBytes(bytes);
            player.net().command(Bytes.of(bytes));
            digest = Orders.digest(digest, Bytes.of(bytes));
        }
        return digest;
    }

    @ParameterizedTest
    @MethodSource("dev.evenstep.testkit.Orders#modesAndRates")
    void commandsSurviveAnOutageAndABrokenStreamAndAreInTheReplay(Mode mode, int tickRate, int frames)
            throws IOException {
        var file = new ByteArrayOutputStream();
        var match = Orders.plan(mode, tickRate, frames)
                .rules(r -> r.withTickLimit(20 * tickRate))
                .player(1, m -> m.options().events(events).record(() -> file))
                .start();
        Player<Orders> sender = match.player(1);
        long digest = give(sender, 0, 3);
        match.runUntilTick(2 * tickRate);
        digest = give(sender, digest, 0, 1000, Limits.COMMAND_BYTES, 1);
        sender.outage(ofSeconds(3), Direction.BOTH);
        match.runFor(ofSeconds(1));
        digest = give(sender, digest, 20_000, 7);
        match.runFor(ofSeconds(3));
        sender.breakControl();
        digest = give(sender, digest, 500);
        Checks.finishesInSync(match);

        assertThat(events.droppedCommands).isEmpty();
        assertThat(events.confirmed)
                .extracting(Effect::value)
                .containsExactly(3L, 0L, 1000L, 65_536L, 1L, 20_000L, 7L, 500L);
        assertThat(match.player(0).game().digests).containsExactly(0, digest);
        assertThat(Checks.played(Orders.at(tickRate), file, Events.NONE).game().digests)
                .containsExactly(0, digest);
    }

    @ParameterizedTest
    @EnumSource
    void aBurstFarAboveTheRoomsRatesIsPacedAndALateJoinerAgrees(Mode mode) {
        var match = Orders.plan(mode, 30, 60)
                .players(3)
                .freeSeats(1)
                .rules(r -> r.withTickLimit(1800))
                .start();
        match.runUntilTick(200);
        long digest = give(
                match.player(0),
                0,
                IntStream.range(0, 2000)
                        .map(i -> i % 50 == 0 ? Limits.COMMAND_BYTES : i % 100)
                        .toArray());
        match.runUntilTick(400);
        Player<Orders> latecomer = match.join(m -> {});
        Checks.finishesInSync(match);

        assertThat(latecomer.game().commands).containsExactly(2000, 0, 0);
        assertThat(latecomer.game().digests[0]).isEqualTo(digest);
    }

    @ParameterizedTest
    @EnumSource
    void everyCommandAroundTheEndOfAMatchIsAppliedOrReported(Mode mode) {
        var match = Orders.plan(mode, 60, 60)
                .rules(r -> r.withTickLimit(120))
                .player(1, m -> m.options().events(events))
                .start();
        match.runUntilTick(60);
        for (int i = 0; i < 200; i++) {
            give(match.player(1), i, 10);
            match.runFor(ofMillis(10));
        }
        match.runFor(ofSeconds(1));

        assertThat(match.player(0).game().commands[1])
                .isPositive()
                .isLessThan(200)
                .isEqualTo(200 - events.droppedCommands.size());
    }

    @ParameterizedTest
    @EnumSource
    void aPlayerThatLeavesIsGivenBackExactlyTheCommandsThatTheOthersNeverRun(Mode mode) {
        var match = Orders.plan(mode, 60, 60)
                .players(3)
                .link(Profile.LAN)
                .rules(r -> r.withTickLimit(300))
                .player(2, m -> m.options().events(events))
                .start();
        match.runUntilTick(60);
        give(match.player(2), 0, new int[500]);
        match.runFor(ofMillis(30));
        match.player(2).net().close();
        match.runToEnd();

        assertThat(match.player(0).game().commands[2])
                .isPositive()
                .isLessThan(500)
                .isEqualTo(500 - events.droppedCommands.size());
    }

    @Test
    void aCommandThatIsTooLargeIsRefusedAtOnceAndOneForAnothersSeatIsReported() {
        var match = Orders.plan(Mode.LOCKSTEP, 60, 60)
                .player(1, m -> m.options().events(events))
                .start();
        match.runUntilTick(10);
        match.player(1).net().command(0, Bytes.of((byte) 9));
        match.runFor(ofSeconds(1));

        assertThat(events.droppedCommands).containsExactly(Bytes.of((byte) 9));
        assertThat(match.player(0).game().commands).containsOnly(0);
        assertThatThrownBy(() -> give(match.player(1), 0, Limits.COMMAND_BYTES + 1))
                .hasMessageContaining("65536");
    }

    @ParameterizedTest
    @MethodSource("dev.evenstep.testkit.Orders#modesAndRates")
    void everyActionThroughAnOutageIsAppliedOrReported(Mode mode, int tickRate, int frames) {
        var given = new AtomicInteger();
        var match = Orders.plan(mode, tickRate, frames)
                .players(3)
                .rules(r -> r.withLate(Late.FILL).withTickLimit(12 * tickRate))
                .player(
                        2,
                        m -> m.controls((game, input) -> {
                                    if (input.tick() % (tickRate / 10) == 0) {
                                        given.incrementAndGet();
                                        input.putByte(1);
                                    }
                                })
                                .options()
                                .events(events))
                .start();
        match.runUntilTick(3 * tickRate);
        match.player(2).outage(ofSeconds(3), Direction.BOTH);
        Checks.finishesInSync(match);

        assertThat(events.droppedActions).isNotEmpty();
        assertThat(match.player(0).game().actions[2])
                .isGreaterThan(50)
                .isEqualTo(given.get() - events.droppedActions.size());
    }

    @ParameterizedTest
    @EnumSource
    void hundredsOfReliableNotesAtOnceAllArriveInOrderThroughAnOutage(Mode mode) {
        var match = Orders.plan(mode, 20, 30)
                .player(0, m -> m.options().events(events))
                .start();
        List<Bytes> notes =
                IntStream.range(0, 200).mapToObj(i -> Bytes.of((byte) i)).toList();
        notes.forEach(note -> match.player(1).net().send(Netplay.EVERYONE, note, Delivery.RELIABLE));
        match.runFor(ofSeconds(5));
        match.player(1).outage(ofSeconds(10), Direction.UP);
        match.runFor(ofSeconds(60));

        assertThat(events.notes).isEqualTo(notes);
    }

    @Test
    void aNoteThatCannotWaitItsTurnIsRefusedAndTheMemberStays() {
        var room = Orders.plan(Mode.LOCKSTEP, 60, 60)
                .player(1, m -> m.options().events(events))
                .lobby();
        IntStream.range(0, 5000)
                .forEach(i -> room.player(1).net().send(Netplay.EVERYONE, Bytes.EMPTY, Delivery.RELIABLE));
        room.runFor(ofSeconds(5));

        assertThat(events.refusals).hasSize(5000 - 4096 - 20).containsOnly(Refusal.Reason.TOO_FAST);
        assertThat(room.player(1).net().phase()).isEqualTo(Netplay.Phase.LOBBY);
    }
}
