package dev.evenstep.presentation.input;

import com.badlogic.gdx.math.Vector2;
import dev.evenstep.presentation.input.Bindings.Device;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Shares the keyboard and the gamepads out among the people in a match. The n-th gamepad is the n-th person's. */
public final class GameInput implements Pointer {
    private final Bindings bindings;

    private final List<HeldActions> people;
    private final Set<PersonSlot> directions = new HashSet<>();
    private Vector2 position = new Vector2(-1, -1);
    private @Nullable Vector2 click;
    private boolean open;

    private record PersonSlot(HeldActions person, Bindings.Slot slot) {}

    /** For one person or two. */
    public GameInput(Bindings bindings, int count) {
        this.bindings = bindings;

        List<Device> sets = List.of(Device.FIRST_KEYS, Device.SECOND_KEYS);
        people = count < 2
                ? List.of(new HeldActions(bindings, sets))
                : sets.stream()
                        .map(set -> new HeldActions(bindings, List.of(set)))
                        .toList();
    }

    public List<LocalPlayerInput> people() {
        return List.copyOf(people);
    }

    /** Whether the game has the keys. It starts without them. A direction that is already down counts when it gets them. */
    public void open(boolean next) {
        if (next && !open) {
            directions.forEach(pressed -> pressed.person().set(pressed.slot(), true));
        } else if (open && !next) {
            people.forEach(HeldActions::release);
            click = null;
        }
        open = next;
    }

    /** Takes one of libGDX's key codes, and returns whether the game took it. */
    public boolean keyDown(int key) {
        return key(key, true);
    }

    public boolean keyUp(int key) {
        return key(key, false);
    }

    private boolean key(int key, boolean down) {
        return bindings.ofKey(key)
                .map(slot -> set(new PersonSlot(people.get(people.get(0).has(slot.device()) ? 0 : 1), slot), down))
                .orElse(false);
    }

    /** Returns whether the game took it. */
    public boolean button(int pad, PadButton button, boolean down) {
        return bindings.ofButton(button)
                .map(slot -> set(new PersonSlot(people.get(pad % people.size()), slot), down))
                .orElse(false);
    }

    /** Until a key or a gamepad is used, the game names no keys. */
    public void expectTouch() {
        people.get(0).expectTouch();
    }

    /** A button on the screen, which is the first person's. */
    public void touch(Action action, boolean down) {
        set(new PersonSlot(people.get(0), new Bindings.Slot(Device.TOUCH, action)), down);
    }

    private boolean set(PersonSlot pressed, boolean down) {
        if (down && pressed.slot().action().isDirection()) {
            directions.add(pressed);
        } else {
            directions.remove(pressed);
        }
        if (open) {
            pressed.person().set(pressed.slot(), down);
        }
        return open && down;
    }

    public void stick(int pad, Vector2 tilt) {
        if (open) {
            people.get(pad % people.size()).tilt(tilt);
        }
    }

    /** Returns whether the game took it. */
    public boolean click(Vector2 place) {
        click = open ? place : null;
        return open;
    }

    public void movePointer(Vector2 place) {
        position = place;
    }

    @Override
    public Vector2 position() {
        return position;
    }

    @Override
    public Optional<Vector2> takeClick() {
        Optional<Vector2> taken = Optional.ofNullable(click);
        click = null;
        return taken;
    }
}
