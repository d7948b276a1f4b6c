package dev.evenstep.gdx.draw;

import com.badlogic.gdx.math.Rectangle;

/** Draws into an area of a canvas that is ready for it. */
@FunctionalInterface
public interface Painter {
    void paint(GdxCanvas canvas, Rectangle area);
}
