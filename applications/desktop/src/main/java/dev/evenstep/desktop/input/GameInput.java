package dev.evenstep.desktop.input;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.InputAdapter;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.viewport.Viewport;
import dev.evenstep.desktop.input.Bindings.Device;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Shares the keyboard and the gamepads out among the people in a match. The n-th gamepad is the n-th person's. */
public final class GameInput extends InputAdapter implements Pointer {
    private final Bindings bindings;
    private final Viewport viewport;
    private final List<HeldActions> people;
    private final Set<Grip> directions = new HashSet<>();
    private @Nullable Vector2 click;
    private boolean open;

    private record Grip(HeldActions hands, Bindings.Slot slot) {}

    /** For one person or two. */
    public GameInput(Bindings bindings, Viewport viewport, int count) {
        this.bindings = bindings;
        this.viewport = viewport;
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
            directions.forEach(grip -> grip.hands().set(grip.slot(), true));
        } else if (open && !next) {
            people.forEach(HeldActions::release);
            click = null;
        }
        open = next;
    }

    @Override
    public boolean keyDown(int key) {
        return key(key, true);
    }

    @Override
    public boolean keyUp(int key) {
        return key(key, false);
    }

    private boolean key(int key, boolean down) {
        return bindings.ofKey(key)
                .map(slot -> set(new Grip(people.get(people.get(0).has(slot.device()) ? 0 : 1), slot), down))
                .orElse(false);
    }

    /** Returns whether the game took it. */
    public boolean button(int pad, PadButton button, boolean down) {
        return bindings.ofButton(button)
                .map(slot -> set(new Grip(people.get(pad % people.size()), slot), down))
                .orElse(false);
    }

    private boolean set(Grip grip, boolean down) {
        if (down && grip.slot().action().isDirection()) {
            directions.add(grip);
        } else {
            directions.remove(grip);
        }
        if (open) {
            grip.hands().set(grip.slot(), down);
        }
        return open && down;
    }

    public void stick(int pad, Vector2 tilt) {
        if (open) {
            people.get(pad % people.size()).tilt(tilt);
        }
    }

    @Override
    public boolean touchDown(int x, int y, int pointer, int button) {
        click = open ? viewport.unproject(new Vector2(x, y)) : null;
        return open;
    }

    @Override
    public Vector2 position() {
        return viewport.unproject(new Vector2(Gdx.input.getX(), Gdx.input.getY()));
    }

    @Override
    public Optional<Vector2> takeClick() {
        Optional<Vector2> taken = Optional.ofNullable(click);
        click = null;
        return taken;
    }
}
