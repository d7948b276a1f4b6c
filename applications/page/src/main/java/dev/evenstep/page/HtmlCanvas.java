package dev.evenstep.page;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Align;
import dev.evenstep.gdx.draw.Canvas;
import dev.evenstep.gdx.draw.Palette;
import org.teavm.interop.Import;
import org.teavm.jso.browser.Window;
import org.teavm.jso.core.JSString;
import org.teavm.jso.dom.html.HTMLElement;
import org.teavm.jso.dom.html.TextRectangle;

/** Draws on the page's canvas element, through {@code canvas.js}. A unit is a CSS pixel, or more on a screen larger than the window's. */
final class HtmlCanvas implements Canvas {
    private static final String MODULE = "canvas";
    private static final float FULL_WIDTH = 1280;
    private static final float FULL_HEIGHT = 684;

    /** More would cost a phone's battery, and nobody would see it. */
    private static final double MAX_PIXEL_RATIO = 2;

    private static final float HALF_CAPITAL_HEIGHT = 0.36f;

    private final HTMLElement element = Dom.get("picture");
    private float cssPixelsPerUnit = 1;
    private float pixel = 1;
    private float height;

    boolean isShown() {
        return element.getClientWidth() > 0;
    }

    /** Clears it, and returns all of its area. */
    Rectangle begin() {
        int cssWidth = element.getClientWidth();
        int cssHeight = element.getClientHeight();
        float ratio = (float) Math.min(MAX_PIXEL_RATIO, Window.current().getDevicePixelRatio());
        cssPixelsPerUnit = Math.max(1, Math.min(cssWidth / FULL_WIDTH, cssHeight / FULL_HEIGHT));
        pixel = 1 / (ratio * cssPixelsPerUnit);
        height = Math.round(cssHeight * ratio) * pixel;
        begin(
                Math.round(cssWidth * ratio),
                Math.round(cssHeight * ratio),
                1 / pixel,
                Color.rgba8888(Palette.BACKGROUND));
        return new Rectangle(0, 0, cssWidth / cssPixelsPerUnit, height);
    }

    /** A place in the browser's window, in the canvas's units. */
    Vector2 unproject(int x, int y) {
        TextRectangle box = element.getBoundingClientRect();
        return new Vector2(x - box.getLeft(), box.getBottom() - y).scl(1 / cssPixelsPerUnit);
    }

    @Override
    public float pixel() {
        return pixel;
    }

    @Override
    public void rect(float x, float y, float width, float tall, Color colour) {
        rect(x, height - y - tall, width, tall, Color.rgba8888(colour));
    }

    @Override
    public void box(float x, float y, float width, float tall, float radius, Color colour) {
        box(x, height - y - tall, width, tall, radius, Color.rgba8888(colour));
    }

    @Override
    public void outline(float x, float y, float width, float tall, float radius, float thickness, Color colour) {
        outline(x, height - y - tall, width, tall, radius, Math.max(thickness, pixel), Color.rgba8888(colour));
    }

    @Override
    public void line(float x1, float y1, float x2, float y2, float thickness, Color colour) {
        moveTo(x1, height - y1);
        lineTo(x2, height - y2);
        stroke(thickness, Color.rgba8888(colour));
    }

    @Override
    public void polygon(Color colour, float... corners) {
        moveTo(corners[0], height - corners[1]);
        for (int i = 2; i < corners.length; i += 2) {
            lineTo(corners[i], height - corners[i + 1]);
        }
        fill(Color.rgba8888(colour));
    }

    @Override
    public void text(String text, float x, float y, float size, Color colour, int align) {
        JSString words = JSString.valueOf(text);
        float left = Align.isLeft(align) ? x : x - size * textWidth(words) / (Align.isRight(align) ? 1 : 2);
        text(words, snap(left), snap(height - y + HALF_CAPITAL_HEIGHT * size), size, Color.rgba8888(colour));
    }

    @Override
    public float textWidth(String text, float size) {
        return size * textWidth(JSString.valueOf(text));
    }

    @Import(module = MODULE, name = "begin")
    private static native void begin(int width, int height, float pixelsPerUnit, int colour);

    @Import(module = MODULE, name = "rect")
    private static native void rect(float x, float y, float width, float height, int colour);

    @Import(module = MODULE, name = "box")
    private static native void box(float x, float y, float width, float height, float radius, int colour);

    @Import(module = MODULE, name = "outline")
    private static native void outline(
            float x, float y, float width, float height, float radius, float thickness, int colour);

    @Import(module = MODULE, name = "moveTo")
    private static native void moveTo(float x, float y);

    @Import(module = MODULE, name = "lineTo")
    private static native void lineTo(float x, float y);

    @Import(module = MODULE, name = "stroke")
    private static native void stroke(float thickness, int colour);

    @Import(module = MODULE, name = "fill")
    private static native void fill(int colour);

    @Import(module = MODULE, name = "text")
    private static native void text(JSString text, float x, float baseline, float size, int colour);

    /** At a size of 1. */
    @Import(module = MODULE, name = "textWidth")
    private static native float textWidth(JSString text);
}
