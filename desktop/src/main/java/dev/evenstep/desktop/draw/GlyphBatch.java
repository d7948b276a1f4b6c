package dev.evenstep.desktop.draw;

import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.PolygonSpriteBatch;
import com.badlogic.gdx.math.Matrix4;

/** A batch that moves each glyph onto whole pixels. scene2d lays text out in units, and between pixels it would blur. */
final class GlyphBatch extends PolygonSpriteBatch {
    private static final int MOST_VERTICES = 8000;
    private static final int FLOATS_PER_VERTEX = 5;
    /** Text that lies just between two pixels must round the same way for all its glyphs. */
    private static final float NUDGE = 0.013f;

    private final Snap snap;
    private final float[] glyph = new float[4 * FLOATS_PER_VERTEX];

    @FunctionalInterface
    interface Snap {
        float toPixel(float units);
    }

    GlyphBatch(Snap snap) {
        super(MOST_VERTICES);
        this.snap = snap;
    }

    /** This is the call through which fonts draw. */
    @Override
    public void draw(Texture texture, float[] vertices, int offset, int count) {
        float[] transform = getTransformMatrix().val;
        for (int start = offset; start < offset + count; start += glyph.length) {
            System.arraycopy(vertices, start, glyph, 0, glyph.length);
            float x = glyph[0] + transform[Matrix4.M03];
            float y = glyph[1] + transform[Matrix4.M13];
            for (int corner = 0; corner < glyph.length; corner += FLOATS_PER_VERTEX) {
                glyph[corner] += snap.toPixel(x + NUDGE) - x;
                glyph[corner + 1] += snap.toPixel(y + NUDGE) - y;
            }
            super.draw(texture, glyph, 0, glyph.length);
        }
    }
}
