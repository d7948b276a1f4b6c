package dev.evenstep.gdx.ui;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.scenes.scene2d.ui.Label.LabelStyle;
import com.badlogic.gdx.scenes.scene2d.ui.Skin;
import com.badlogic.gdx.scenes.scene2d.ui.TextButton.TextButtonStyle;
import com.badlogic.gdx.scenes.scene2d.ui.TextField.TextFieldStyle;
import dev.evenstep.Text;
import dev.evenstep.gdx.draw.GdxCanvas;
import dev.evenstep.gdx.draw.Palette;
import dev.evenstep.gdx.ui.Theme.Size;
import dev.evenstep.gdx.ui.Theme.Tone;
import java.util.Map;

/** The look of a game that brings no skin. It is drawn as shapes, so it is crisp in any window and needs no atlas. */
public final class DefaultSkin {
    private static final Map<Tone, Color> COLOURS = Map.of(
            Tone.TEXT, Palette.TEXT,
            Tone.DIM, Palette.DIM,
            Tone.ACCENT, Palette.ACCENT,
            Tone.GOOD, Palette.GREEN,
            Tone.WARNING, Palette.YELLOW,
            Tone.BAD, Palette.RED,
            Tone.BACKGROUND, Palette.BACKGROUND,
            Tone.WELL, Palette.WELL,
            Tone.PANEL, Palette.PANEL,
            Tone.LINE, Palette.LINE);

    private DefaultSkin() {}

    /** The canvas owns the fonts, so the skin needs no disposing, and must be made again once the canvas has been resized. */
    public static Skin create(GdxCanvas canvas) {
        var skin = new Skin();
        COLOURS.forEach((tone, colour) -> skin.add(Text.slug(tone), colour));
        for (Size size : Size.values()) {
            skin.add(size.style, new LabelStyle(canvas.font(size.units), Palette.TEXT));
        }
        skin.add("default", button(canvas, Palette.RAISED, Palette.TEXT, Palette.ACCENT));
        skin.add("primary", button(canvas, Palette.ACCENT, Palette.WELL, Palette.TEXT));
        var field = new TextFieldStyle(
                canvas.font(Size.BODY.units),
                Palette.TEXT,
                canvas.drawable(Palette.ACCENT, 0, 2),
                canvas.drawable(Palette.LINE, 3, 0),
                null);
        field.messageFontColor = Palette.mix(Palette.LINE, Palette.DIM, 0.4f);
        skin.add("default", field);
        return skin;
    }

    private static TextButtonStyle button(GdxCanvas canvas, Color fill, Color text, Color highlight) {
        TextButtonStyle style = Theme.flat(new TextButtonStyle(), canvas, fill, highlight);
        style.font = canvas.font(Size.BODY.units);
        style.fontColor = text;
        return style;
    }
}
