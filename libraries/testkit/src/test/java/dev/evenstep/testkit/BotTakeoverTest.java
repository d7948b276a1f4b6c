package dev.evenstep.testkit;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Ending;
import dev.evenstep.Mode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The rule by which the game's bot plays a seat that is away. In {@link Orders} only the bot ever acts. */
class BotTakeoverTest {
    @ParameterizedTest
    @MethodSource("dev.evenstep.testkit.Orders#modesAndRates")
    void theBotPlaysAnAwaySeatUntilItsPlayerReturns(Mode mode, int tickRate, int frames) {
        var match = Orders.plan(mode, tickRate, frames)
                .rules(r -> r.withBotTakeover(true).withTickLimit(25 * tickRate))
                .start();
        match.runUntilTick(2 * tickRate);
        assertThat(match.player(0).game().actions).containsOnly(0);

        match.player(1).outage(ofSeconds(10), Direction.BOTH);
        match.runFor(ofSeconds(19));
        int byTheBot = match.player(0).game().actions[1];
        Checks.finishesInSync(match);

        assertThat(byTheBot).isGreaterThan(6 * tickRate / 10);
        assertThat(match.player(1).game().actions).containsExactly(0, byTheBot);
    }

    @ParameterizedTest
    @EnumSource
    void aDuelGoesOnAgainstTheBotWhenOnePlayerLeaves(Mode mode) {
        var match = Orders.plan(mode, 60, 60)
                .rules(r -> r.withBotTakeover(true).withTickLimit(600))
                .start();
        match.runUntilTick(100);
        match.player(0).net().close();
        match.runToEnd();

        assertThat(match.player(1).ending().reason()).isEqualTo(Ending.Reason.TICK_LIMIT);
        assertThat(match.player(1).game().actions[0]).isBetween(35, 50);
    }
}
