package dev.evenstep.presentation.games;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.math.Vector2;
import dev.evenstep.games.football.Pitch;
import dev.evenstep.games.football.Team;
import dev.evenstep.gdx.draw.Canvas;
import dev.evenstep.gdx.draw.Palette;

/**
 * Draws football's empty pitch, and turns its metres into places on the canvas.
 *
 * @param centre the centre spot
 * @param metre in the canvas's units
 */
record PitchPicture(Canvas canvas, Vector2 centre, float metre) {
    static final float HALF_LENGTH = (float) Pitch.HALF_LENGTH;
    static final float HALF_WIDTH = (float) Pitch.HALF_WIDTH;

    private static final float CORNER = (float) Pitch.CORNER;
    private static final float HALF_GOAL = (float) Pitch.HALF_GOAL;
    private static final float GOAL_DEPTH = (float) Pitch.GOAL_DEPTH;
    private static final float WALL = 0.3f;
    private static final int STRIPES = 15;
    private static final Color GRASS = Palette.mix(Palette.BACKGROUND, Palette.GREEN, 0.33f);
    private static final Color STRIPE = Palette.mix(Palette.BACKGROUND, Palette.GREEN, 0.37f);
    private static final Color CHALK = Palette.mix(GRASS, Palette.TEXT, 0.4f);

    static PitchPicture fitting(Canvas canvas, Rectangle area) {
        float metre = Math.min(area.width / (HALF_LENGTH + GOAL_DEPTH + 1), area.height / (HALF_WIDTH + WALL)) / 2;
        return new PitchPicture(canvas, area.getCenter(new Vector2()), metre);
    }

    static Color colour(Team team) {
        return team == Team.RED ? Palette.RED : Palette.BLUE;
    }

    Vector2 at(float x, float y) {
        return new Vector2(x, -y).scl(metre).add(centre);
    }

    Vector2 at(Vector2 place) {
        return at(place.x, place.y);
    }

    void draw() {
        octagon(WALL, Palette.LINE);
        octagon(0, GRASS);
        float stripe = 2 * (HALF_LENGTH - CORNER) / STRIPES;
        for (int i = 0; i < STRIPES; i += 2) {
            band(CORNER - HALF_LENGTH + (i + 0.5f) * stripe, 0, stripe * metre, 2 * HALF_WIDTH * metre, STRIPE);
        }
        band(0, 0, 2, 2 * HALF_WIDTH * metre, CHALK);
        canvas.ring(centre.x, centre.y, (float) Pitch.CIRCLE_RADIUS * metre, 2, CHALK);
        canvas.circle(centre.x, centre.y, metre / 6, CHALK);
        drawEnd(Team.RED);
        drawEnd(Team.BLUE);
    }

    private void octagon(float margin, Color colour) {
        float x = (HALF_LENGTH + margin) * metre;
        float y = (HALF_WIDTH + margin) * metre;
        float cut = (CORNER + 0.6f * margin) * metre;
        float[] corners = {
            x, y - cut, x - cut, y, cut - x, y, -x, y - cut, -x, cut - y, cut - x, -y, x - cut, -y, x, cut - y
        };
        for (int i = 0; i < corners.length; i++) {
            corners[i] += i % 2 == 0 ? centre.x : centre.y;
        }
        canvas.polygon(colour, corners);
    }

    /** The net has the colour of the team that defends it. */
    private void drawEnd(Team team) {
        int side = -team.forward();
        band(side * (HALF_LENGTH - 5), 0, 2, 11 * metre, CHALK);
        float net = side * (HALF_LENGTH + GOAL_DEPTH / 2);
        Color mesh = Palette.mix(Palette.WELL, colour(team), 0.55f);
        band(net + side * WALL / 2, 0, (GOAL_DEPTH + WALL) * metre, 2 * (HALF_GOAL + WALL) * metre, colour(team));
        band(net, 0, GOAL_DEPTH * metre + 1, 2 * HALF_GOAL * metre, Palette.mix(Palette.WELL, colour(team), 0.2f));
        for (int i = -4; i <= 4; i++) {
            band(net, i / 2f, GOAL_DEPTH * metre, 1, mesh);
        }
        band(side * HALF_LENGTH, 0, 2, 2 * HALF_GOAL * metre, Palette.TEXT);
        for (int half : new int[] {-1, 1}) {
            band(net + half * GOAL_DEPTH / 6, 0, 1, 2 * HALF_GOAL * metre, mesh);
            band(side * (HALF_LENGTH - 2.5f), half * 5.5f, 5 * metre, 2, CHALK);
            Vector2 post = at(side * (HALF_LENGTH + WALL / 2), half * (HALF_GOAL + WALL / 2));
            canvas.circle(post.x, post.y, 0.24f * metre, Palette.TEXT);
        }
    }

    /** A rectangle around a place in metres, with a size in the canvas's units. */
    private void band(float x, float y, float width, float height, Color colour) {
        Vector2 at = at(x, y);
        canvas.rect(
                canvas.snap(at.x - width / 2),
                canvas.snap(at.y - height / 2),
                canvas.snap(width),
                canvas.snap(height),
                colour);
    }
}
