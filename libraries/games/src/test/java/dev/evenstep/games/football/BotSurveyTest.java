package dev.evenstep.games.football;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Effect;
import dev.evenstep.games.Spread;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Measures many matches, and prints the figures that the manual quotes. */
@Tag("system")
@Tag("clockless")
class BotSurveyTest {
    @ParameterizedTest
    @ValueSource(ints = {2, 4, 6, 8})
    void everyMatchHasGoals(int seats) {
        List<List<Effect>> goals = LongStream.rangeClosed(1, 20)
                .mapToObj(seed -> {
                    var match = Kickabout.ofBots(seats, seed);
                    match.runUntil(() -> match.finished, 30_000);
                    return match.effects(Football.GOAL);
                })
                .toList();

        assertThat(goals).noneMatch(List::isEmpty);
        System.out.printf(
                "%d seats: goals %s; seconds to the first %s%n",
                seats,
                Spread.of(goals.stream().mapToInt(List::size)),
                Spread.of(goals.stream().mapToInt(each -> each.get(0).tick() / Football.TICK_RATE)));
    }
}
