package dev.evenstep.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Lobby;
import dev.evenstep.Mode;
import dev.evenstep.Stats;
import dev.evenstep.games.counter.Counter;
import dev.evenstep.protocol.Message;
import java.time.Duration;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Play over the control stream where UDP does not pass. */
class FallbackTest {
    private static final Duration FOR_GOOD = Duration.ofHours(1);

    private static Plan<Counter> plan(int players) {
        return Simulation.of(Counter.TYPE)
                .players(players)
                .onServer()
                .link(Profile.BROADBAND)
                .rules(r -> r.withTickLimit(900));
    }

    @ParameterizedTest
    @EnumSource(Direction.class)
    void aPlayerWithoutUdpJoinsWithinASecondAndAHalfAndPlays(Direction blocked) {
        var match = plan(2).freeSeats(1).lobby();
        Duration dialled = match.time();
        var walledIn = match.join(machine -> {});
        walledIn.blockUdp(FOR_GOOD, blocked);
        walledIn.net().rematch();
        match.runUntil(() -> walledIn.net().me().filter(Lobby.Member::ready).isPresent());
        assertThat(match.time().minus(dialled)).isLessThan(Duration.ofMillis(1500));

        match.startMatch();
        Checks.finishesInSync(match);

        assertThat(walledIn.stats().path()).isEqualTo(Stats.Path.TCP);
        assertThat(walledIn.stats().traffic().receivedBytes()).isPositive();
        assertThat(match.player(0).stats().path()).isEqualTo(Stats.Path.UDP);
    }

    @ParameterizedTest
    @CsvSource({"2, UP", "2, DOWN", "2, BOTH", "3, UP", "3, DOWN", "3, BOTH"})
    void aBlockInMidMatchCostsNoSeatAndUdpIsUsedAgainOnceItPasses(int players, Direction blocked) {
        // Without jitter, the copy that goes by UDP always comes first where it comes at all.
        var match = plan(players).link(Profile.rtt(40)).start();
        var player = match.player(1);
        match.runUntilTick(120);
        player.blockUdp(Duration.ofSeconds(6), blocked);
        for (int tenth = 0; tenth < 55; tenth++) {
            match.runFor(Duration.ofMillis(100));
            assertThat(match.player(0).awaySince(1)).isEmpty();
        }
        assertThat(player.stats().path()).isEqualTo(Stats.Path.TCP);
        assertThat(player.stats().stalledTicks()).isLessThan(75);

        match.runFor(Duration.ofSeconds(1));
        assertThat(player.stats().path()).isEqualTo(Stats.Path.UDP);
        match.runFor(Duration.ofSeconds(2));
        var later = new ArrayList<Message>();
        player.transport.onMessage = Checks.decodingTo(later);
        player.transport.onSent = Checks.decodingTo(later);
        Checks.finishesInSync(match);

        assertThat(later).isNotEmpty().noneMatch(Message.Tunnelled.class::isInstance);
    }

    @Test
    void viewsGoTheSameWay() {
        var match = plan(2).rules(r -> r.withMode(Mode.AUTHORITATIVE)).lobby();
        match.player(1).blockUdp(FOR_GOOD, Direction.BOTH);
        match.startMatch();
        match.runUntilTick(600);

        assertThat(match.player(1).isPlaying()).isTrue();
        assertThat(match.player(1).stats().path()).isEqualTo(Stats.Path.TCP);
    }
}
