package dev.evenstep.gdx.ui;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.scenes.scene2d.ui.Button.ButtonStyle;
import com.badlogic.gdx.scenes.scene2d.ui.Label.LabelStyle;
import com.badlogic.gdx.scenes.scene2d.ui.ScrollPane.ScrollPaneStyle;
import com.badlogic.gdx.scenes.scene2d.ui.Skin;
import com.badlogic.gdx.scenes.scene2d.ui.TextButton.TextButtonStyle;
import com.badlogic.gdx.scenes.scene2d.ui.TextField.TextFieldStyle;
import com.badlogic.gdx.scenes.scene2d.utils.Drawable;
import com.badlogic.gdx.scenes.scene2d.utils.NinePatchDrawable;
import com.badlogic.gdx.scenes.scene2d.utils.TextureRegionDrawable;
import dev.evenstep.Text;
import dev.evenstep.gdx.draw.FontSource;
import dev.evenstep.gdx.draw.GdxCanvas;
import dev.evenstep.gdx.draw.Palette;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the widgets take from a {@link Skin}. It needs only the {@code default} styles of a label, a text button and a text field. Whatever
 * else it lacks is derived from those.
 */
public final class Theme {
    /** A size of text, and the name of the label style that gives its font. */
    public enum Size {
        SMALL("small", 15),
        BODY("default", 19),
        HEADING("title", 36);

        final String style;

        /** The font size that the layout is made for, in a window of 1280 by 720. */
        public final float units;

        Size(String style, float units) {
            this.style = style;
            this.units = units;
        }
    }

    /** What a colour is for. A skin names it in lower case. */
    public enum Tone {
        TEXT,
        DIM,
        ACCENT,
        GOOD,
        WARNING,
        BAD,
        BACKGROUND,
        /** Darker than the background, in a dark skin: a field, or a free seat. */
        WELL,
        PANEL,
        /** Edges and tracks. */
        LINE
    }

    static final float RADIUS = 10;

    /** What to write in a font that lacks these. */
    private static final Map<Character, String> ASCII_FORMS =
            Map.of('…', "...", '•', ".", '·', "-", '×', "x", '↑', "Up", '↓', "Down", '←', "Left", '→', "Right");

    private final Skin skin;
    private final GdxCanvas canvas;
    private final Map<Tone, Color> colours = new EnumMap<>(Tone.class);

    /** Throws an {@link IllegalArgumentException} that names the style, if one that is needed is missing. */
    public Theme(Skin skin, GdxCanvas canvas) {
        this.skin = skin;
        this.canvas = canvas;
        for (Class<?> style : List.of(LabelStyle.class, TextButtonStyle.class, TextFieldStyle.class)) {
            if (!skin.has("default", style)) {
                throw new IllegalArgumentException(
                        "Evenstep's screens need a skin with a " + style.getSimpleName() + " named default.");
            }
        }
        for (Tone tone : Tone.values()) {
            colour(tone);
        }
        if (1 / canvas.pixel() % 1 != 0) {
            smoothFonts();
        }
    }

    /** In a window that is no whole multiple of the layout, a bitmap font that is sampled at the nearest pixel loses strokes. */
    private void smoothFonts() {
        Stream<BitmapFont> fonts = Stream.concat(
                Stream.of(Size.values()).map(this::font),
                Stream.of(button().font, mainButton().font, textField().font));
        fonts.forEach(font -> font.getRegions()
                .forEach(page ->
                        page.getTexture().setFilter(Texture.TextureFilter.Linear, Texture.TextureFilter.Linear)));
    }

    public Color colour(Tone tone) {
        Color colour = colours.get(tone);
        if (colour == null) {
            colour = named(Text.slug(tone), Color.class).orElseGet(() -> derive(tone));
            colours.put(tone, colour);
        }
        return colour;
    }

    private <T> Optional<T> named(String name, Class<T> type) {
        return Optional.ofNullable(skin.optional(name, type));
    }

