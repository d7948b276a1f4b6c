package dev.evenstep.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import dev.evenstep.Game;
import dev.evenstep.InputFormat;
import dev.evenstep.SharedKeyboard;
import dev.evenstep.gdx.GatedControls.Person;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A game's controls, for one person at this machine and for two.
 *
 * @param two empty unless two can share the keyboard
 * @param namesSeat see {@link PlayerInput#namesSeat}
 */
record LocalControls<G extends Game>(Person<G> alone, List<Person<G>> two, boolean namesSeat) {
    /** Someone who is alone may use any seat's keys, and two people have the first two seats'. An empty {@code help} lists the keys. */
    static <G extends Game> LocalControls<G> of(SharedKeyboard keyboard, InputFormat format, String help) {
        int bytes = (keyboard.keysPerSeat() + Byte.SIZE - 1) / Byte.SIZE;
        if (!format.isHeld() || format.bytes() < bytes) {
            throw new IllegalArgumentException("For " + keyboard.keysPerSeat()
                    + " keys a seat, give the game's type input(InputFormat.held(" + bytes + ")).");
        }
        List<Person<G>> people = keyboard.keysBySeat().stream()
                .map(own -> new Person<G>(
                        (game, input) -> keyboard.write(input, key -> own.contains(key) && isHeld(key)), names(own)))
                .toList();
        String allKeys = people.stream().map(Person::help).collect(Collectors.joining("   /   "));
        var alone = new Person<G>(
                (game, input) -> keyboard.write(input, LocalControls::isHeld), help.isEmpty() ? allKeys : help);
        return new LocalControls<>(alone, people.size() < 2 ? List.of() : people.subList(0, 2), true);
    }

    /** A key that went down and up again within one frame counts too. */
    private static boolean isHeld(int key) {
        return Gdx.input.isKeyPressed(key) || Gdx.input.isKeyJustPressed(key);
    }

    private static String names(List<Integer> keys) {
        return keys.stream().map(key -> String.valueOf(Keys.toString(key))).collect(Collectors.joining(", "));
    }

    PlayerInput<G> forPeople(int people) {
        return new GatedControls<>(people == 2 ? two : List.of(alone), namesSeat);
    }
}
