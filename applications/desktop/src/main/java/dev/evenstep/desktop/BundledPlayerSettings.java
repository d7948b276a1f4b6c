package dev.evenstep.desktop;

import dev.evenstep.Options;
import dev.evenstep.desktop.Preferences.Dial;
import dev.evenstep.gdx.BackgroundTasks;
import dev.evenstep.gdx.PlayerSettings;
import dev.evenstep.session.Menu;
import dev.evenstep.session.Menu.Field;
import dev.evenstep.session.RoomEntry;
import dev.evenstep.session.WayToPlay;
import java.time.Duration;
import java.util.Optional;

/** The {@link Preferences}, as the screens ask for them. */
final class BundledPlayerSettings implements PlayerSettings {
    private final Preferences preferences;
    private final Menu menu;
    private final BackgroundTasks saver;

    BundledPlayerSettings(Preferences preferences, Menu menu, BackgroundTasks saver) {
        this.preferences = preferences;
        this.menu = menu;
        this.saver = saver;
        menu.draft(Field.NAME).orElseThrow().replace(preferences.name);
        menu.draft(Field.INVITE).orElseThrow().replace(preferences.invite);
    }

    @Override
    public void applyTo(Options options, RoomEntry<?> entry) {
        int delay = preferences.get(Dial.DELAY);
        if (delay >= 0 && !entry.local()) {
            options.delay(Math.min(delay, entry.type().info().maxLead()));
        }
        // By now the invite is known to reach a room.
        if (menu.way() == WayToPlay.JOIN) {
            preferences.invite = menu.value(Field.INVITE);
        }
    }

    @Override
    public boolean records() {
        return preferences.isOn(Dial.RECORD);
    }

    @Override
    public boolean showsOverlay() {
        return preferences.isOn(Dial.OVERLAY);
    }

    @Override
    public void toggleOverlay() {
        preferences.turn(Dial.OVERLAY, 1);
    }

    @Override
    public void save() {
        preferences.name = menu.value(Field.NAME);
        preferences.save(saver::run);
    }

    @Override
    public void flush(Duration timeout) {
        saver.finish(timeout);
    }

    @Override
    public Optional<String> takeTrouble() {
        return preferences.takeTrouble();
    }
}
