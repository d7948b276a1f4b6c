package dev.evenstep.testkit;

import static dev.evenstep.testkit.Runners.RIGHT;
import static dev.evenstep.testkit.Runners.STAND;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.Bytes;
import dev.evenstep.Effect;
import dev.evenstep.Ending;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Mode;
import dev.evenstep.Options;
import dev.evenstep.Tick;
import dev.evenstep.testkit.DrawnFrames.Frame;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Run-ahead takes a game's own lag out of the picture, and changes nothing else. */
class RunAheadTest {
    private static final int LAG = 3;
    private static final GameType<Runners> LAGGING =
            Runners.builder(60, setup -> new Runners(setup, LAG)).build();

    private static <G extends Game> Plan<G> plan(GameType<G> type, Mode mode, int runAhead) {
        return Simulation.of(type)
                .rules(rules -> rules.withMode(mode).withCountdown(ofSeconds(1)))
                .everyPlayer(machine -> machine.options().runAhead(runAhead));
    }

    /** One seat is local play. Run-ahead takes the input delay away too. */
    @ParameterizedTest
    @CsvSource({
        "ROLLBACK,1,0,0,3",
        "ROLLBACK,1,0,2,1",
        "ROLLBACK,1,0,3,0",
        "ROLLBACK,2,0,3,0",
        "LOCKSTEP,2,4,0,7",
        "LOCKSTEP,2,4,7,0"
    })
    void aKeyShowsThatManyFramesEarlierAndItsSoundComesOnceInThatFrame(
            Mode mode, int seats, int delay, int runAhead, int framesOfLag) {
        var pressed = new AtomicBoolean();
        var events = new RecordedEvents();
        var drawn = new DrawnFrames(0);
        var match = plan(LAGGING, mode, runAhead)
                .players(seats)
                .delay(delay)
                .everyPlayer(machine -> machine.controls(Runners.STILL))
                .player(0, machine -> {
                    machine.options().events(events);
                    drawn.attach(machine.controls((game, input) -> input.putByte(pressed.get() ? RIGHT : STAND)));
                })
                .start();
        match.runUntilTick(60);
        drawn.frames.clear();
        pressed.set(true);
        match.runUntil(() -> !events.cues.isEmpty());

        assertThat(drawn.frames)
                .hasSize(framesOfLag + 1)
                .filteredOn(frame -> frame.raw() > 0)
                .containsExactly(drawn.last());
        match.runUntilTick(120);
        assertThat(events.cues).hasSize(1).isEqualTo(events.confirmed);
        assertThat(events.retracted).isEmpty();
        assertThat(drawn.longestMove(Frame::raw)).isEqualTo(Runners.SPEED);
    }

    private record Outcome(
            long trace, Ending ending, Bytes replay, List<Effect> confirmed, List<Long> seenByControls) {}

    private static Outcome play(Mode mode, int runAhead) {
        var file = new ByteArrayOutputStream();
        var events = new RecordedEvents();
        var seen = new ArrayList<Long>();
        var bot = Toy.HELD.bot();
        var match = plan(
                        Toy.builder(Toy.HELD.info().input(), (toy, tick) -> {})
                                .modes(mode)
                                .build(),
                        mode,
                        runAhead)
                .link(Profile.WIFI)
                .rules(rules -> rules.withTickLimit(300))
                .player(
                        1,
                        machine -> machine.controls((toy, input) -> {
                                    seen.add(toy.sum);
                                    bot.read(toy, input);
                                })
                                .options()
                                .events(events)
                                .record(() -> file))
                .start();
        match.runUntilTick(100);
        match.player(1).freeze(ofSeconds(1));
        Checks.finishesInSync(match);
        assertThat(match.player(1).game().sum).isEqualTo(match.player(0).game().sum);
        assertThat(match.player(1).tick()).isEqualTo(300);
        return new Outcome(
                match.trace(), match.player(1).ending(), Bytes.of(file.toByteArray()), events.confirmed, seen);
    }

    @ParameterizedTest
    @EnumSource(names = {"ROLLBACK", "LOCKSTEP"})
    void everyPacketTheReplayTheConfirmedEffectsAndWhatTheControlsSeeAreAsWithoutIt(Mode mode) {
        Outcome without = play(mode, 0);

        assertThat(without.confirmed).isNotEmpty();
        assertThat(play(mode, 12)).isEqualTo(without);
    }

