package dev.evenstep.gdx.draw;

import static java.util.Objects.requireNonNull;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.Batch;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.GlyphLayout;
import com.badlogic.gdx.graphics.g2d.PolygonSpriteBatch;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.scenes.scene2d.utils.BaseDrawable;
import com.badlogic.gdx.scenes.scene2d.utils.Drawable;
import com.badlogic.gdx.utils.Align;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.viewport.ExtendViewport;
import com.badlogic.gdx.utils.viewport.Viewport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The window's canvas. It is at least 1280 by 720 units, and more one way in a window of another shape. */
public final class GdxCanvas implements Canvas, Disposable {
    public static final int WIDTH = 1280;
    public static final int HEIGHT = 720;

    private final PolygonSpriteBatch batch;
    private final Viewport viewport = new ExtendViewport(WIDTH, HEIGHT);
    private final @Nullable BundledTypeface typeface;
    private final Texture white = white();
    private final Contour contour;
    private final GlyphLayout layout = new GlyphLayout();
    private @Nullable FontSource fonts;
    private float pixel = 1;
    private float zoom = 1;

    private GdxCanvas(@Nullable BundledTypeface typeface) {
        this.typeface = typeface;
        fonts = typeface;
        // A skin's nine-patches are drawn through the same call as glyphs, and would come apart if their pieces were
        // moved.
        batch = typeface == null ? new PolygonSpriteBatch() : new GlyphBatch(this::pixel);
        contour = new Contour(batch, white);
    }

    /** It needs libGDX's FreeType extension. */
    public static GdxCanvas withBundledTypeface() {
        return new GdxCanvas(new BundledTypeface());
    }

    /** It writes no text until it has been given its {@link #fonts(FontSource) fonts}. */
    public static GdxCanvas withoutTypeface() {
        return new GdxCanvas(null);
    }

    public void fonts(FontSource source) {
        fonts = source;
    }

    private FontSource fonts() {
        return requireNonNull(fonts, "The canvas has no fonts.");
    }

    private static Texture white() {
        var dot = new Pixmap(1, 1, Pixmap.Format.RGBA8888);
        dot.drawPixel(0, 0, Color.rgba8888(Color.WHITE));
        var texture = new Texture(dot);
        dot.dispose();
        return texture;
    }

    /** Fonts that were given out before are of no use afterwards. */
    public void resize(int width, int height) {
        viewport.update(width, height, true);
        pixel = viewport.getWorldHeight() / Math.max(1, Gdx.graphics.getBackBufferHeight());
        if (typeface != null) {
            typeface.scale(1 / pixel);
        }
    }

    public Viewport viewport() {
        return viewport;
    }

    public Batch batch() {
        return batch;
    }

    /** The bundled typeface, for a widget. */
    public BitmapFont font(float size) {
        return requireNonNull(typeface).exact(size);
    }

    /** A {@link #box} of one colour, as a widget's background. It can go on any stage. */
    public Drawable drawable(Color colour, float radius, float minWidth) {
        var box = new BaseDrawable() {
            @Override
            public void draw(Batch target, float x, float y, float width, float height) {
                drawOn(target, () -> box(x, y, width, height, radius, Palette.fade(colour, target.getColor().a)));
            }
        };
        box.setMinWidth(minWidth);
        return box;
    }

    /** Draws in the midst of a stage's own drawing, and in its coordinates, whichever batch that stage has. */
    public void drawOn(Batch target, Runnable drawing) {
        if (target.equals(batch)) {
            drawing.run();
            return;
        }
        target.end();
        batch.setProjectionMatrix(target.getProjectionMatrix());
        batch.setTransformMatrix(target.getTransformMatrix());
        batch.begin();
        drawing.run();
        batch.end();
        batch.setTransformMatrix(new Matrix4());
        target.begin();
    }

    public float width() {
        return viewport.getWorldWidth();
    }

    public float height() {
        return viewport.getWorldHeight();
    }

    /** A place in the window, in the canvas's units. */
    public Vector2 unproject(int x, int y) {
        return viewport.unproject(new Vector2(x, y));
    }

