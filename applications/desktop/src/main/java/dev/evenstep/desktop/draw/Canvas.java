package dev.evenstep.desktop.draw;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.Batch;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.GlyphLayout;
import com.badlogic.gdx.graphics.g2d.PolygonSpriteBatch;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.utils.Align;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.viewport.ExtendViewport;
import com.badlogic.gdx.utils.viewport.Viewport;
import java.util.function.Consumer;

/**
 * Draws shapes and text in units that do not depend on the window: there are at least 1280 by 720 of them, and more one
 * way in a window of another shape. As everywhere in libGDX, y points up, and a box is placed by its lower left corner.
 */
public final class Canvas implements Disposable {
    public static final int WIDTH = 1280;
    public static final int HEIGHT = 720;

    private final PolygonSpriteBatch batch = new GlyphBatch(this::pixel);
    private final Viewport viewport = new ExtendViewport(WIDTH, HEIGHT);
    private final Fonts fonts = new Fonts();
    private final Texture white = white();
    private final Contour contour = new Contour(batch, white);
    private final GlyphLayout layout = new GlyphLayout();
    private float pixel = 1;
    private float zoom = 1;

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
        fonts.scale(1 / pixel);
    }

    public Viewport viewport() {
        return viewport;
    }

    public Batch batch() {
        return batch;
    }

    public BitmapFont font(float size) {
        return fonts.exact(size);
    }

    public float width() {
        return viewport.getWorldWidth();
    }

    public float height() {
        return viewport.getWorldHeight();
    }

    /** The size of one of the screen's pixels. */
    public float pixel() {
        return pixel;
    }

    /** The nearest edge between pixels. */
    public float snap(float units) {
        return Math.round(units / pixel) * pixel;
    }

    public void begin() {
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

    /** With square corners and hard edges: the cheapest thing to draw. */
    public void rect(float x, float y, float width, float height, Color colour) {
        float before = batch.getPackedColor();
        batch.setColor(colour);
        batch.draw(white, x, y, width, height);
        batch.setPackedColor(before);
    }

    public void box(float x, float y, float width, float height, float radius, Color colour) {
        roundedContour(x, y, width, height, radius);
        contour.fill(colour, pixel);
    }

    /** The edge of a {@link #box}, drawn inwards. */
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

    /** Placed by its centre. */
    public void circle(float x, float y, float radius, Color colour) {
        box(x - radius, y - radius, 2 * radius, 2 * radius, radius, colour);
    }

    /** The edge of a {@link #circle}, drawn inwards. */
    public void ring(float x, float y, float radius, float thickness, Color colour) {
        outline(x - radius, y - radius, 2 * radius, 2 * radius, radius, thickness, colour);
    }

    /** With round ends. */
    public void line(float x1, float y1, float x2, float y2, float thickness, Color colour) {
        float degrees = (float) Math.toDegrees(Math.atan2(y2 - y1, x2 - x1));
        contour.addArc(x2, y2, thickness / 2, degrees - 90, 180, pixel);
        contour.addArc(x1, y1, thickness / 2, degrees + 90, 180, pixel);
        contour.fill(colour, pixel);
    }

    /** Fills a convex shape, given as the x and y of each corner, anticlockwise. */
    public void polygon(Color colour, float... corners) {
        for (int i = 0; i < corners.length; i += 2) {
            contour.add(corners[i], corners[i + 1]);
        }
        contour.fill(colour, pixel);
    }

    /**
     * Draws one line, with the middle of its capitals at {@code y}.
     *
     * @param align {@link Align#left}, {@link Align#center} or {@link Align#right}: the part of the text that is at {@code x}
     */
    public void text(String text, float x, float y, float size, Color colour, int align) {
        BitmapFont font = fonts.get(size * zoom);
        float scale = font.getScaleX();
        font.getData().setScale(scale * fonts.stretch(size * zoom) / zoom);
        layout.setText(font, text, colour, 0, Align.left, false);
        float left = x - (Align.isLeft(align) ? 0 : Align.isRight(align) ? layout.width : layout.width / 2);
        font.draw(batch, layout, snap(left), snap(y + font.getCapHeight() / 2));
        font.getData().setScale(scale);
    }

    public float textWidth(String text, float size) {
        layout.setText(fonts.get(size * zoom), text);
        return layout.width * fonts.stretch(size * zoom) / zoom;
    }

    /** The text, cut short with an ellipsis if it is wider than {@code width}. */
    public String fit(String text, float size, float width) {
        String shown = text;
        for (int end = text.length(); end > 0 && textWidth(shown, size) > width; ) {
            end = text.offsetByCodePoints(end, -1);
            shown = text.substring(0, end) + "…";
        }
        return shown;
    }

    @Override
    public void dispose() {
        batch.dispose();
        fonts.dispose();
        white.dispose();
    }
}
