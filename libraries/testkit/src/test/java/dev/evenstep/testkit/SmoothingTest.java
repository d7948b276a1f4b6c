package dev.evenstep.testkit;

import static dev.evenstep.testkit.Runners.BLINK;
import static dev.evenstep.testkit.Runners.BLINK_DISTANCE;
import static dev.evenstep.testkit.Runners.LEFT;
import static dev.evenstep.testkit.Runners.RIGHT;
import static dev.evenstep.testkit.Runners.SPEED;
import static dev.evenstep.testkit.Runners.STAND;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.evenstep.Controls;
import dev.evenstep.Events;
import dev.evenstep.GameType;
import dev.evenstep.Mode;
import dev.evenstep.Smoothing;
import dev.evenstep.replay.playback.ReplayViewer;
import dev.evenstep.testkit.DrawnFrames.Frame;
import dev.evenstep.time.Nanos;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What a {@link Smoothing} draws, in each mode, while the simulation does what it always does. */
class SmoothingTest {
    private static final Controls<Runners> RUN_RIGHT = (game, input) -> input.putByte(RIGHT);

    /** Seat 0, as player 1 draws it. */
    private final DrawnFrames rival = new DrawnFrames(0);

    private Plan<Runners> plan(GameType<Runners> type, Mode mode) {
        return Simulation.of(type)
                .link(Profile.FAR)
                .rules(rules -> rules.withMode(mode).withCountdown(ofSeconds(1)))
                .player(1, machine -> rival.attach(machine.controls(Runners.STILL)));
    }

    /** Keeps the frames from tick {@code from} to tick {@code to}. */
    private static void play(Simulation<Runners> match, DrawnFrames drawn, int from, int to) {
        match.runUntilTick(from);
        drawn.frames.clear();
        match.runUntilTick(to);
    }

    @ParameterizedTest
    @CsvSource({"60,60,1", "60,60,2", "60,60,3", "60,60,4", "60,30,5", "60,144,6", "20,30,7", "20,60,8", "20,144,9"})
    void onFarARivalNeverMovesAtOverTwiceItsSpeedAndIsRightAQuarterOfASecondAfterACorrection(
            int tickRate, int frameRate, long seed) {
        var match = plan(Runners.at(tickRate), Mode.ROLLBACK)
                .seed(seed)
                .player(1, machine -> machine.framesPerSecond(frameRate))
                .start();
        match.runUntilTick(18 * tickRate);
        // A delay that happens to cover the link leaves few corrections.
        match.runUntil(() -> rival.last().rollbacks() > 12);

        double speedInAFrame = (double) SPEED * tickRate / frameRate;
        assertThat(rival.longestMove(Frame::raw)).isGreaterThanOrEqualTo(3 * speedInAFrame);
        assertThat(rival.longestMove(Frame::drawn)).isLessThanOrEqualTo(2 * speedInAFrame);
        int settled = 0;
        for (int i = frameRate / 4; i < rival.frames.size(); i++) {
            Frame frame = rival.frames.get(i);
            if (frame.tick() > tickRate
                    && frame.rollbacks() == rival.frames.get(i - frameRate / 4).rollbacks()) {
                assertThat(frame.drawn()).as("on tick " + frame.tick()).isCloseTo(frame.between(), within(1.0));
                settled++;
            }
        }
        assertThat(settled).isGreaterThan(3 * frameRate);
    }

    @ParameterizedTest
    @CsvSource({"LOCKSTEP,60,144", "LOCKSTEP,20,60", "LOCKSTEP,60,30", "ROLLBACK,20,144"})
    void aSteadyRunIsSteadyInEveryFrame(Mode mode, int tickRate, int frameRate) {
        var match = plan(Runners.at(tickRate), mode)
                .link(Profile.LAN)
                .player(0, machine -> machine.controls(RUN_RIGHT))
                .player(1, machine -> machine.framesPerSecond(frameRate))
                .start();
        play(match, rival, 2 * tickRate, 4 * tickRate);

        double speed = (double) SPEED * tickRate / frameRate;
        assertThat(rival.moves(Frame::drawn))
                .allSatisfy(move -> assertThat(move).isCloseTo(speed, within(speed / 10)));
    }

    @Test
    void theTicksThatLockstepMakesUpAfterAStallAreEased() {
        var match = plan(Runners.at(60), Mode.LOCKSTEP)
                .link(Profile.BROADBAND)
                .player(0, machine -> machine.controls(RUN_RIGHT))
                .start();
        play(match, rival, 120, 130);
        match.player(1).outage(ofMillis(70), Direction.DOWN);
        match.runUntilTick(200);

        assertThat(rival.longestMove(Frame::raw)).isGreaterThan(2 * SPEED);
        assertThat(rival.moves(Frame::drawn))
                .allSatisfy(move -> assertThat(move).isBetween(0.0, 2.0 * SPEED));
        assertThat(rival.last().drawn()).isCloseTo(rival.last().between(), within(1.0));
    }

