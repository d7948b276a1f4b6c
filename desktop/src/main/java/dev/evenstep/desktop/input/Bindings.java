package dev.evenstep.desktop.input;

import static java.util.Objects.requireNonNull;

import com.badlogic.gdx.Input.Keys;
import dev.evenstep.Text;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Which key or button stands for each action. */
public final class Bindings {
    /** A set of bindings. Someone who is alone at the machine has all three. */
    public enum Device {
        FIRST_KEYS,
        SECOND_KEYS,
        GAMEPAD
    }

    /** A place for one binding. */
    public record Slot(Device device, Action action) {}

    /** Keys go by libGDX's names, and buttons by their {@link PadButton}'s. */
    private final Map<Slot, String> names = new LinkedHashMap<>();

    public Bindings() {
        reset();
    }

    public void reset() {
        for (Action action : Action.values()) {
            names.put(new Slot(Device.FIRST_KEYS, action), Keys.toString(action.firstKey));
            names.put(new Slot(Device.SECOND_KEYS, action), Keys.toString(action.secondKey));
            names.put(new Slot(Device.GAMEPAD, action), Text.slug(action.button));
        }
    }

    public String name(Slot slot) {
        return requireNonNull(names.get(slot));
    }

    Optional<Slot> ofKey(int key) {
        return find(false, String.valueOf(Keys.toString(key)));
    }

    Optional<Slot> ofButton(PadButton button) {
        return find(true, Text.slug(button));
    }

    private Optional<Slot> find(boolean gamepad, String name) {
        return names.keySet().stream()
                .filter(slot -> (slot.device() == Device.GAMEPAD) == gamepad
                        && name(slot).equals(name))
                .findFirst();
    }

    /** The name as it is shown. */
    public String label(Slot slot) {
        String name = name(slot);
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "up" -> "↑";
            case "left" -> "←";
            case "down" -> "↓";
            case "right" -> "→";
            default -> name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1);
        };
    }
}
