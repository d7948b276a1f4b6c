package dev.evenstep.gdx;

import dev.evenstep.Options;
import dev.evenstep.Text;
import dev.evenstep.net.Settings;
import dev.evenstep.session.Menu;
import dev.evenstep.session.Menu.Field;
import dev.evenstep.session.RoomEntry;
import dev.evenstep.session.SettingsSaver;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The settings of a game that has none of its own. It remembers what was typed into the menu. */
final class StoredPlayerSettings implements PlayerSettings {
    private static final List<Field> REMEMBERED = List.of(Field.NAME, Field.INVITE);

    private final SettingsSaver file;
    private final Menu menu;
    private final BackgroundTasks saver;
    private final Consumer<Options> adjustment;

    private final boolean records;
    private boolean showsOverlay;

    StoredPlayerSettings(
            Settings settings, Menu menu, BackgroundTasks saver, Consumer<Options> adjustment, boolean records) {
        this.records = records;
        file = new SettingsSaver(settings);
        this.menu = menu;
        this.saver = saver;
        this.adjustment = adjustment;
        try {
            Map<String, String> stored = settings.read();
            REMEMBERED.forEach(
                    field -> menu.draft(field).orElseThrow().replace(stored.getOrDefault(Text.slug(field), "")));
        } catch (IOException e) {
            // The menu's opt-ins have read the same file, and say what is wrong with it.
        }
        file.assumeSaved(typed());
    }

    private Map<String, String> typed() {
        var typed = new HashMap<String, String>();
        for (Field field : REMEMBERED) {
            typed.put(
                    Text.slug(field),
                    Text.clean(menu.value(field), menu.value(field).length()));
        }
        return typed;
    }

    @Override
    public void applyTo(Options options, RoomEntry<?> entry) {
        adjustment.accept(options);
    }

    @Override
    public boolean records() {
        return records;
    }

    @Override
    public boolean showsOverlay() {
        return showsOverlay;
    }

    @Override
    public void toggleOverlay() {
        showsOverlay = !showsOverlay;
    }

    @Override
    public void save() {
        file.save(typed(), saver::run);
    }

    @Override
    public void flush(Duration timeout) {
        saver.finish(timeout);
    }

    @Override
    public Optional<String> takeTrouble() {
        return file.takeTrouble();
    }
}
