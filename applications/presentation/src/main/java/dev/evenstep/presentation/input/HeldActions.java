package dev.evenstep.presentation.input;

import com.badlogic.gdx.math.Vector2;
import dev.evenstep.presentation.input.Bindings.Device;
import dev.evenstep.presentation.input.Bindings.Slot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What one person is holding down. An action is down while any of its keys is. */
final class HeldActions implements LocalPlayerInput {
    static final float DEAD_ZONE = 0.2f;

    private final Bindings bindings;
    private final List<Device> keySets;
    private final Set<Slot> held = new HashSet<>();
    private final List<Listener> listeners = new ArrayList<>();
    private final Vector2 analog = new Vector2();
    private Device lastUsed = Device.FIRST_KEYS;

    HeldActions(Bindings bindings, List<Device> keySets) {
        this.bindings = bindings;
        this.keySets = keySets;
    }

    boolean has(Device device) {
        return keySets.contains(device);
    }

    void set(Slot slot, boolean down) {
        boolean before = isDown(slot.action());
        if (down) {
            held.add(slot);
            lastUsed = slot.device();
        } else {
            held.remove(slot);
        }
        if (isDown(slot.action()) != before) {
            listeners.forEach(listener -> listener.changed(slot.action(), down));
        }
    }

    void expectTouch() {
        lastUsed = Device.TOUCH;
    }

    void tilt(Vector2 stick) {
        analog.set(stick);
    }

    void release() {
        List.copyOf(held).forEach(slot -> set(slot, false));
        analog.setZero();
    }

    @Override
    public void listen(Listener listener) {
        listeners.add(listener);
    }

    @Override
    public boolean isDown(Action action) {
        return held.stream().anyMatch(slot -> slot.action() == action);
    }

    @Override
    public Vector2 stick() {
        return analog.len() > DEAD_ZONE
                ? analog.cpy().limit(1)
                : new Vector2(axis(Action.LEFT, Action.RIGHT), axis(Action.DOWN, Action.UP)).nor();
    }

    private int axis(Action less, Action more) {
        return (isDown(more) ? 1 : 0) - (isDown(less) ? 1 : 0);
    }

    @Override
    public String label(Action action) {
        // With both sets, the usual grip is the arrows in one hand and the first set's buttons in the other.
        Device keys = keySets.get(action.isDirection() ? keySets.size() - 1 : 0);
        return switch (lastUsed) {
            case FIRST_KEYS, SECOND_KEYS -> bindings.label(new Slot(keys, action));
            case GAMEPAD -> bindings.label(new Slot(Device.GAMEPAD, action));
            case TOUCH -> "";
        };
    }
}
