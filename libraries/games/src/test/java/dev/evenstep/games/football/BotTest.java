package dev.evenstep.games.football;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BotTest {
    @ParameterizedTest
    @ValueSource(ints = {2, 3, 4, 8})
    void botsScoreInAMatchAndWinTackles(int seats) {
        var match = Kickabout.ofBots(seats, 1);

        assertThat(match.runUntil(() -> match.finished, 30_000)).isTrue();
        assertThat(match.effects(Football.GOAL)).hasSizeBetween(3, 30);
        assertThat(match.effects(Football.TACKLE)).hasSizeGreaterThan(10);
    }

    @Test
    void aBotFetchesTheBallThatAnIdleMateIsNearerToAndScores() {
        var match = Kickabout.cleared(3).control(0, Football.TYPE.bot());
        match.roll(-16.5, -8.5, 0, 0);
        match.put(2, -13, -8);

        assertThat(match.runUntil(() -> match.game.score(Team.RED) == 1, 15 * 60))
                .isTrue();
    }

    @Test
    void aBotStopsAStraightRunAtGoal() {
        var match = Kickabout.cleared(2).control(1, Football.TYPE.bot()).hold(0, 1, 0, 0);
        match.putWithBall(0, -5, 0);
        match.put(1, 10, 4);

        assertThat(match.runUntil(() -> match.ball.carrier() == 1, 200)).isTrue();
    }

    @Test
    void aTeamDoesNotAllChaseTheBall() {
        var match = Kickabout.ofBots(8, 1);
        long near = 0;
        for (int second = 0; second < 60; second++) {
            match.run(60);
            near += IntStream.range(0, 8)
                    .filter(seat -> match.game.player(seat).position.distance(match.ball.position) < 3)
                    .count();
        }

        assertThat(near / 60.0).isBetween(1.0, 3.0);
    }
}
