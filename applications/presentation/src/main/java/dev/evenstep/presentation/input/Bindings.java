package dev.evenstep.presentation.input;

import static java.util.Objects.requireNonNull;

import com.badlogic.gdx.Input.Keys;
import dev.evenstep.Text;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which key or button stands for each action. */
public final class Bindings {
    /** A set of bindings. Someone who is alone at the machine has them all. */
    public enum Device {
        FIRST_KEYS,
        SECOND_KEYS,
        GAMEPAD,
        /** Buttons on the screen, which stand for their actions directly. */
        TOUCH;

        public static final List<Device> REBINDABLE = List.of(FIRST_KEYS, SECOND_KEYS, GAMEPAD);
    }

    /** A place for one binding. */
    public record Slot(Device device, Action action) {}

    private static final Set<Integer> RESERVED = Set.of(Keys.ESCAPE, Keys.F3, Keys.F4, Keys.F11);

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

    public Set<Slot> slots() {
        return Collections.unmodifiableSet(names.keySet());
    }

    /**
     * Binds the key or button of that name, in any letter case. A slot that had it gets this one's old binding, so that
     * every action keeps one. Returns false for a name that is unknown, or that the window keeps for itself.
     */
    public boolean bind(Slot slot, String name) {
        boolean gamepad = slot.device() == Device.GAMEPAD;
        Stream<String> known = gamepad
                ? Stream.of(PadButton.values())
                        .filter(button -> button != PadButton.START)
                        .map(Text::slug)
                : IntStream.rangeClosed(1, Keys.MAX_KEYCODE)
                        .filter(key -> !RESERVED.contains(key))
                        .mapToObj(Keys::toString);
        Optional<String> found = known.filter(name::equalsIgnoreCase).findFirst();
        found.ifPresent(exact -> {
            find(gamepad, exact).ifPresent(other -> names.put(other, name(slot)));
            names.put(slot, exact);
        });
        return found.isPresent();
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
            case "flick-up", "flick-left", "flick-down", "flick-right" -> name.replace("flick-", "Right stick ");
            default -> name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1);
        };
    }
}
