package dev.evenstep.presentation.games;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Align;
import dev.evenstep.Smoothing;
import dev.evenstep.games.football.Ball;
import dev.evenstep.games.football.Football;
import dev.evenstep.games.football.Player;
import dev.evenstep.games.football.Team;
import dev.evenstep.gdx.draw.Canvas;
import dev.evenstep.gdx.draw.Palette;
import dev.evenstep.presentation.games.RecentCues.Cue;
import dev.evenstep.presentation.text.FootballWording;
import dev.evenstep.session.MatchPlayers;
import dev.evenstep.session.Wording;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Draws a match of football on its {@link PitchPicture}: the players, the ball, the score, and what was cued. */
record FootballPicture(
        Canvas canvas, PitchPicture turf, Football game, MatchPlayers matchPlayers, RecentCues<Vector2> cues) {
    static final float SCORE_HEIGHT = 62;

    /** The key of the ball's mark. A player's is its seat. */
    static final int BALL = -1;

    private static final Color SHADOW = Palette.fade(Palette.WELL, 0.35f);
    private static final float TRAIL_FROM_SPEED = 10;
    private static final float NOTES_FROM_HALF_LENGTH = 340;

    /** On a smaller pitch the names would hide the play. */
    private static final float NAMES_FROM_HALF_LENGTH = 220;

    void draw(Smoothing<Football> smoothing) {
        turf.draw();
        // One's own figures come last, so that no other hides them.
        List<Integer> seats = IntStream.range(0, game.seats())
                .boxed()
                .filter(seat -> game.player(seat).isPlaying())
                .sorted(Comparator.comparing(matchPlayers.own()::contains))
                .toList();
        seats.forEach(seat -> drawPlayer(game.player(seat), turf.at(DrawnPlace.of(smoothing, seat))));
        seats.forEach(seat -> drawName(seat, turf.at(DrawnPlace.of(smoothing, seat))));
        drawBall(DrawnPlace.of(smoothing, BALL));
        drawTouches(Football.KICK, Palette.TEXT);
        drawTouches(Football.BOUNCE, Palette.DIM);
        drawTouches(Football.TACKLE, Palette.ORANGE);
        drawTouches(Football.POST, Palette.YELLOW);
        drawScore();
        cues.of(Football.GOAL, 2).forEach(this::drawGoal);
    }

    private void drawPlayer(Player player, Vector2 at) {
        float radius = (float) Player.RADIUS * turf.metre();
        Vector2 facing = new Vector2(radius, 0).rotateRad((float) -player.facing());
        Color shirt = Palette.mix(PitchPicture.colour(player.team()), Palette.WELL, player.isStumbling() ? 0.45f : 0);
        boolean own = matchPlayers.own().contains(player.seat());
        for (int dot = 0; dot < 10 * player.charge(); dot++) {
            Vector2 aim = at.cpy().mulAdd(facing, 3 + dot);
            canvas.circle(aim.x, aim.y, radius / 5, Palette.mix(Palette.YELLOW, Palette.RED, dot / 9f));
        }
        if (player.isTackling()) {
            canvas.line(
                    at.x, at.y, at.x - 2 * facing.x, at.y - 2 * facing.y, 1.6f * radius, Palette.fade(shirt, 0.35f));
        }
        canvas.circle(at.x + radius / 6, at.y - radius / 4, radius, SHADOW);
        if (own) {
            canvas.circle(at.x, at.y, radius + 3, Palette.TEXT);
        }
        canvas.circle(at.x, at.y, radius, Palette.mix(shirt, Palette.WELL, 0.35f));
        canvas.circle(at.x, at.y, 0.86f * radius, shirt);
        for (int side : new int[] {-1, 1}) {
            Vector2 eye = facing.cpy().rotateDeg(36f * side).scl(0.52f).add(at);
            canvas.circle(eye.x, eye.y, 0.26f * radius, Palette.TEXT);
            eye.mulAdd(facing, player.isStumbling() ? -0.08f : 0.09f);
            canvas.circle(eye.x, eye.y, 0.14f * radius, Palette.WELL);
        }
        if (own && game.phase() == Football.Phase.KICK_OFF) {
            canvas.ring(at.x, at.y, 2.8f * radius, 3, Palette.fade(Palette.TEXT, 0.6f));
        }
    }

    private void drawName(int seat, Vector2 at) {
        float radius = (float) Player.RADIUS * turf.metre();
        if (matchPlayers.own().contains(seat)) {
            SharedIcons.marker(canvas, matchPlayers, seat, at.x, at.y + radius + 5);
        } else if (PitchPicture.HALF_LENGTH * turf.metre() > NAMES_FROM_HALF_LENGTH) {
            canvas.text(
                    canvas.fit(matchPlayers.names().get(seat), 12, 90),
                    at.x,
                    at.y + radius + 11,
                    12,
                    Palette.fade(Palette.TEXT, 0.8f),
                    Align.center);
        }
    }

    private void drawBall(Vector2 place) {
        float radius = (float) Ball.RADIUS * turf.metre();
        Vector2 at = turf.at(place);
        var velocity =
                new Vector2((float) game.ball().velocityX(), (float) game.ball().velocityY());
        if (velocity.len() > TRAIL_FROM_SPEED && game.phase() == Football.Phase.PLAYING) {
            Vector2 tail = turf.at(place.cpy().mulAdd(velocity, -0.06f));
            Vector2 across = at.cpy().sub(tail).rotate90(1).setLength(radius);
            canvas.polygon(
                    Palette.fade(Palette.TEXT, 0.3f),
                    tail.x,
                    tail.y,
                    at.x - across.x,
                    at.y - across.y,
                    at.x + across.x,
                    at.y + across.y);
        }
        canvas.circle(at.x + radius / 4, at.y - radius / 3, radius, SHADOW);
        canvas.circle(at.x, at.y, radius, Palette.TEXT);
        // The patches turn with the ball's place, so that it seems to roll.
        for (int patch = 0; patch < 3; patch++) {
            Vector2 spot = new Vector2(0.52f * radius, 0)
                    .rotateDeg(120 * patch - 90 * (place.x + place.y))
                    .add(at);
            canvas.circle(spot.x, spot.y, 0.26f * radius, Palette.RAISED);
        }
    }

    private void drawTouches(int kind, Color colour) {
        for (Cue<Vector2> cue : cues.of(kind, 0.35f)) {
            Vector2 at = turf.at(cue.place());
            SharedIcons.ripple(canvas, cue, at.x, at.y, turf.metre(), colour);
            SharedIcons.sparks(canvas, cue, at.x, at.y, 1.3f * turf.metre(), 7, colour);
        }
    }

    private void drawGoal(Cue<Vector2> cue) {
        Team team = Football.goalTeam(cue.effect().value());
        Vector2 net = turf.at(team.forward() * PitchPicture.HALF_LENGTH, 0);
        SharedIcons.sparks(canvas, cue, net.x, net.y, 10 * turf.metre(), 60, PitchPicture.colour(team));
        SharedIcons.sparks(canvas, cue, net.x, net.y, 7 * turf.metre(), 30, Palette.YELLOW);
        if (game.phase() != Football.Phase.OVER) {
            String credit = new FootballWording(game, matchPlayers)
                    .credit(team, cue.effect().seat());
            Vector2 at = turf.at(0, cue.strength() - 5);
            SharedIcons.banner(
                    canvas, "GOAL!", credit, at.x, at.y, 56, Palette.fade(PitchPicture.colour(team), cue.opacity()));
        }
    }

    private void drawScore() {
        float x = turf.centre().x;
        float y = turf.at(0, -PitchPicture.HALF_WIDTH).y + SCORE_HEIGHT / 2 + 7;
        canvas.box(x - 190, y - 21, 380, 42, 12, Palette.PANEL);
        for (Team team : Team.values()) {
            int side = -team.forward();
            canvas.box(x + side * 82 - 26, y - 21, 52, 42, 10, PitchPicture.colour(team));
            canvas.text(Integer.toString(game.score(team)), x + side * 82, y, 28, Palette.WELL, Align.center);
            canvas.text(FootballWording.name(team), x + side * 148, y, 20, PitchPicture.colour(team), Align.center);
        }
        boolean late = game.isExtraTime() || game.ticksLeft() <= 10 * Football.TICK_RATE;
        String clock = Wording.clock(game.ticksLeft() + Football.TICK_RATE - 1, Football.TICK_RATE);
        canvas.text(clock, x, y, 26, late ? Palette.YELLOW : Palette.TEXT, Align.center);
        if (PitchPicture.HALF_LENGTH * turf.metre() > NOTES_FROM_HALF_LENGTH) {
            drawNotes(x, y);
        } else {
            drawDirection(x, turf.at(0, PitchPicture.HALF_WIDTH).y + 14, 14, Align.center);
        }
    }

    private void drawNotes(float x, float y) {
        if (game.isExtraTime() && game.leader().isEmpty() && game.phase() != Football.Phase.OVER) {
            canvas.text("Next goal wins", x + 214, y, 18, Palette.YELLOW, Align.left);
        } else if (game.phase() == Football.Phase.KICK_OFF) {
            canvas.text(
                    FootballWording.name(game.kickingOff()) + " kicks off", x + 214, y, 18, Palette.YELLOW, Align.left);
        }
        drawDirection(x - 214, y, 18, Align.right);
    }

    private void drawDirection(float x, float y, float size, int align) {
        if (matchPlayers.own().size() == 1) {
            Team team = Team.of(matchPlayers.own().get(0));
            canvas.text(
                    team == Team.RED ? "You attack →" : "← You attack",
                    x,
                    y,
                    size,
                    Palette.mix(PitchPicture.colour(team), Palette.TEXT, 0.4f),
                    align);
        }
    }
}