    /** In rollback the rival's is only learnt of in a resimulation, and in the modes with views from a view. */
    @ParameterizedTest
    @EnumSource
    void aTeleportJumpsForItsOwnPlayerAndForARival(Mode mode) {
        var own = new DrawnFrames(0);
        var match = plan(Runners.at(60), mode)
                .onServer()
                .player(
                        0,
                        machine -> own.attach(
                                machine.controls((game, input) -> input.putByte(input.tick() < 150 ? STAND : BLINK))))
                .start();
        match.runUntilTick(240);

        assertThat(List.of(own, rival)).allSatisfy(drawn -> {
            assertThat(drawn.frames).extracting(Frame::drawn).containsOnly(0.0, (double) BLINK_DISTANCE);
            assertThat(drawn.frames).allMatch(frame -> frame.drawn() == frame.raw());
        });
        assertThat(rival.last().rollbacks() > 0).isEqualTo(mode == Mode.ROLLBACK);
    }

    @Test
    void aCorrectionIsStillEasedWhenTheRollbackPassesOverATeleportThatHasBeenShown() {
        var match = plan(Runners.at(60), Mode.ROLLBACK)
                .link(Profile.rtt(200))
                .delay(0)
                .rules(rules -> rules.withWindow(12))
                .player(
                        0,
                        machine -> machine.controls((game, input) -> input.putByte(
                                input.tick() < 150
                                        ? STAND
                                        : input.tick() == 150 ? BLINK : input.tick() < 153 ? STAND : LEFT)))
                .start();
        match.runUntilTick(200);

        assertThat(rival.moves(Frame::raw)).anyMatch(move -> move < -3 * SPEED);
        assertThat(rival.moves(Frame::drawn))
                .containsOnlyOnce((double) BLINK_DISTANCE)
                .allMatch(move -> move >= -2 * SPEED);
    }

    @ParameterizedTest
    @CsvSource({"AUTHORITATIVE,60,144", "ELECTED,20,60", "AUTHORITATIVE,60,30"})
    void withViewsWhatIsInterpolatedAlreadyIsNotDelayedAgainAndWhatIsPredictedIsInterpolated(
            Mode mode, int tickRate, int frameRate) {
        var own = new DrawnFrames(0);
        var match = plan(Runners.viewableAt(tickRate), mode)
                .onServer()
                .player(0, machine -> own.attach(machine.controls(RUN_RIGHT)))
                .everyPlayer(machine -> machine.framesPerSecond(frameRate))
                .start();
        play(match, own, 3 * tickRate, 5 * tickRate);

        assertThat(rival.last().raw()).isPositive();
        assertThat(rival.frames).allMatch(frame -> frame.drawn() == frame.raw());
        double speed = (double) SPEED * tickRate / frameRate;
        assertThat(own.moves(Frame::drawn)).allSatisfy(move -> assertThat(move).isBetween(speed / 2, 1.5 * speed));
        assertThat(own.last().drawn()).isCloseTo(own.last().between(), within(1.0));
    }

    @Test
    void aReconciliationOfOnesOwnPartIsEased() {
        var own = new DrawnFrames(0);
        var match = plan(Runners.viewableAt(60), Mode.AUTHORITATIVE)
                .onServer()
                .link(Profile.BROADBAND)
                .player(
                        0,
                        machine -> own.attach(
                                machine.controls((game, input) -> input.putByte(input.tick() < 130 ? RIGHT : LEFT))))
                .start();
        match.runUntil(() -> match.player(0).tick() >= 125);
        own.frames.clear();
        // The room goes on to the right, since it hears of the turn too late.
        match.player(0).outage(ofMillis(170), Direction.UP);
        match.runUntilTick(200);

        assertThat(own.longestMove(Frame::raw)).isGreaterThanOrEqualTo(3 * SPEED);
        assertThat(own.longestMove(Frame::drawn)).isLessThanOrEqualTo(2 * SPEED);
        assertThat(own.last().drawn()).isCloseTo(own.last().between(), within(1.0));
    }

    /** With views this game is one part with no smooth field, so the engine itself moves it in steps. */
    @ParameterizedTest
    @EnumSource(names = {"ROLLBACK", "AUTHORITATIVE"})
    void aSpectatorAndARivalSeeARunGlide(Mode mode) {
        var watched = new DrawnFrames(0);
        var match = plan(Runners.at(60), mode)
                .link(Profile.LAN)
                .player(0, machine -> machine.controls(RUN_RIGHT))
                .everyPlayer(machine -> machine.framesPerSecond(144))
                .start();
        match.runUntilTick(60);
        match.join(machine -> {
            machine.options().spectate(Duration.ZERO);
            watched.attach(machine);
        });
        match.runUntilTick(240);
        rival.frames.clear();
        play(match, watched, 240, 300);

        assertThat(List.of(watched, rival)).allSatisfy(drawn -> {
            assertThat(drawn.moves(Frame::raw)).contains(0.0);
            assertThat(drawn.moves(Frame::drawn))
                    .allSatisfy(move -> assertThat(move).isBetween(0.5, 2 * SPEED * 60 / 144.0));
            assertThat(drawn.last().drawn()).isCloseTo(drawn.last().raw(), within(5.0 * SPEED));
        });
    }

