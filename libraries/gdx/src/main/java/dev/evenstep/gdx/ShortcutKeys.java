package dev.evenstep.gdx;

import com.badlogic.gdx.Input.Keys;

/** The keys that pause a match and that ask for the next one, without a menu. {@link Keys#ANY_KEY} stands for none. */
public record ShortcutKeys(int pause, int rematch) {
    /** The menus alone do both. */
    public static final ShortcutKeys NONE = new ShortcutKeys(Keys.ANY_KEY, Keys.ANY_KEY);
}
