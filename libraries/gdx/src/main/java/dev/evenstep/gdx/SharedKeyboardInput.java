package dev.evenstep.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import dev.evenstep.SharedKeyboard;
import dev.evenstep.gdx.GatedControls.Person;
import java.util.List;
import java.util.stream.Collectors;

/** The controls of a game that has a {@link SharedKeyboard}. */
final class SharedKeyboardInput {
    private SharedKeyboardInput() {}

    /** Someone who plays alone at this machine, with any seat's keys. */
    static <G> Person<G> alone(SharedKeyboard keyboard) {
        String help =
                keyboard.keysBySeat().stream().map(SharedKeyboardInput::names).collect(Collectors.joining("   /   "));
        return new Person<>((game, input) -> keyboard.write(input, SharedKeyboardInput::isHeld), help);
    }

    /** The people of the first two seats, each with that seat's keys. Empty if there is only one set. */
    static <G> List<Person<G>> two(SharedKeyboard keyboard) {
        if (keyboard.keysBySeat().size() < 2) {
            return List.of();
        }
        return keyboard.keysBySeat().stream()
                .limit(2)
                .map(own -> new Person<G>(
                        (game, input) -> keyboard.write(input, key -> own.contains(key) && isHeld(key)), names(own)))
                .toList();
    }

    /** A key that went down and up again within one frame counts too. */
    private static boolean isHeld(int key) {
        return Gdx.input.isKeyPressed(key) || Gdx.input.isKeyJustPressed(key);
    }

    private static String names(List<Integer> keys) {
        return keys.stream().map(key -> String.valueOf(Keys.toString(key))).collect(Collectors.joining(", "));
    }
}
