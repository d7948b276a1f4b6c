package dev.evenstep.gdx;

import dev.evenstep.Game;
import dev.evenstep.GameType;

/** How a game is drawn and played, during one stay in a room or one replay. */
public record FrontEnd<G extends Game>(Renderer<G> renderer, PlayerInput<G> input) {
    /** Makes the front end of any of a program's games, on the render thread. */
    public interface Factory {
        /** There are one or two {@code people}. A spectator and a replay count as one, whose controls are never read. */
        <G extends Game> FrontEnd<G> create(GameType<G> type, int people);
    }
}
