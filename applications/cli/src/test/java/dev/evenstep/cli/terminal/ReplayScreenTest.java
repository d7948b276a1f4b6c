package dev.evenstep.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.games.counter.Counter;
import dev.evenstep.replay.Replay;
import dev.evenstep.testkit.Simulation;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ReplayScreenTest {
    private static String after(Screen screen, String keys) {
        new Keyboard().read(keys).forEach(screen::key);
        return Desk.presentation(screen, 80, 24);
    }

    @Test
    void aLateAndDamagedReplayShowsWhereItStartsAndStops() throws IOException {
        var file = new ByteArrayOutputStream();
        var match = Simulation.of(Counter.TYPE)
                .rules(rules -> rules.withTickLimit(4200))
                .start();
        match.runUntilTick(3600);
        match.join(machine -> machine.options().spectate(Duration.ZERO).record(() -> file));
        match.runToEnd();
        Replay replay = Replay.read(new ByteArrayInputStream(file.toByteArray(), 0, file.size() - 5));
        var screen = new ReplayScreen<>(Counter.TYPE, replay);

        assertThat(after(screen, " \u001b[C\u001b[5~"))
                .contains("Paused at tick " + replay.start(), "from 1:00 damaged");
        assertThat(after(screen, "\u001b[F")).contains("tick 4200", "damaged from here on");
    }

    @Test
    void aSwitchIsAnnounced() throws IOException {
        var file = new ByteArrayOutputStream();
        Simulation.of(Blocks.TYPE)
                .rules(rules -> Blocks.TYPE.rules("switch").withTickLimit(1810))
                .player(0, machine -> machine.options().record(() -> file))
                .start()
                .runToEnd();
        var screen = new ReplayScreen<>(Blocks.TYPE, Replay.read(new ByteArrayInputStream(file.toByteArray())));

        assertThat(after(screen, " \u001b[6~,")).contains("SWITCH IN 1!", "0:29");
        assertThat(after(screen, ".")).contains("30 s").doesNotContain("SWITCH IN");
    }
}
