package dev.evenstep.gdx;

import com.badlogic.gdx.utils.Disposable;
import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.Netplay;
import dev.evenstep.session.MatchResults;

/**
 * Draws a game, live or in a replay. One is made on the render thread for each stay in a room and for each replay, and disposed of
 * afterwards. It is given the member's {@link Events}, so it is also the place to play sounds.
 */
@FunctionalInterface
public interface Renderer<G extends Game> extends Events, MatchResults<G>, Disposable {
    /** Draws the game, and must not change it. The screens then draw their own part over it. */
    void draw(Frame<G> frame);

    /** Called in each frame in a room, in the lobby too: the place to give commands, to report loading, or to start an instant replay. */
    default void update(Netplay<G> net) {}

    /** Forgets what is showing of earlier ticks, such as sparks: before each match, and after a seek in a replay. */
    default void reset() {}

    /** The window's size in pixels, before the first frame and whenever it changes. {@link Frame#apply} needs no help from it. */
    default void resize(int width, int height) {}

    @Override
    default void dispose() {}
}
