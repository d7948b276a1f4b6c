package dev.evenstep.gdx;

import dev.evenstep.Options;
import dev.evenstep.session.RoomEntry;
import java.time.Duration;
import java.util.Optional;

/** What a player has chosen, apart from the menu's fields, and the way to keep it for the next run. */
public interface PlayerSettings {
    /** Adjusts the options with which the player enters a room. */
    void applyTo(Options options, RoomEntry<?> entry);

    /** Whether matches are recorded. */
    boolean records();

    boolean showsOverlay();

    void toggleOverlay();

    /** Called as each screen closes. It must not block. */
    void save();

    /** Waits for the last save, as the program ends. */
    void flush(Duration timeout);

    /** What has gone wrong with reading or saving, once. */
    Optional<String> takeTrouble();
}
