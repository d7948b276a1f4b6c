package dev.evenstep.gdx.draw;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.PolygonSpriteBatch;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.FloatArray;
import com.badlogic.gdx.utils.ShortArray;

/** A convex outline, which is filled or traced as triangles. A fringe of one pixel fades out, to smooth its edge. */
final class Contour {
    private static final int FLOATS_PER_VERTEX = 5;

    private final PolygonSpriteBatch batch;
    private final Texture white;
    private final FloatArray points = new FloatArray();
    private final FloatArray vertices = new FloatArray();
    private final ShortArray triangles = new ShortArray();
    private final Vector2 before = new Vector2();
    private final Vector2 after = new Vector2();

    Contour(PolygonSpriteBatch batch, Texture white) {
        this.batch = batch;
        this.white = white;
    }

    /** Points go anticlockwise. */
    void add(float x, float y) {
        int last = points.size - 2;
        if (last < 0 || (isApart(last, x, y) && isApart(0, x, y))) {
            points.add(x, y);
        }
    }

    private boolean isApart(int index, float x, float y) {
        return Vector2.dst2(points.get(index), points.get(index + 1), x, y) > 1e-4f;
    }

    void addArc(float x, float y, float radius, float fromDegrees, float degrees, float pixel) {
        int steps = MathUtils.ceil((float) Math.sqrt(radius / pixel) * degrees / 60) + 1;
        for (int step = 0; step <= steps; step++) {
            double angle = Math.toRadians(fromDegrees + degrees * step / steps);
            add(x + radius * (float) Math.cos(angle), y + radius * (float) Math.sin(angle));
        }
    }

    void fill(Color colour, float pixel) {
        loop(-pixel / 2, colour, 1);
        for (int i = 2; i < points.size / 2; i++) {
            triangle(0, i - 1, i);
        }
        loop(pixel / 2, colour, 0);
        flush();
    }

    /** The line lies inside the outline. */
    void trace(float thickness, Color colour, float pixel) {
        float width = Math.max(thickness, pixel);
        loop(-width - pixel / 2, colour, 0);
        loop(-width + pixel / 2, colour, 1);
        loop(-pixel / 2, colour, 1);
        loop(pixel / 2, colour, 0);
        flush();
    }

    /** Adds the outline, moved outwards, and joins it to the loop before. */
    private void loop(float outwards, Color colour, float alpha) {
        int count = points.size / 2;
        int first = vertices.size / FLOATS_PER_VERTEX;
        float packed = Color.toFloatBits(colour.r, colour.g, colour.b, colour.a * alpha);
        for (int i = 0; i < count; i++) {
            int next = (i + 1) % count;
            normal((i + count - 1) % count, i, before);
            normal(i, next, after);
            float mitre = outwards / Math.max(0.25f, 1 + before.dot(after));
            vertices.add(points.get(2 * i) + (before.x + after.x) * mitre);
            vertices.add(points.get(2 * i + 1) + (before.y + after.y) * mitre, packed, 0, 0);
            if (first > 0) {
                triangle(first - count + i, first + i, first + next);
                triangle(first - count + i, first + next, first - count + next);
            }
        }
    }

    private void normal(int from, int to, Vector2 out) {
        out.set(points.get(2 * to + 1) - points.get(2 * from + 1), points.get(2 * from) - points.get(2 * to))
                .nor();
    }

    private void triangle(int a, int b, int c) {
        triangles.add((short) a, (short) b, (short) c);
    }

    private void flush() {
        batch.draw(white, vertices.items, 0, vertices.size, triangles.items, 0, triangles.size);
        points.clear();
        vertices.clear();
        triangles.clear();
    }
}