    @ParameterizedTest
    @EnumSource(names = {"ROLLBACK", "LOCKSTEP"})
    void aPauseShowsItsTickAndNothingGoesBackWhenPlayResumes(Mode mode) {
        var match = plan(Runners.at(60), mode)
                .player(0, machine -> machine.controls(RUN_RIGHT))
                .start();
        play(match, rival, 60, 90);
        match.player(1).net().pause();
        match.runFor(ofSeconds(2));
        Frame paused = rival.last();
        match.player(1).net().resume();
        match.runUntilTick(paused.tick() + 30);

        assertThat(paused.drawn()).isEqualTo(paused.raw());
        assertThat(rival.moves(Frame::drawn))
                .allSatisfy(move -> assertThat(move).isBetween(0.0, 2.0 * SPEED));
    }

    @Test
    void aMatchEndsOnItsLastStateAndTheNextStartsAfresh() {
        var match = plan(Runners.at(60), Mode.ROLLBACK)
                .rules(rules -> rules.withTickLimit(8))
                .player(0, machine -> machine.controls(RUN_RIGHT))
                .start();
        match.runToEnd();
        match.runFor(ofMillis(300));
        Frame last = rival.last();
        rival.frames.clear();
        match.startMatch();

        assertThat(last.drawn()).isEqualTo(last.raw()).isPositive();
        assertThat(rival.frames).allMatch(frame -> frame.drawn() == frame.raw());
        assertThat(rival.last().drawn()).isZero();
    }

    @ParameterizedTest
    @EnumSource(names = {"ROLLBACK", "AUTHORITATIVE"})
    void aReplayGlidesInSlowMotionAndASeekJumps(Mode mode) throws IOException {
        var file = new ByteArrayOutputStream();
        GameType<Runners> type = Runners.at(60);
        plan(type, mode)
                .rules(rules -> rules.withTickLimit(180))
                .player(0, machine -> machine.controls(RUN_RIGHT))
                .player(1, machine -> machine.options().record(() -> file))
                .start()
                .runToEnd();
        var clock = new AtomicLong();
        var replay = new ReplayViewer<>(Checks.played(type, file, Events.NONE), clock::get);
        var drawn = new DrawnFrames(0);
        replay.speed(0.25);

        for (int tick : new int[] {100, 40, 56}) {
            replay.seek(tick);
            Frame sought = drawn.draw(replay);
            assertThat(sought.drawn()).isEqualTo(sought.raw());
            for (int frame = 0; frame < 52; frame++) {
                drawn.frames.subList(0, frame == 32 ? drawn.frames.size() : 0).clear();
                clock.addAndGet(Nanos.SECOND / 60);
                replay.update();
                drawn.draw(replay);
            }
            assertThat(drawn.moves(Frame::drawn))
                    .allSatisfy(move -> assertThat(move).isBetween(0.5, 1.5));
        }
    }

    @Test
    void whatAMarkerThrowsReachesTheDrawingCodeAndLeavesTheMatchAlone() {
        var match = plan(Runners.at(60), Mode.ROLLBACK)
                .rules(rules -> rules.withTickLimit(90))
                .start();
        var smoothing =
                new Smoothing<Runners>(SPEED, (game, marks) -> marks.mark(0, Math.floorDiv(1, game.ticks - 40), 0));
        match.runUntilTick(20);
        smoothing.update(match.player(1).net());
        match.runUntilTick(50);

        assertThatThrownBy(() -> smoothing.update(match.player(1).net())).isInstanceOf(ArithmeticException.class);
        Checks.finishesInSync(match);
    }

    @Test
    void aSceneDropsASmoothingThatIsNoLongerDrawnUntilItIsAgain() {
        var match = plan(Runners.at(60), Mode.ROLLBACK).start();
        var calls = new AtomicInteger();
        var smoothing =
                new Smoothing<Runners>(SPEED, (game, marks) -> marks.mark(0, game.ticks, calls.incrementAndGet()));
        smoothing.update(match.player(1).net());
        match.runUntilTick(90);
        calls.set(0);
        match.runUntilTick(120);
        assertThat(calls).hasValue(0);

        smoothing.update(match.player(1).net());
        assertThat(smoothing.of(0).x()).isEqualTo(match.player(1).tick());
    }
}
