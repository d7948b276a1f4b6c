package dev.evenstep.games.bomber;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Effect;
import dev.evenstep.games.Spread;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Measures many matches, and prints the figures that the manual quotes. */
@Tag("system")
@Tag("clockless")
class BotSurveyTest {
    private static final int SEEDS = 20;

    @ParameterizedTest
    @CsvSource({"2, 2", "2, 8", "4, 2", "4, 8", "4, 30", "16, 2", "16, 8"})
    void everyMatchIsWon(int seats, int delay) {
        int[] seconds = new int[SEEDS];
        var deaths = new ArrayList<Effect>();
        var rounds = new ArrayList<Effect>();
        long nanos = 0;
        long calls = 0;
        for (int i = 0; i < SEEDS; i++) {
            Brawl brawl = new Brawl(seats, i + 1, delay).run(90 * Brawl.MINUTE);
            assertThat(brawl.game.isOver()).isTrue();
            seconds[i] = brawl.tick() / 60;
            deaths.addAll(brawl.effects(Bomber.DEATH));
            rounds.addAll(brawl.effects(Bomber.ROUND_RESULT));
            nanos += brawl.botNanos;
            calls += brawl.livingBotCalls;
        }
        System.out.printf(
                "%d seats, delay %d: seconds %s; %d%% of %d rounds drawn; %d%% of %d deaths self-inflicted, %d%% by"
                        + " walls; %d ns a living bot's tick%n",
                seats,
                delay,
                Spread.of(Arrays.stream(seconds)),
                percent(rounds, round -> round.value() == Bomber.DRAW),
                rounds.size(),
                percent(deaths, Brawl::isSelfInflicted),
                deaths.size(),
                percent(deaths, death -> death.value() == 0),
                nanos / calls);
    }

    private static long percent(List<Effect> effects, Predicate<Effect> test) {
        return Math.round(100.0 * effects.stream().filter(test).count() / effects.size());
    }
}
