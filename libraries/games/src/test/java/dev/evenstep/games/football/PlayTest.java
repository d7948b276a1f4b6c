package dev.evenstep.games.football;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.evenstep.Dice;
import dev.evenstep.Effect;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlayTest {
    private final Kickabout match = Kickabout.cleared(4);
    private final Ball ball = match.ball;

    @ParameterizedTest
    @CsvSource({"127, 0, 7", "-128, -128, 7", "0, -64, 3.53", "10, 10, 0"})
    void theStickSetsTheSpeedUpToALimit(int x, int y, double speed) {
        Player runner = match.put(0, 0, 6);
        match.control(0, (game, input) -> input.putShort(x << 8 | (y & 0xff))).run(20);

        assertThat(runner.velocity.getMagnitude()).isCloseTo(speed, within(0.01));
    }

    @Test
    void aPlayerCollectsTheBallAndKeepsItThroughATurn() {
        Player runner = match.put(0, -3, 0);
        match.hold(0, 1, 0, 0).run(60);
        match.hold(0, -1, 0, 0).run(60);

        assertThat(ball.carrier()).isZero();
        assertThat(runner.x() - ball.x()).isCloseTo(1, within(0.1));
    }

    @ParameterizedTest
    @CsvSource({"1, 14.2", "20, 20.7", "40, 27.6"})
    void theLongerAShotIsChargedTheHarderItIs(int ticks, double speed) {
        match.putWithBall(0, -10, 0);
        match.hold(0, 0, 0, Football.SHOOT).run(ticks);
        match.hold(0, 0, 0, 0).runUntil(ball::isLoose, 1);

        assertThat(ball.velocityX()).isCloseTo(speed, within(0.2));
        assertThat(match.effects).containsExactly(new Effect(match.tick - 1, Football.KICK, 0, Football.SHOOT));
    }

    @ParameterizedTest
    @CsvSource({"4, 1", "8, 0"})
    void aShotBendsInOnlyIfItIsNarrowlyWide(double y, int goals) {
        match.putWithBall(0, 8, y);
        match.hold(0, 0, 0, Football.SHOOT).run(100);

        assertThat(match.game.score(Team.RED)).isEqualTo(goals);
    }

    @Test
    void aPassFindsARunningMateThatIsRoughlyAhead() {
        match.putWithBall(0, -10, 0);
        match.put(2, -2, -5);
        match.hold(2, 1, 0, 0).run(10);
        match.hold(0, 0, 0, Football.PASS);

        assertThat(match.runUntil(() -> ball.carrier() == 2, 90)).isTrue();
    }

    @Test
    void aRivalTrapsASlowBallButAHardOneBouncesOff() {
        match.put(1, 5, 0);
        match.roll(0, 0, 26, 0);
        match.run(20);
        assertThat(ball.velocityX()).isNegative();
        assertThat(match.effects).extracting(Effect::kind).containsExactly(Football.BOUNCE);

        match.roll(0, 0, 12, 0);
        match.run(40);
        assertThat(ball.carrier()).isEqualTo(1);
    }

    @Test
    void aTackleWinsTheBallAndLeavesTheVictimStumbling() {
        Player victim = match.putWithBall(0, 0, 0);
        Player tackler = match.put(1, 1, 3);
        match.hold(1, 0, -1, Football.PASS).run(Player.LUNGE_TICKS + 2);

        assertThat(ball.carrier()).isEqualTo(1);
        assertThat(victim.isStumbling()).isTrue();
        assertThat(tackler.isStumbling()).isFalse();
        assertThat(match.effects(Football.TACKLE)).extracting(Effect::seat).containsExactly(1);
    }

    @Test
    void aTackleFromBehindMissesAndCostsTime() {
        match.putWithBall(0, 0, 0);
        Player tackler = match.put(1, -2, 0);
        match.hold(1, 1, 0, Football.PASS).run(Player.LUNGE_TICKS + 2);

        assertThat(ball.carrier()).isZero();
        assertThat(tackler.isStumbling()).isTrue();
    }

    @Test
    void matesDoNotRobEachOther() {
        match.putWithBall(0, 0, 0);
        match.put(2, 1, 3);
        match.hold(2, 0, -1, Football.PASS).run(30);

        assertThat(ball.carrier()).isZero();
    }

    @Test
    void thePostRings() {
        match.roll(15, Pitch.HALF_GOAL, 25, 0);
        match.run(30);

        assertThat(match.effects).extracting(Effect::kind).containsExactly(Football.POST);
    }

    @Test
    void theHardestBallBouncesOffEveryWall() {
        for (int degrees = 20; degrees < 340; degrees += degrees == 160 ? 40 : 2) {
            double angle = Math.toRadians(degrees);
            match.roll(
                    12 * Math.signum(Math.cos(angle)),
                    4 * Math.signum(Math.sin(angle)),
                    28 * Math.cos(angle),
                    28 * Math.sin(angle));
            match.effects.clear();
            for (int seat = 0; seat < 4; seat++) {
                match.away[seat] = true;
            }

            assertThat(match.runUntil(() -> !match.effects.isEmpty(), 40)).isTrue();
            assertThat(ball.velocity.getMagnitude())
                    .as("at %d degrees", degrees)
                    .isGreaterThan(10);
        }
    }

    @Test
    void aBallInACornerCanBeDribbledOut() {
        match.roll(16.7, -8.7, 0, 0);
        match.put(0, 14, -6);
        match.hold(0, 1, -1, 0).run(90);
        match.hold(0, -1, 1, 0).run(60);

        assertThat(ball.carrier()).isZero();
        assertThat(ball.x()).isLessThan(14);
    }

    @Test
    void noBytesPutAnythingOutsideTheWalls() {
        var wild = new Kickabout(8, 1);
        var dice = new Dice(1);
        while (!wild.finished) {
            // Often all push the same way, which crushes whoever is at the wall.
            long common = dice.nextLong();
            boolean crowd = dice.nextInt(2) == 0;
            for (int seat = 0; seat < 8; seat++) {
                int stick = (int) (crowd ? common : dice.nextLong());
                wild.control(seat, (game, input) -> {
                    input.putShort(stick);
                    input.putByte((int) dice.nextLong());
                });
            }
            wild.run(crowd ? 300 : 40);

            assertThat(Pitch.contains(wild.ball.x(), wild.ball.y())).isTrue();
            for (int seat = 0; seat < 8; seat++) {
                Player player = wild.game.player(seat);
                assertThat(Pitch.contains(player.x(), player.y())).isTrue();
            }
        }
    }
}
