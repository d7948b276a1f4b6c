package dev.evenstep.games.football;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.dyn4j.geometry.Vector2;
import org.jspecify.annotations.Nullable;

/**
 * One player's reading of the game at one moment. The team's nearest player goes for the ball, the hindmost of the rest
 * keeps goal, and the others find space or mark.
 */
final class BotTactics {
    private static final double PRESSED_WITHIN = 4;
    private static final double LANE = 1.1;

    private final Player me;
    private final Ball ball;
    private final double lagSeconds;
    private final Vector2 goal;
    private final Vector2 home;
    private final List<Player> mates = new ArrayList<>();
    private final List<Vector2> rivals = new ArrayList<>();

    /** The other players are seen {@code lagSeconds} late. */
    BotTactics(Football game, Player me, double lagSeconds) {
        this.me = me;
        this.lagSeconds = lagSeconds;
        ball = game.presentBall();
        goal = Pitch.target(me.team());
        home = Pitch.target(me.team().other());
        for (int seat = 0; seat < game.seats(); seat++) {
            Player player = game.player(seat);
            if (player.isPlaying() && player.team() != me.team()) {
                rivals.add(place(player));
            } else if (player.isPlaying() && player != me) {
                mates.add(player);
            }
        }
    }

    private Vector2 place(Player player) {
        return player.after(player == me ? 0 : lagSeconds);
    }

    private boolean haveBall() {
        return !ball.isLoose() && Team.of(ball.carrier()) == me.team();
    }

    boolean shouldChase() {
        return onBall() == me;
    }

    /** The one of the team that has the ball or should go for it. A mate that stands still is not relied on. */
    private Player onBall() {
        Vector2 soon = ball.rolled(0.3);
        Player nearest = me;
        for (Player mate : mates) {
            if (mate.seat() == ball.carrier()) {
                return mate;
            }
            boolean able = mate.velocity.getMagnitude() > 1 && !mate.isStumbling();
            if (able && place(mate).distance(soon) < place(nearest).distance(soon)) {
                nearest = mate;
            }
        }
        return nearest;
    }

    /** Where to meet the ball: on the side of one's own goal, if a rival has it. */
    Vector2 interception() {
        if (!ball.isLoose()) {
            double distance = me.position.distance(ball.position);
            Vector2 ahead = ball.rolled(0.23);
            return inside(ahead.add(ahead.to(home).setMagnitude(Math.min(4, 0.5 + distance / 2))), Ball.RADIUS);
        }
        double seconds = 0;
        while (seconds < 2 && me.position.distance(ball.rolled(seconds)) > Player.RUN_SPEED * seconds + Player.RADIUS) {
            seconds += 0.1;
        }
        return inside(ball.rolled(seconds), Ball.RADIUS);
    }

    /** Where to be while a mate is on the ball. */
    Vector2 station() {
        Player onBall = onBall();
        List<Player> free = mates.stream().filter(mate -> mate != onBall).toList();
        boolean hindmost = free.stream().allMatch(mate -> place(mate).distance(home) > me.position.distance(home));
        if (hindmost && !(haveBall() && free.isEmpty())) {
            Vector2 out = home.to(ball.position);
            return home.sum(out.setMagnitude(Math.max(1.2, (out.getMagnitude() - 7) / 3)));
        }
        // Of two that are free, each keeps to its own wing.
        double otherY = free.size() < 2
                ? ball.position.y
                : free.stream()
                        .map(this::place)
                        .max(Comparator.comparingDouble(home::distance))
                        .orElseThrow()
                        .y;
        double wing = me.position.y < otherY ? -1 : 1;
        int forward = me.team().forward();
        return inside(
                haveBall()
                        ? new Vector2(ball.position.x + 8 * forward, 4 * wing)
                        : new Vector2(ball.position.x + forward, ball.position.y / 3 + 4 * wing),
                4);
    }

    /** The y, just inside a post, that is harder for the rivals to cover. */
    double openCorner() {
        double y = Pitch.HALF_GOAL - 0.4;
        Vector2 toGoal = me.position.to(goal);
        return clearance(toGoal.sum(0, y)) > clearance(toGoal.sum(0, -y)) ? y : -y;
    }

    /** Whether a kick along {@code path} would get past the rivals. */
    boolean isClear(Vector2 path) {
        return clearance(path) > LANE;
    }

    private double clearance(Vector2 path) {
        double least = Double.POSITIVE_INFINITY;
        for (Vector2 rival : rivals) {
            Vector2 toRival = me.position.to(rival);
            double share = toRival.dot(path) / path.getMagnitudeSquared();
            if (share > 0) {
                least = Math.min(least, toRival.distance(path.product(Math.min(1, share))));
            }
        }
        return least;
    }

    /** The way to a mate that is better placed, if there is one. */
    @Nullable
    Vector2 pass() {
        Vector2 best = null;
        double most = worth(me.position) + 0.5;
        for (Player mate : mates) {
            Vector2 path = me.position.to(place(mate));
            double worth = worth(place(mate));
            if (worth > most && path.getMagnitude() > 4 && isClear(path)) {
                best = path;
                most = worth;
            }
        }
        return best;
    }

    private double worth(Vector2 place) {
        return 2 * Math.min(PRESSED_WITHIN, space(place)) - place.distance(goal);
    }

    private double space(Vector2 place) {
        return rivals.stream().mapToDouble(place::distance).min().orElse(PRESSED_WITHIN);
    }

    /** The way to run with the ball: to goal, round the rivals, and if in doubt by the {@code flank} of that sign. */
    Vector2 dribble(int flank) {
        Vector2 best = new Vector2();
        double most = Double.NEGATIVE_INFINITY;
        for (int turn = -4; turn <= 4; turn++) {
            Vector2 way = me.position.to(goal).getNormalized().rotate(turn * 0.4);
            Vector2 place = way.product(3).add(me.position);
            double worth = 1.25 * Math.min(PRESSED_WITHIN, space(place)) - place.distance(goal) + 0.1 * turn * flank;
            if (worth > most && Pitch.contains(place.x, place.y)) {
                best = way;
                most = worth;
            }
        }
        return best;
    }

    private static Vector2 inside(Vector2 place, double margin) {
        double x = Pitch.HALF_LENGTH - margin;
        double y = Pitch.HALF_WIDTH - margin;
        return place.set(Math.max(-x, Math.min(x, place.x)), Math.max(-y, Math.min(y, place.y)));
    }
}
