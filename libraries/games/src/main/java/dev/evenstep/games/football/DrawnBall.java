package dev.evenstep.games.football;

import dev.evenstep.View;
import java.util.List;

/**
 * What a member draws as the ball. Its own player is ahead of the authority and the others are behind, so no one moment
 * suits both. It sees the predicted ball while that is at its feet or nearest to it, and otherwise the ball that goes with the
 * others. One glides into the other.
 */
final class DrawnBall {
    private static final int MOST_LAG_TICKS = 15;

    // How much nearer someone must be to change which ball is seen.
    private static final double MARGIN = 1;

    private final List<Player> players;
    private final Ball present;
    private final Ball past;
    private Ball shown;
    private boolean ahead;
    private int pastTick = Integer.MAX_VALUE;
    private int newest = -1;

    DrawnBall(Player[] players, Ball ball) {
        this.players = List.of(players);
        present = ball;
        past = new Ball(players.length);
        shown = ball;
    }

    Ball ball() {
        return shown;
    }

    /** How far the players that are not predicted are behind {@code tick}. In the true game that is 0. */
    double lagSeconds(int tick) {
        return Math.max(0, Math.min(MOST_LAG_TICKS, (long) tick - pastTick)) * Football.TICK_SECONDS;
    }

    /** Visits the ball as the part that is shown in the past. The true game has stepped {@code ticks}. */
    void view(View view, int ticks) {
        int tick = view.smooth("tick", ticks, 1);
        if (view.isLoading()) {
            pastTick = tick;
            past.view(view);
            if (newest >= 0 && tick > newest + 1) {
                stopPredicting();
            }
            shown = ahead ? present : past;
        } else {
            present.view(view);
        }
    }

    /** The member has lost its seat or stalled, and must not be left with the last ball that it predicted. */
    private void stopPredicting() {
        newest = -1;
        ahead = false;
        past.settle();
        players.forEach(Disc::settle);
    }

    /** Takes note that {@code tick} has been predicted, for the first time or again. */
    void predicted(int tick, List<Player> own) {
        if (tick == newest) {
            own.forEach(Disc::corrected);
            present.corrected();
        } else if (tick > newest) {
            newest = tick;
            own.forEach(Disc::advanced);
            present.advanced();
            past.advanced();
            ahead = isOurs(own);
            Ball next = ahead ? present : past;
            next.drawAt(shown.x(), shown.y());
            shown = next;
        }
    }

    private boolean isOurs(List<Player> own) {
        if (!present.isLoose()) {
            return own.contains(players.get(present.carrier()));
        } else if (!past.isLoose()) {
            return own.contains(players.get(past.carrier()));
        }
        double ours = Double.POSITIVE_INFINITY;
        double theirs = Double.POSITIVE_INFINITY;
        for (Player player : players) {
            double distance = player.position.distance(present.position);
            if (own.contains(player)) {
                ours = Math.min(ours, distance);
            } else if (player.isPlaying()) {
                theirs = Math.min(theirs, distance);
            }
        }
        return ours < theirs + (ahead ? MARGIN : -MARGIN);
    }
}
