package dev.evenstep.gdx.draw;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.freetype.FreeTypeFontGenerator;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.utils.Disposable;
import java.util.HashMap;
import java.util.Map;

/** The typeface of the default skin, rendered for the pixels that each size really covers, so that text is crisp in any window. */
final class BundledTypeface implements FontSource, Disposable {
    private static final int EXACT_UP_TO_PIXELS = 48;
    private static final int LARGE_STEP_PIXELS = 16;
    private static final int MAX_PIXELS = 384;

    private final FreeTypeFontGenerator generator =
            new FreeTypeFontGenerator(Gdx.files.classpath("dev/evenstep/gdx/draw/Manrope-Bold.ttf"));
    private final Map<Integer, BitmapFont> byPixels = new HashMap<>();
    private float pixelsPerUnit = 1;

    BundledTypeface() {
        FreeTypeFontGenerator.setMaxTextureSize(512);
    }

    /** Disposes of the fonts that were given out, if the scale is new. */
    void scale(float next) {
        if (next != pixelsPerUnit) {
            pixelsPerUnit = next;
            forget();
        }
    }

    /** For a widget, which cannot stretch its font. */
    BitmapFont exact(float size) {
        return byPixels.computeIfAbsent(pixels(size), this::render);
    }

    private int pixels(float size) {
        return MathUtils.clamp(Math.round(size * pixelsPerUnit), 4, MAX_PIXELS);
    }

    /** Large sizes come in steps, so that text which grows does not make a font for each frame. */
    @Override
    public BitmapFont get(float size) {
        int pixels = pixels(size);
        return byPixels.computeIfAbsent(
                pixels <= EXACT_UP_TO_PIXELS ? pixels : pixels + Math.floorMod(-pixels, LARGE_STEP_PIXELS),
                this::render);
    }

    /** It makes up for those steps. */
    @Override
    public float stretch(float size) {
        int pixels = Math.round(size * pixelsPerUnit);
        return pixels <= EXACT_UP_TO_PIXELS
                ? 1
                : size * pixelsPerUnit / Math.min(pixels + Math.floorMod(-pixels, LARGE_STEP_PIXELS), MAX_PIXELS);
    }

    private BitmapFont render(int pixels) {
        var wanted = new FreeTypeFontGenerator.FreeTypeFontParameter();
        wanted.size = pixels;
        // Other glyphs are rendered when they are first needed. The first here is the box that stands for a missing
        // one.
        wanted.characters = "\0 xM";
        wanted.incremental = true;
        wanted.hinting = FreeTypeFontGenerator.Hinting.Slight;
        wanted.gamma = 1;
        wanted.renderCount = 1;
        wanted.minFilter = Texture.TextureFilter.Linear;
        wanted.magFilter = Texture.TextureFilter.Linear;
        BitmapFont font = generator.generateFont(wanted);
        // The typeface's own space is so narrow that small words run together.
        font.getData().getGlyph(' ').xadvance = Math.round(pixels * 0.27f);
        font.setUseIntegerPositions(false);
        font.getData().setScale(1 / pixelsPerUnit);
        return font;
    }

    private void forget() {
        byPixels.values().forEach(font -> {
            font.dispose();
            ((Disposable) font.getData()).dispose();
        });
        byPixels.clear();
    }

    @Override
    public void dispose() {
        forget();
        generator.dispose();
    }
}
