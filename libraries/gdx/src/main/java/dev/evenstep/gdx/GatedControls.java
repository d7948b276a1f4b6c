package dev.evenstep.gdx;

import com.badlogic.gdx.Input;
import com.badlogic.gdx.InputMultiplexer;
import com.badlogic.gdx.InputProcessor;
import dev.evenstep.Controls;
import dev.evenstep.Game;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A game's ordinary controls, which are not read while a menu has the keys, so that the seat then gives its neutral input. Controls that are
 * also an {@link InputProcessor} get the events of the rest of the time. To them, a key that is held
 * goes up when a menu takes over, and down again afterwards.
 */
final class GatedControls<G extends Game> implements PlayerInput<G> {
    /** One person's controls, and the line that names their keys. */
    record Person<G>(Controls<? super G> controls, String help) {}

    private final List<Person<G>> people;
    private final boolean namesSeat;
    private final Set<Integer> heldKeys = new HashSet<>();
    private final InputMultiplexer controlsInput = new InputMultiplexer();
    private final InputMultiplexer processor = new InputMultiplexer(controlsInput) {
        @Override
        public boolean keyDown(int key) {
            return key != Input.Keys.ESCAPE && heldKeys.add(key) && enabled && controlsInput.keyDown(key);
        }

        @Override
        public boolean keyUp(int key) {
            return heldKeys.remove(key) && enabled && controlsInput.keyUp(key);
        }

        @Override
        public boolean keyTyped(char character) {
            return enabled && super.keyTyped(character);
        }

        @Override
        public boolean touchDown(int x, int y, int pointer, int button) {
            return enabled && super.touchDown(x, y, pointer, button);
        }

        @Override
        public boolean scrolled(float x, float y) {
            return enabled && super.scrolled(x, y);
        }
    };
    private boolean enabled;

    GatedControls(List<Person<G>> people, boolean namesSeat) {
        this.namesSeat = namesSeat;
        this.people = people;
        for (Person<G> person : people) {
            if (person.controls() instanceof InputProcessor own) {
                controlsInput.addProcessor(own);
            }
        }
    }

    @Override
    public Controls<G> controls(int person) {
        Controls<? super G> controls = people.get(person).controls();
        return (game, input) -> {
            if (enabled) {
                controls.read(game, input);
            }
        };
    }

    @Override
    public String help(int person, String rule) {
        return people.get(person).help();
    }

    @Override
    public boolean namesSeat() {
        return namesSeat;
    }

    @Override
    public void enable(boolean next) {
        if (next != enabled) {
            enabled = next;
            heldKeys.forEach(next ? controlsInput::keyDown : controlsInput::keyUp);
        }
    }

    @Override
    public InputProcessor processor() {
        return processor;
    }
}