    @Test
    void itStopsAtAPauseAndWaitsForEachCountdown() {
        var match = plan(LAGGING, Mode.ROLLBACK, 5).start();
        Player<Runners> player = match.player(1);
        match.runFor(Duration.ofMillis(500));
        assertThat(player.tick()).isZero();
        match.runUntilTick(60);
        assertThat(player.tick()).isEqualTo(player.game().ticks).isGreaterThanOrEqualTo(player.confirmedTick() + 5);

        player.net().pause();
        match.runFor(ofSeconds(1));
        int stop = player.net().paused().orElseThrow().tick();
        assertThat(player.tick()).isEqualTo(stop);
        player.net().resume();
        match.runFor(Duration.ofMillis(500));
        assertThat(player.net().countdown()).isPositive();
        assertThat(player.tick()).isEqualTo(stop);
    }

    @Test
    void theTicksThatAMemberCatchesUpOnAreSilent() {
        var events = new RecordedEvents();
        var match = plan(Toy.HELD, Mode.ROLLBACK, 4)
                .players(3)
                .player(2, machine -> machine.options().events(events))
                .start();
        match.runUntilTick(30);
        match.player(2).freeze(ofSeconds(3));
        match.runUntilTick(240);

        assertThat(events.confirmed).anyMatch(effect -> effect.tick() > 60 && effect.tick() < 120);
        assertThat(events.cues).noneMatch(effect -> effect.tick() > 60 && effect.tick() < 120);
    }

    @Test
    void aCommandAndALateJoinersSnapshotReachTheGameThatIsShown() {
        var match = plan(Orders.at(60), Mode.ROLLBACK, 8)
                .players(3)
                .freeSeats(1)
                .link(Profile.BROADBAND)
                .start();
        match.runUntilTick(330);
        Player<Orders> late = match.join(machine -> {});
        match.runUntil(late::isPlaying);
        match.player(0).net().command(Bytes.of((byte) 1));
        match.runFor(ofSeconds(1));

        assertThat(match.players()).allMatch(player -> player.game().commands[0] == 1);
        assertThat(match.players()).allMatch(player -> player.tick() >= player.confirmedTick() + 8);
    }

    @Test
    void aStepThatThrowsOnlyOnARepeatedInputDoesNotEndTheMatch() {
        GameType<Runners> type = Runners.builder(60, setup -> new Runners(setup, 0) {
                    @Override
                    public void step(Tick tick) {
                        super.step(tick);
                        if (x[0] > 10 * SPEED) {
                            throw new IllegalStateException("It has run off the edge.");
                        }
                    }
                })
                .build();
        var match = plan(type, Mode.ROLLBACK, 6)
                .players(1)
                .delay(0)
                .rules(rules -> rules.withTickLimit(60))
                .player(
                        0,
                        machine -> machine.controls((game, input) -> input.putByte(input.tick() < 10 ? RIGHT : STAND)))
                .start();

        Checks.finishesInSync(match);
        assertThat(match.player(0).game().x[0]).isEqualTo(10 * Runners.SPEED);
    }

    @Test
    void itDoesNothingForASpectatorOrWithViews() {
        var ticks = new ArrayList<List<Integer>>();
        for (int runAhead : new int[] {0, 6}) {
            var withViews = plan(LAGGING, Mode.AUTHORITATIVE, runAhead).start();
            withViews.runUntilTick(30);
            var watched = plan(LAGGING, Mode.ROLLBACK, runAhead).start();
            Player<Runners> spectator =
                    watched.join(machine -> machine.options().spectate(Duration.ZERO));
            watched.runUntilTick(30);
            ticks.add(List.of(withViews.player(1).tick(), spectator.tick()));
        }

        assertThat(ticks.get(1)).isEqualTo(ticks.get(0)).allMatch(tick -> tick >= 30);
    }

    @Test
    void itHasALimit() {
        assertThatThrownBy(() -> new Options().runAhead(13))
                .hasMessage("The run-ahead in ticks must be from 0 to 12, not 13.");
    }
}
