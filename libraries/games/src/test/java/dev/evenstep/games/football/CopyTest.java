package dev.evenstep.games.football;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.evenstep.Setup;
import dev.evenstep.Viewable;
import dev.evenstep.games.Row;
import dev.evenstep.games.Snapshot;
import dev.evenstep.state.PartCodec;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The game as a checkpoint and as parts. */
class CopyTest {
    private static final byte[] STILL = {};
    private static final byte[] RIGHT = {127, 0, 0};

    private final PartCodec codec = new PartCodec();
    private final Kickabout match = Kickabout.cleared(2);
    private final Football copy = Football.TYPE.create(Setup.of(match.setup.rules(), 0));

    private void send(int seat) {
        for (int part = 0; part < copy.parts(); part++) {
            if (match.game.priority(part, seat) != Viewable.HIDDEN) {
                codec.load(copy, part, codec.save(match.game, part, null));
            }
        }
    }

    private void predict(int ticks, byte[] input) {
        for (int i = 0; i < ticks; i++) {
            copy.predict(new Row(match.tick + i, input, STILL), List.of(0));
        }
    }

    @Test
    void aFreshGameWithAnotherSeedPlaysOnFromACheckpointAtALaterTick() {
        var first = Kickabout.ofBots(4, 1);
        for (int checkpoint = 0; checkpoint < 30; checkpoint++) {
            var heir = new Kickabout(4, 2 + checkpoint);
            for (int seat = 0; seat < 4; seat++) {
                first.control(seat, Football.TYPE.bot());
            }
            first.run(97);
            Snapshot.of(first.game).restore(heir.game);
            heir.tick = first.tick + 100;

            for (Kickabout each : List.of(first, heir)) {
                each.hold(0, 1, 0, Football.SHOOT).hold(1, -1, 0, 0).hold(2, 0, 1, Football.PASS);
                each.hold(3, 0, 0, 0).run(30);
            }

            assertThat(heir.ball.position.distance(first.ball.position)).isLessThan(0.02);
            assertThat(heir.game.player(1).position.distance(first.game.player(1).position))
                    .isLessThan(0.02);
            assertThat(heir.game)
                    .extracting(Football::phase, Football::ticksLeft, game -> game.score(Team.RED), Football::leader)
                    .containsExactly(
                            first.game.phase(),
                            first.game.ticksLeft(),
                            first.game.score(Team.RED),
                            first.game.leader());
        }
        assertThat(first.effects(Football.GOAL)).isNotEmpty();
    }

    @Test
    void aSpectatorSeesTheBallThePlayersAndTheScore() {
        match.putWithBall(1, -12, 1);
        match.hold(1, -1, 0, Football.SHOOT).runUntil(() -> match.game.leader().isPresent(), 100);
        send(Viewable.SPECTATOR);

        assertThat(copy.ball().x()).isCloseTo(match.ball.x(), within(1e-5));
        assertThat(copy.ball().toucher()).isEqualTo(1);
        assertThat(copy.player(1).x()).isCloseTo(match.game.player(1).x(), within(1e-5));
        assertThat(copy.score(Team.BLUE)).isEqualTo(1);
        assertThat(copy.ticksLeft()).isEqualTo(match.game.ticksLeft());
    }

    @Test
    void predictionFollowsThePhysicsThroughCollectingTheBallAndMeetingAWall() {
        match.put(0, 10, 6);
        match.roll(13, 6, 0, 0);
        send(0);
        predict(90, RIGHT);
        match.hold(0, 1, 0, 0).run(90);

        assertThat(copy.player(0).x())
                .isGreaterThan(17)
                .isCloseTo(match.game.player(0).x(), within(0.001));
        assertThat(copy.presentBall().x()).isCloseTo(match.ball.x(), within(0.001));
        assertThat(copy.ball().carrier()).isZero();
    }

    @Test
    void predictionLeavesTheOtherPartsAsTheyCame() {
        match.putWithBall(0, 0, 0);
        match.put(1, 1, 1);
        send(0);
        byte[] rival = codec.save(copy, 1, null);
        predict(30, RIGHT);

        assertThat(codec.save(copy, 1, null)).isEqualTo(rival);
    }

    @Test
    void aBallThatOneDribblesIsAtOnesFeetAndARivalsAtTheirs() {
        match.putWithBall(0, 0, 0);
        send(0);
        predict(40, RIGHT);
        assertThat(copy.ball().x() - copy.player(0).x()).isCloseTo(1, within(0.1));

        match.putWithBall(1, 6, 3);
        match.hold(1, -1, 0, 0).run(40);
        send(0);
        predict(40, STILL);
        assertThat(copy.ball().x() - copy.player(1).x()).isCloseTo(-1, within(0.1));
    }

    @Test
    void aPlayerWhoBecomesASpectatorStillSeesTheBallMove() {
        match.putWithBall(0, 0, 0);
        send(0);
        predict(10, RIGHT);
        match.hold(0, -1, 0, 0).run(60);
        send(Viewable.SPECTATOR);

        assertThat(copy.ball().x()).isCloseTo(match.ball.x(), within(1e-5));
    }

    @Test
    void aCorrectionGlides() {
        match.put(0, -5, 5);
        send(0);
        predict(5, STILL);
        match.put(0, -4, 5);
        send(0);

        predict(6, STILL);
        assertThat(copy.player(0).x()).isCloseTo(-4.85, within(0.001));
        predict(45, STILL);
        assertThat(copy.player(0).x()).isCloseTo(-4, within(0.01));
    }
}
