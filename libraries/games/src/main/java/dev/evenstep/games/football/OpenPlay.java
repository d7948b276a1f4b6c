package dev.evenstep.games.football;

import dev.evenstep.Tick;
import java.util.Arrays;
import java.util.List;
import org.dyn4j.geometry.Vector2;

/** Open play: who has the ball, kicks and tackles. The authority and a member's prediction run the same steps. */
final class OpenPlay {
    // From a player's centre to the ball's.
    static final double TACKLE_REACH = 1.3;
    private static final double TRAP_REACH = 1.2;
    private static final double STEAL_REACH = 0.75;
    private static final double LOST_BEYOND = 2.2;

    // A faster ball bounces off a rival of the kicker.
    private static final double FASTEST_TRAP = 16;
    private static final double LOUD_BOUNCE = 10;

    private final List<Player> players;
    private final Ball ball;
    private final Physics physics;

    OpenPlay(Player[] players, Ball ball) {
        this.players = Arrays.asList(players);
        this.ball = ball;
        physics = new Physics(players, ball);
    }

    /** One tick of the true game. Nobody can take a ball that is not {@code live}. */
    void step(Tick tick, boolean live) {
        control(tick, players, 0);
        Vector2 before = ball.velocity.copy();
        move(players, 0);
        if (live && ball.isLoose() && before.distance(ball.velocity) > LOUD_BOUNCE) {
            var post = new Vector2(Pitch.HALF_LENGTH, Pitch.HALF_GOAL);
            boolean hitPost = post.distance(Math.abs(ball.position.x), Math.abs(ball.position.y)) < 2.5 * Ball.RADIUS;
            tick.emit(hitPost ? Football.POST : Football.BOUNCE, Math.round(before.getMagnitude()));
        }
        if (live) {
            contest(tick, players);
        }
    }

    /**
     * One tick of a member's {@code own} players and the ball. The others, seen {@code lagSeconds} late, are only obstacles,
     * and no tackle is taken for won.
     */
    void predict(Tick tick, boolean live, List<Player> own, double lagSeconds) {
        control(tick, own, lagSeconds);
        move(own, lagSeconds);
        if (live && ball.isLoose()) {
            contest(tick, own);
        }
    }

    private void control(Tick tick, List<Player> moving, double lagSeconds) {
        for (Player player : moving) {
            boolean hasBall = ball.carrier() == player.seat();
            Player.Move move =
                    player.isPlaying() ? player.control(tick.input(player.seat()), hasBall) : Player.Move.NONE;
            if (move != Player.Move.NONE) {
                boolean shoots = move == Player.Move.SHOOT;
                ball.velocity.set(
                        shoots
                                ? KickVelocity.shot(player, ball)
                                : KickVelocity.pass(player, ball, players, lagSeconds));
                ball.release();
                player.kicked();
                tick.emit(Football.KICK, player.seat(), shoots ? Football.SHOOT : Football.PASS);
            } else if (hasBall && player.isPlaying() && player.position.distance(ball.position) < LOST_BEYOND) {
                ball.follow(player);
            } else if (hasBall) {
                ball.release();
            }
        }
    }

    private void move(List<Player> moving, double lagSeconds) {
        for (Player player : players) {
            physics.put(player, moving.contains(player) ? 0 : lagSeconds);
        }
        physics.step(ball);
        moving.forEach(physics::take);
    }

    /** Gives the ball to the nearest of those who can take it. */
    private void contest(Tick tick, List<Player> contenders) {
        Player taker = null;
        double least = Double.POSITIVE_INFINITY;
        for (Player player : contenders) {
            double distance = player.position.distance(ball.position);
            if (distance < least && distance < reach(player)) {
                taker = player;
                least = distance;
            }
        }
        if (taker != null) {
            if (!ball.isLoose()) {
                players.get(ball.carrier()).robbed();
                tick.emit(Football.TACKLE, taker.seat(), ball.carrier());
            }
            taker.gotBall();
            ball.give(taker.seat());
        }
    }

    private double reach(Player player) {
        boolean ours = ball.toucher() != Ball.NOBODY && Team.of(ball.toucher()) == player.team();
        if (!player.isPlaying() || player.isStumbling() || player.isFollowingThrough() || (ours && !ball.isLoose())) {
            return 0;
        } else if (player.isTackling()) {
            return TACKLE_REACH;
        } else if (!ball.isLoose()) {
            return STEAL_REACH;
        }
        return ours || ball.velocity.getMagnitude() <= FASTEST_TRAP ? TRAP_REACH : 0;
    }
}
