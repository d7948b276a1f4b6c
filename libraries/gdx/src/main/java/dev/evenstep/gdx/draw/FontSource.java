package dev.evenstep.gdx.draw;

import com.badlogic.gdx.graphics.g2d.BitmapFont;

/** Where a canvas gets the font for a size of text. */
public interface FontSource {
    BitmapFont get(float size);

    /** By how much the font of this size must be stretched, to be that size. */
    float stretch(float size);

    /** One font for every size. */
    static FontSource of(BitmapFont font) {
        return new FontSource() {
            @Override
            public BitmapFont get(float size) {
                return font;
            }

            @Override
            public float stretch(float size) {
                return size / sizeOf(font);
            }
        };
    }

    /** The text as that font must be given it, so that a player's name is never taken for colour markup. */
    static String withoutMarkup(BitmapFont font, String text) {
        return font.getData().markupEnabled ? text.replace("[", "[[") : text;
    }

    /** A bitmap font does not record its size, but in most typefaces the capitals are about 0.72 of it. */
    static float sizeOf(BitmapFont font) {
        return font.getCapHeight() / 0.72f;
    }
}