    @Override
    public float pixel() {
        return pixel;
    }

    /** Undoes what a game's own drawing may have left behind. */
    public void restoreGlState() {
        viewport.apply();
        Gdx.gl.glActiveTexture(GL20.GL_TEXTURE0);
        Gdx.gl.glDisable(GL20.GL_DEPTH_TEST);
        Gdx.gl.glDisable(GL20.GL_CULL_FACE);
    }

    public void begin() {
        restoreGlState();
        batch.setProjectionMatrix(viewport.getCamera().combined);
        batch.begin();
    }

    public void end() {
        batch.end();
    }

    /** Shrinks a picture that is made for the whole window into {@code area}. Its text and edges stay crisp. */
    public void miniature(Rectangle area, Consumer<Rectangle> picture) {
        Matrix4 before = batch.getTransformMatrix().cpy();
        float fullPixel = pixel;
        zoom = area.width / WIDTH;
        batch.setTransformMatrix(
                before.cpy().translate(snap(area.x), snap(area.y), 0).scale(zoom, zoom, 1));
        pixel /= zoom;
        picture.accept(new Rectangle(0, 0, WIDTH, area.height / zoom));
        pixel = fullPixel;
        zoom = 1;
        batch.setTransformMatrix(before);
    }

    @Override
    public void rect(float x, float y, float width, float height, Color colour) {
        float before = batch.getPackedColor();
        batch.setColor(colour);
        batch.draw(white, x, y, width, height);
        batch.setPackedColor(before);
    }

    @Override
    public void box(float x, float y, float width, float height, float radius, Color colour) {
        roundedContour(x, y, width, height, radius);
        contour.fill(colour, pixel);
    }

    @Override
    public void outline(float x, float y, float width, float height, float radius, float thickness, Color colour) {
        roundedContour(x, y, width, height, radius);
        contour.trace(thickness, colour, pixel);
    }

    private void roundedContour(float x, float y, float width, float height, float wanted) {
        float radius = Math.max(0, Math.min(wanted, Math.min(width, height) / 2));
        contour.addArc(x + width - radius, y + height - radius, radius, 0, 90, pixel);
        contour.addArc(x + radius, y + height - radius, radius, 90, 90, pixel);
        contour.addArc(x + radius, y + radius, radius, 180, 90, pixel);
        contour.addArc(x + width - radius, y + radius, radius, 270, 90, pixel);
    }

    @Override
    public void line(float x1, float y1, float x2, float y2, float thickness, Color colour) {
        float degrees = (float) Math.toDegrees(Math.atan2(y2 - y1, x2 - x1));
        contour.addArc(x2, y2, thickness / 2, degrees - 90, 180, pixel);
        contour.addArc(x1, y1, thickness / 2, degrees + 90, 180, pixel);
        contour.fill(colour, pixel);
    }

    @Override
    public void polygon(Color colour, float... corners) {
        for (int i = 0; i < corners.length; i += 2) {
            contour.add(corners[i], corners[i + 1]);
        }
        contour.fill(colour, pixel);
    }

    @Override
    public void text(String text, float x, float y, float size, Color colour, int align) {
        BitmapFont font = fonts().get(size * zoom);
        float scale = font.getScaleX();
        font.getData().setScale(scale * fonts().stretch(size * zoom) / zoom);
        layout.setText(font, FontSource.withoutMarkup(font, text), colour, 0, Align.left, false);
        float left = x - (Align.isLeft(align) ? 0 : Align.isRight(align) ? layout.width : layout.width / 2);
        font.draw(batch, layout, snap(left), snap(y + font.getCapHeight() / 2));
        font.getData().setScale(scale);
    }

    @Override
    public float textWidth(String text, float size) {
        BitmapFont font = fonts().get(size * zoom);
        layout.setText(font, FontSource.withoutMarkup(font, text));
        return layout.width * fonts().stretch(size * zoom) / zoom;
    }

    @Override
    public void dispose() {
        batch.dispose();
        if (typeface != null) {
            typeface.dispose();
        }
        white.dispose();
    }
}
