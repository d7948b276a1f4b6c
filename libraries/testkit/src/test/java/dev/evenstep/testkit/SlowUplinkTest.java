package dev.evenstep.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Dice;
import dev.evenstep.Fields;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Memory;
import dev.evenstep.Mode;
import dev.evenstep.Tick;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A snapshot that is making progress is waited for, however slowly it comes. */
class SlowUplinkTest {
    @ParameterizedTest
    @CsvSource({"LOCKSTEP, 10, 240, 1500", "ROLLBACK, 30, 15, 1200"})
    void aRestartedPlayerGetsBackInThoughTheOnlyOtherHasABadLink(Mode mode, int tickRate, int frames, int kibibytes) {
        class Town implements Game {
            final Memory land = new Memory(kibibytes << 10);

            Town() {
                var dice = new Dice(1);
                IntStream.range(0, land.size()).forEach(at -> land.put(at, (byte) dice.nextLong()));
            }

            @Override
            public void step(Tick tick) {
                land.put(tick.random().nextInt(land.size()), tick.input(0).getByte());
            }

            @Override
            public void fields(Fields f) {
                f.memory("land", land);
            }
        }
        GameType<Town> type = GameType.builder("town", setup -> new Town())
                .tickRate(tickRate)
                .bot((setup, seat) -> (game, input) -> input.putByte(input.tick() / 30))
                .build();
        var match = Simulation.of(type)
                .onServer()
                .link(Profile.BROADBAND)
                .rules(r -> r.withMode(mode))
                .everyPlayer(m -> m.framesPerSecond(frames))
                .player(0, m -> m.link(Profile.AWFUL.withLoss(0.13)))
                .start();
        // By then the room no longer has the log from tick 0.
        match.runFor(Duration.ofMinutes(3));
        Player<Town> restarted = match.player(1);
        restarted.crash();
        restarted.restart();
        Duration since = match.time();
        match.runUntil(() -> restarted.isPlaying() || restarted.net().ending().isPresent());

        assertThat(restarted.net().ending()).isEmpty();
        assertThat(match.time().minus(since))
                .as("under 64 KiB a second")
                .isGreaterThan(Duration.ofSeconds(kibibytes / 64));
    }
}
