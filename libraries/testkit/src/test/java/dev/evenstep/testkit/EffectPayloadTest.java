package dev.evenstep.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Bytes;
import dev.evenstep.Effect;
import dev.evenstep.GameType;
import dev.evenstep.InputFormat;
import dev.evenstep.Mode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** An effect with a payload is known by its key, so a rollback that moves it does not cue it again. */
class EffectPayloadTest {
    private static final int FOOTSTEP = 7;

    @ParameterizedTest
    @CsvSource({"10, 15, 1", "60, 60, 1", "480, 144, 1", "60, 240, 400"})
    void eachFootstepIsCuedOnceAndConfirmedWithItsTruePosition(int tickRate, int frames, int feet) {
        GameType<Toy> type = Toy.builder(InputFormat.held(2), (toy, tick) -> {
                    for (int foot = 0; foot < feet; foot++) {
                        tick.emit(
                                FOOTSTEP, 0, (long) tick.number() * feet + foot, Bytes.of((byte) toy.sum, (byte) foot));
                    }
                })
                .tickRate(tickRate)
                .build();
        var first = new RecordedEvents();
        var second = new RecordedEvents();
        var match = Simulation.of(type)
                .link(Profile.FAR)
                .delay(0)
                .rules(r -> r.withTickLimit(300))
                .everyPlayer(m -> m.framesPerSecond(frames))
                .player(0, m -> m.options().events(first))
                .player(1, m -> m.options().events(second))
                .start();
        Checks.finishesInSync(match);

        assertThat(match.player(1).stats().restores()).isPositive();
        assertThat(footsteps(second.cues)).hasSize(300 * feet).isNotEqualTo(footsteps(second.confirmed));
        assertThat(footsteps(second.retracted)).isEmpty();
        assertThat(footsteps(second.confirmed)).hasSize(300 * feet).isEqualTo(footsteps(first.confirmed));
    }

    @ParameterizedTest
    @EnumSource(names = {"AUTHORITATIVE", "ELECTED"})
    void aPayloadTravelsWithViewsAndInTheirReplay(Mode mode) throws IOException {
        GameType<Walkers> type =
                Walkers.type(0, (game, tick) -> tick.emit(FOOTSTEP, 1, tick.number(), Bytes.of((byte) tick.number())));
        var live = new RecordedEvents();
        var replayed = new RecordedEvents();
        var file = new ByteArrayOutputStream();
        var match = Simulation.of(type)
                .link(Profile.WIFI)
                .rules(r -> r.withSeats(2).withMode(mode).withTickLimit(200))
                .player(1, m -> m.options().events(live).record(() -> file))
                .start();
        match.runToEnd();
        Checks.played(type, file, replayed);

        assertThat(footsteps(live.confirmed))
                .hasSize(200)
                .allMatch(step -> step.payload().equals(Bytes.of((byte) step.value())));
        assertThat(footsteps(replayed.cues)).isEqualTo(footsteps(live.confirmed));
    }

    private static List<Effect> footsteps(List<Effect> effects) {
        return effects.stream().filter(effect -> effect.kind() == FOOTSTEP).toList();
    }
}
