package dev.evenstep;

import dev.evenstep.state.GameCallGuard;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Gives each seat its own bot, made anew for each match. */
final class BotControls<G> implements Controls<G> {
    private final GameType.Bots<G> bots;
    private final Map<Integer, Controls<G>> bySeat = new HashMap<>();
    private final BiConsumer<G, InputWriter> play = this::play;
    private @Nullable G playing;

    BotControls(GameType.Bots<G> bots) {
        this.bots = bots;
    }

    @Override
    public void read(G game, InputWriter input) {
        GameCallGuard.run(play, game, input);
    }

    private void play(G game, InputWriter input) {
        if (game != playing) {
            playing = game;
            bySeat.clear();
        }
        Controls<G> bot = bySeat.get(input.seat());
        if (bot == null) {
            bot = bots.create(input.setup(), input.seat());
            bySeat.put(input.seat(), bot);
        }
        bot.read(game, input);
    }
}