    private Color derive(Tone tone) {
        return switch (tone) {
            case TEXT ->
                Optional.ofNullable(skin.get(LabelStyle.class).fontColor).orElse(Color.WHITE);
            case BACKGROUND -> isDark() ? Color.valueOf("1b1b1f") : Color.valueOf("efefea");
            case WELL -> Palette.mix(colour(Tone.BACKGROUND), isDark() ? Color.BLACK : Color.WHITE, 0.45f);
            case PANEL -> towardsText(0.07f);
            case LINE -> towardsText(0.25f);
            case DIM -> towardsText(0.65f);
            case ACCENT -> readable(Palette.BLUE);
            case GOOD -> readable(Palette.GREEN);
            case WARNING -> readable(Palette.YELLOW);
            case BAD -> readable(Palette.RED);
        };
    }

    private boolean isDark() {
        Color text = colour(Tone.TEXT);
        return text.r + text.g + text.b > 1.5f;
    }

    private Color towardsText(float share) {
        return Palette.mix(colour(Tone.BACKGROUND), colour(Tone.TEXT), share);
    }

    /** A colour that was chosen for a dark background, as it must be on this one. */
    public Color readable(Color onDark) {
        return isDark() ? onDark : Palette.mix(onDark, Color.BLACK, 0.4f);
    }

    /** The skin's font for that size, or else its default one. */
    public BitmapFont font(Size size) {
        return named(size.style, LabelStyle.class).orElse(skin.get(LabelStyle.class)).font;
    }

    /** A bitmap font blurs when it is stretched, so that is done only for a heading that has no font of its own. */
    float stretch(Size size) {
        return size == Size.HEADING && !skin.has(size.style, LabelStyle.class)
                ? Math.max(1, Math.round(size.units / FontSource.sizeOf(font(size))))
                : 1;
    }

    /** The text as a label of that size must be given it, to show it as it is. */
    String printable(String text, Size size) {
        BitmapFont.BitmapFontData font = font(size).getData();
        String shown = FontSource.withoutMarkup(font(size), text);
        for (Map.Entry<Character, String> form : ASCII_FORMS.entrySet()) {
            if (shown.indexOf(form.getKey()) >= 0 && !hasGlyph(font, form.getKey())) {
                shown = shown.replace(form.getKey().toString(), form.getValue());
            }
        }
        return shown;
    }

    private static boolean hasGlyph(BitmapFont.BitmapFontData font, char character) {
        BitmapFont.Glyph glyph = font.getGlyph(character);
        return glyph != null && !glyph.equals(font.missingGlyph);
    }

    TextButtonStyle button() {
        return skin.get(TextButtonStyle.class);
    }

    TextButtonStyle mainButton() {
        return named("primary", TextButtonStyle.class).orElseGet(this::button);
    }

    /** A row of a list or a form, whose labels have the usual colours. */
    ButtonStyle row() {
        return named("row", ButtonStyle.class).orElseGet(() -> flat(Tone.PANEL));
    }

    ButtonStyle flat(Tone tone) {
        return flat(new ButtonStyle(), canvas, colour(tone), colour(Tone.ACCENT));
    }

    /** Gives a style a box of one colour, which turns towards {@code accent} under the pointer. */
    static <S extends ButtonStyle> S flat(S style, GdxCanvas canvas, Color fill, Color accent) {
        style.up = canvas.drawable(fill, RADIUS, 0);
        style.over = canvas.drawable(Palette.mix(fill, accent, 0.1f), RADIUS, 0);
        style.focused = canvas.drawable(Palette.mix(fill, accent, 0.14f), RADIUS, 0);
        style.down = canvas.drawable(Palette.mix(fill, accent, 0.3f), RADIUS, 0);
        return style;
    }

    /** How round the corners of the focus's outline are. Those of a button from an atlas are not known. */
    float focusRadius(ButtonStyle style) {
        return style.up instanceof NinePatchDrawable || style.up instanceof TextureRegionDrawable ? 3 : RADIUS;
    }

    TextFieldStyle textField() {
        return skin.get(TextFieldStyle.class);
    }

    ScrollPaneStyle scrollPane() {
        var style = new ScrollPaneStyle();
        style.vScrollKnob = named("default", ScrollPaneStyle.class)
                .map(own -> own.vScrollKnob)
                .orElseGet(() -> box(Tone.LINE, 3, 6));
        return style;
    }

    Drawable panel() {
        return named("panel", Drawable.class).orElseGet(() -> box(Tone.PANEL, 16, 0));
    }

    public Drawable box(Tone tone, float radius, float minWidth) {
        return canvas.drawable(colour(tone), radius, minWidth);
    }
}
