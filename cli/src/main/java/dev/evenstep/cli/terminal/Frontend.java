package dev.evenstep.cli.terminal;

import dev.evenstep.Controls;
import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Setup;
import dev.evenstep.games.blocks.Blocks;
import java.util.List;
import java.util.Optional;

/** How one game looks and is played in a terminal. It also hears the game's cues. */
interface Frontend<G extends Game> extends Events {
    /** The frontend of a bundled game, or a plain one for any other. */
    @SuppressWarnings("unchecked") // The type is compared first.
    static <G extends Game> Frontend<G> of(GameType<G> type) {
        return type == Blocks.TYPE ? (Frontend<G>) new BlocksFrontend() : new PlainFrontend<>(type.info());
    }

    /**
     * Draws in the first {@code rows} rows.
     *
     * @param own the seat of the person at the keyboard, or -1
     */
    void draw(Canvas canvas, int rows, G game, Setup setup, int tick, int own);

    void key(Key key);

    Controls<G> controls();

    /** Forgets the keys that are down and what is left of the last match. */
    void reset();

    /** The keys, in full and then briefly. */
    List<String> help();

    /** Who won, as {@code own} would put it. */
    Optional<String> result(G game, Setup setup, int own);
}
