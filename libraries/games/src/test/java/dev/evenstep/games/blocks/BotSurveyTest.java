package dev.evenstep.games.blocks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.games.Spread;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Measures many duels, and prints the figures that the manual quotes. */
@Tag("system")
@Tag("clockless")
class BotSurveyTest {
    private static final int SEEDS = 50;

    @ParameterizedTest
    @ValueSource(ints = {2, 8})
    void mostDuelsLastOneToThreeMinutes(int delay) {
        List<Duel> duels = LongStream.rangeClosed(1, SEEDS)
                .mapToObj(seed -> new Duel(seed, delay).run(10 * Duel.MINUTE))
                .toList();
        int[] seconds =
                duels.stream().mapToInt(duel -> duel.tick() / 60).sorted().toArray();
        long usual = Arrays.stream(seconds).filter(s -> s >= 60 && s < 180).count();
        long[] landed = duels.stream()
                .mapToLong(duel -> duel.rows(Blocks.LANDED, 1 - duel.game.winner()))
                .sorted()
                .toArray();
        System.out.printf(
                "delay %d: %d of %d in 1 to 3 minutes; seconds %d / %d / %d; rows landed on the loser %d / %d%n",
                delay, usual, SEEDS, seconds[0], seconds[SEEDS / 2], seconds[SEEDS - 1], landed[0], landed[SEEDS / 2]);

        assertThat(duels).allMatch(duel -> duel.game.isOver());
        assertThat(usual).isGreaterThan(SEEDS * 2 / 3);
    }

    @Test
    void aRoyaleOfAHundredLastsThreeToSixMinutes() {
        Spread seconds = Spread.of(IntStream.rangeClosed(1, 5).map(seed -> {
            Field field = Field.royale(100, seed);
            while (!field.game.isOver()) {
                field.play();
            }
            return field.game.ticks() / 60;
        }));
        System.out.println("royale: seconds " + seconds);

        assertThat(seconds.median()).isBetween(180, 360);
    }

    @ParameterizedTest
    @CsvSource({"race, 1, 2", "race, 1, 8", "dig, 1, 2", "dig, 1, 8", "switch, 2, 2", "switch, 2, 8"})
    void everyMatchOfTheOtherRulesIsWon(String rule, int seats, int delay) {
        List<Duel> duels = LongStream.rangeClosed(1, SEEDS)
                .mapToObj(seed -> new Duel(Blocks.TYPE.rules(rule).withSeats(seats), seed, delay).run(10 * Duel.MINUTE))
                .toList();
        System.out.printf(
                "%s, delay %d: seconds %s; pieces %s%n",
                rule,
                delay,
                Spread.of(duels.stream().mapToInt(duel -> duel.tick() / 60)),
                Spread.of(duels.stream()
                        .mapToInt(duel -> duel.effects(Blocks.LOCK, 0).size())));

        assertThat(duels).allMatch(duel -> duel.game.winner() >= 0);
    }
}
