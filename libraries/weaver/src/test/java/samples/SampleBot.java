package samples;

import dev.evenstep.Dice;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Mode;
import dev.evenstep.Setup;
import java.util.function.Function;

/** Holds each random byte for a fifth of a second. */
public final class SampleBot {
    private SampleBot() {}

    public static <G extends Game> GameType<G> type(String name, Function<Setup, G> factory, Mode... modes) {
        return GameType.builder(name, factory)
                .seats(2, 4)
                .modes(modes)
                .bot((setup, seat) ->
                        (game, input) -> input.putByte((int) Dice.mix(setup.seed() + 1000L * seat + input.tick() / 12)))
                .build();
    }
}
