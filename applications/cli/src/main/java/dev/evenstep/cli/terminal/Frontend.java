package dev.evenstep.cli.terminal;

import dev.evenstep.Controls;
import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.games.bomber.Bomber;
import dev.evenstep.games.football.Football;
import dev.evenstep.session.MatchPlayers;
import java.util.List;
import java.util.Optional;

/** How one game looks and is played in a terminal. It also hears the game's cues. */
interface Frontend<G extends Game> extends Events {
    /** The frontend of a bundled game, or a plain one for any other. Up to two {@code people} share the keyboard. */
    @SuppressWarnings("unchecked") // The type is compared first.
    static <G extends Game> Frontend<G> of(GameType<G> type, int people) {
        if (type == Blocks.TYPE) {
            return (Frontend<G>) new BlocksFrontend(people);
        }
        if (type == Football.TYPE) {
            return (Frontend<G>) new FootballFrontend(people);
        }
        return type == Bomber.TYPE ? (Frontend<G>) new BomberFrontend(people) : new PlainFrontend<>(type.info());
    }

    /** Draws in the first {@code rows} rows. */
    void draw(Canvas canvas, int rows, G game, MatchPlayers matchPlayers, int tick);

    void key(Key key);

    /** The n-th person plays the member's n-th seat. */
    Controls<G> controls();

    /** Forgets the keys that are down and the cues that are showing. */
    void reset();

    /** The keys in full: a line for each person. */
    List<String> help();

    /** The keys that only one of the game's rules has. */
    default List<String> ruleHelp(String rule) {
        return List.of();
    }

    /** Whether the people at the screen can only watch the rest of the match. */
    default boolean isOut(G game, MatchPlayers matchPlayers) {
        return false;
    }

    /** A table of the final places in at most {@code rows} lines, for a match that has more to tell than who won. */
    default List<String> ranking(G game, MatchPlayers matchPlayers, int rows) {
        return List.of();
    }

    /** The keys of all, briefly. */
    String hint();

    /** Who won, as the people at the screen would put it. */
    Optional<String> result(G game, MatchPlayers matchPlayers);
}
