package dev.evenstep.games.football;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.evenstep.Effect;
import dev.evenstep.games.football.Football.Phase;
import org.junit.jupiter.api.Test;

class MatchTest {
    private final Kickabout match = Kickabout.cleared(2);
    private final Football game = match.game;

    private void score(Team team) {
        match.runUntil(() -> game.phase() == Phase.PLAYING, 300);
        match.roll(17 * team.forward(), 0, 10 * team.forward(), 0);
        int before = game.score(team);
        assertThat(match.runUntil(() -> game.score(team) > before, 20)).isTrue();
    }

    @Test
    void nobodyMovesBeforeTheWhistle() {
        var fresh = new Kickabout(2, 1).hold(0, 0, 1, 0);
        fresh.run(Football.KICK_OFF_TICKS);

        assertThat(fresh.game.player(0).y()).isZero();
        assertThat(fresh.effects).extracting(Effect::kind).containsExactly(Football.WHISTLE);
        fresh.run(1);
        assertThat(fresh.game.player(0).y()).isPositive();
    }

    @Test
    void eachGoalIsToldOnceOnItsTickWithItsTeamAndNumber() {
        score(Team.BLUE);
        score(Team.RED);
        int tick = match.tick - 1;
        match.run(Football.GOAL_TICKS);

        assertThat(match.effects(Football.GOAL))
                .extracting(goal -> Football.goalNumber(goal.value()) + " " + Football.goalTeam(goal.value()))
                .containsExactly("1 BLUE", "2 RED");
        assertThat(match.effects(Football.GOAL).get(1).tick()).isEqualTo(tick);
    }

    @Test
    void theClockStopsAfterAGoalAndTheOtherTeamKicksOff() {
        score(Team.RED);
        int left = game.ticksLeft();
        match.runUntil(() -> game.phase() == Phase.PLAYING, 300);

        assertThat(game.ticksLeft()).isEqualTo(left);
        match.run(1);
        assertThat(match.ball.carrier()).isEqualTo(1);
    }

    @Test
    void theTeamThatLeadsAtFullTimeWins() {
        score(Team.BLUE);
        match.runUntil(() -> match.finished, 20_000);

        assertThat(game.ticksLeft()).isZero();
        assertThat(game.isExtraTime()).isFalse();
        assertThat(game.leader()).contains(Team.BLUE);
        assertThat(match.effects(Football.RESULT)).extracting(Effect::value).containsExactly(-1L);
    }

    @Test
    void theFirstGoalOfExtraTimeWins() {
        match.run(Football.MATCH_TICKS + 10);
        assertThat(game.isExtraTime()).isTrue();
        score(Team.RED);
        match.run(Football.GOAL_TICKS);

        assertThat(match.finished).isTrue();
        assertThat(game.leader()).contains(Team.RED);
    }

    @Test
    void aMatchWithNobodyThereEndsInADraw() {
        match.away[0] = true;
        match.away[1] = true;
        match.runUntil(() -> match.finished, 20_000);

        assertThat(match.tick).isEqualTo(Football.KICK_OFF_TICKS + Football.MATCH_TICKS + Football.EXTRA_TICKS);
        assertThat(game.leader()).isEmpty();
    }

    @Test
    void aPlayerWhoGoesAwayLeavesTheBallAndComesBackInItsOwnHalf() {
        Player leaver = match.putWithBall(0, 5, 0);
        match.put(1, 0, 0);
        match.away[0] = true;
        match.hold(1, 1, 0, 0).run(60);
        assertThat(leaver.isPlaying()).isFalse();
        assertThat(match.ball.carrier()).isEqualTo(1);

        match.away[0] = false;
        match.run(1);
        assertThat(leaver.isPlaying()).isTrue();
        assertThat(leaver.x()).isNegative();
    }

    @Test
    void theSmallerTeamRunsFaster() {
        var uneven = Kickabout.cleared(3).hold(0, 0, -1, 0).hold(1, 0, -1, 0);
        uneven.run(30);

        assertThat(uneven.game.player(1).velocityY() / uneven.game.player(0).velocityY())
                .isCloseTo(1.1, within(0.001));
    }
}
