package dev.evenstep.desktop;

import com.badlogic.gdx.math.MathUtils;
import dev.evenstep.Limits;
import dev.evenstep.Text;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.Settings;
import dev.evenstep.presentation.input.AutoRepeatSettings;
import dev.evenstep.presentation.input.Bindings;
import dev.evenstep.presentation.input.Bindings.Slot;
import dev.evenstep.session.SettingsSaver;
import java.io.IOException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The window's settings. Nothing about their file stops play: it falls back on the defaults, and says what happened. */
final class Preferences {
    /** A setting that is a whole number. Its lowest values may have words instead. */
    enum Dial {
        DAS(150, 0, 500, 10),
        ARR(33, 0, 200, 1),
        DELAY(-1, -1, 30, 1, "auto"),
        VOLUME(70, 0, 100, 5),
        OVERLAY(0, 0, 1, 1, "off", "on"),
        RECORD(1, 0, 1, 1, "off", "on");

        private final int usual;
        private final int least;
        private final int most;
        private final int step;

        @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
        private final List<String> words;

        Dial(int usual, int least, int most, int step, String... words) {
            this.usual = usual;
            this.least = least;
            this.most = most;
            this.step = step;
            this.words = List.of(words);
        }

        private String text(int value) {
            return value - least < words.size() ? words.get(value - least) : Integer.toString(value);
        }
    }

    final Bindings bindings = new Bindings();
    String name = "";
    String invite = "";

    private final Settings file;
    private final Map<Dial, Integer> dials = new EnumMap<>(Dial.class);
    private final SettingsSaver saver;
    private boolean usable = true;

    Preferences(Settings file) {
        this.file = file;
        saver = new SettingsSaver(file);
        try {
            load();
        } catch (IOException e) {
            usable = false;
            saver.report(e.getMessage() + " Until then, settings are not saved.");
        }
        saver.assumeSaved(texts());
    }

    private void load() throws IOException {
        try {
            var sound = new TreeMap<>(file.read());
            List<String> bad = sound.entrySet().stream()
                    .filter(entry -> !take(entry.getKey(), entry.getValue()))
                    .map(Map.Entry::getKey)
                    .toList();
            if (!bad.isEmpty()) {
                saver.report("The settings had no usable value for " + Text.clean(String.join(", ", bad), 100)
                        + ". The others are kept, and the old file is now " + file.setAside() + ".");
                bad.forEach(sound::remove);
                file.change(sound);
            }
        } catch (Settings.Damaged e) {
            saver.report("The settings file is damaged. " + e.fault() + " The defaults apply, and the old file is now "
                    + file.setAside() + ".");
        }
    }

    /** Returns false for a value that its key cannot have. A key that is not known may have any. */
    private boolean take(String key, String value) {
        for (Dial dial : Dial.values()) {
            if (key.equals(Text.slug(dial))) {
                OptionalInt found = IntStream.rangeClosed(dial.least, dial.most)
                        .filter(one -> dial.text(one).equalsIgnoreCase(value))
                        .findFirst();
                found.ifPresent(number -> dials.put(dial, number));
                return found.isPresent();
            }
        }
        switch (key) {
            case "name" -> name = Text.clean(value, Limits.NAME_CHARACTERS);
            case "invite" -> invite = value;
            default -> {}
        }
        return key.equals(Settings.SERVER)
                ? isAddress(value)
                : bindings.slots().stream()
                        .filter(slot -> key.equals(key(slot)))
                        .allMatch(slot -> bindings.bind(slot, value));
    }

    private static boolean isAddress(String text) {
        try {
            ServerAddress.parse(text);
            return true;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    private static String key(Slot slot) {
        return Text.slug(slot.device()) + "." + Text.slug(slot.action());
    }

    /** Every setting, as the file has it. */
    Map<String, String> texts() {
        var texts = new TreeMap<>(Map.of(
                "name", Text.clean(name, Limits.NAME_CHARACTERS), "invite", Text.clean(invite, invite.length())));
        Stream.of(Dial.values()).forEach(dial -> texts.put(Text.slug(dial), text(dial)));
        bindings.slots().forEach(slot -> texts.put(key(slot), bindings.name(slot)));
        return texts;
    }

    void save(Executor writer) {
        if (usable) {
            saver.save(texts(), writer);
        }
    }

    /** What went wrong with the file, once. */
    Optional<String> takeTrouble() {
        return saver.takeTrouble();
    }

    int get(Dial dial) {
        return dials.getOrDefault(dial, dial.usual);
    }

    boolean isOn(Dial dial) {
        return get(dial) > 0;
    }

    String text(Dial dial) {
        return dial.text(get(dial));
    }

    /** A number stops at its ends, and a switch flips. */
    void turn(Dial dial, int steps) {
        boolean isSwitch = dial.most - dial.least == 1;
        dials.put(
                dial, isSwitch ? 1 - get(dial) : MathUtils.clamp(get(dial) + steps * dial.step, dial.least, dial.most));
    }

    AutoRepeatSettings handling() {
        return new AutoRepeatSettings(Duration.ofMillis(get(Dial.DAS)), Duration.ofMillis(get(Dial.ARR)));
    }
}
