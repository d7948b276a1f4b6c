package dev.evenstep.session;

import dev.evenstep.Game;
import java.util.Optional;

/** What only a game can say of how a match stands. */
public interface MatchResults<G extends Game> {
    /** Who won a match that has finished or run out of time, as in {@link MatchPlayers#victory}. If it is empty, the title says only how the match ended. */
    default Optional<String> result(G game, MatchPlayers players) {
        return Optional.empty();
    }

    /** A few rows to go under the result, for a match that has more to tell than who won. */
    default Ranking ranking(G game, MatchPlayers players) {
        return Ranking.NONE;
    }

    /** Whether the people at the screen can only watch the rest of the match. */
    default boolean isOut(G game, MatchPlayers players) {
        return false;
    }
}
