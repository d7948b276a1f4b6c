package dev.evenstep.presentation.games;

import com.badlogic.gdx.math.Rectangle;
import dev.evenstep.Controls;
import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Scene;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.games.bomber.Bomber;
import dev.evenstep.games.football.Football;
import dev.evenstep.gdx.draw.Canvas;
import dev.evenstep.presentation.input.AutoRepeatSettings;
import dev.evenstep.presentation.input.LocalPlayerInput;
import dev.evenstep.presentation.input.Pointer;
import dev.evenstep.presentation.sound.Sounds;
import dev.evenstep.session.MatchPlayers;
import dev.evenstep.session.MatchResults;
import java.util.List;

/** How one game looks, sounds and is played.  */
public interface Presentation<G extends Game> extends Events, MatchResults<G> {
    /**
     * What a presentation has to work with.
     *
     * @param people one or two; a spectator and a replay have one, whose controls are never read
     */
    record Kit(List<LocalPlayerInput> people, Pointer pointer, AutoRepeatSettings handling, Sounds sounds) {}

    /** The presentation of a bundled game, or a plain one for any other. It lasts for all the matches in a room. */
    @SuppressWarnings("unchecked") // Each is chosen for its own game's type.
    static <G extends Game> Presentation<G> of(GameType<G> type, Kit kit) {
        if (type.equals(Blocks.TYPE)) {
            return (Presentation<G>) new BlocksPresentation(kit);
        } else if (type.equals(Bomber.TYPE)) {
            return (Presentation<G>) new BomberPresentation(kit);
        } else if (type.equals(Football.TYPE)) {
            return (Presentation<G>) new FootballPresentation(kit);
        }
        return new PlainPresentation<>(type.info(), kit);
    }

    /** For the n-th of the kit's people. It is asked for once. */
    Controls<G> controls(int person);

    /** Draws a frame. {@code seconds} have passed since the last, or none if the game is paused. */
    void draw(Canvas canvas, Rectangle area, Scene<G> scene, MatchPlayers matchPlayers, float seconds);

    /** Forgets the waiting input and the cues that are showing: before each match, and after a seek in a replay. */
    void reset();

    /** One line of the n-th person's keys under this rule. */
    String help(int person, String rule);
}
