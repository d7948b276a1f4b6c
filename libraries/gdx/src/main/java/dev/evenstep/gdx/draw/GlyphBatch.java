package dev.evenstep.gdx.draw;

import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.PolygonSpriteBatch;
import com.badlogic.gdx.math.Matrix4;
import java.util.function.DoubleSupplier;

/** A batch that moves each glyph onto whole pixels. scene2d lays text out in units, and between pixels it would blur. */
final class GlyphBatch extends PolygonSpriteBatch {
    private static final int MAX_VERTICES = 8000;
    private static final int FLOATS_PER_VERTEX = 5;
    /** Text that lies just between two pixels must round the same way for all its glyphs. */
    private static final float NUDGE = 0.013f;

    private final DoubleSupplier pixel;
    private final float[] glyph = new float[4 * FLOATS_PER_VERTEX];

    GlyphBatch(DoubleSupplier pixel) {
        super(MAX_VERTICES);
        this.pixel = pixel;
    }

    /** This is the call through which fonts draw. */
    @Override
    public void draw(Texture texture, float[] vertices, int offset, int count) {
        float[] transform = getTransformMatrix().val;
        for (int start = offset; start < offset + count; start += glyph.length) {
            System.arraycopy(vertices, start, glyph, 0, glyph.length);
            float x = toPixel(glyph[0] + transform[Matrix4.M03] / transform[Matrix4.M00]);
            float y = toPixel(glyph[1] + transform[Matrix4.M13] / transform[Matrix4.M11]);
            for (int corner = 0; corner < glyph.length; corner += FLOATS_PER_VERTEX) {
                glyph[corner] += x;
                glyph[corner + 1] += y;
            }
            super.draw(texture, glyph, 0, glyph.length);
        }
    }

    /** The way from here to the nearest edge between pixels. */
    private float toPixel(float units) {
        return (float) (Math.round((units + NUDGE) / pixel.getAsDouble()) * pixel.getAsDouble()) - units;
    }
}
