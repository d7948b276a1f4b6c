package dev.evenstep.gdx;

import com.badlogic.gdx.InputProcessor;
import dev.evenstep.Controls;
import dev.evenstep.Game;
import dev.evenstep.session.Phrase;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How the people at this screen play, during one stay in a room. */
public interface PlayerInput<G extends Game> {
    /** For the n-th person, from 0. It is asked for once. */
    Controls<G> controls(int person);

    /** One line that names that person's keys under this rule. */
    String help(int person, String rule);

    /** Whether the line of keys is to say which seat is the player's, for a game whose picture does not. */
    default boolean namesSeat() {
        return false;
    }

    /** Called in each frame, with whether the keys are the game's or a menu's. */
    void enable(boolean enabled);

    /** What is offered each key, touch and click before the menus are. */
    InputProcessor processor();

    /** A line of keys for each of the people. */
    default String helpForAll(int people, String rule) {
        return IntStream.range(0, people)
                .mapToObj(person ->
                        (people > 1 ? Phrase.PLAYER_NUMBER.text(person + 1) + ":  " : "") + help(person, rule))
                .collect(Collectors.joining("\n"));
    }
}
