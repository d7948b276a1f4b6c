package dev.evenstep.games.bomber;

import dev.evenstep.Controls;
import dev.evenstep.Dice;
import dev.evenstep.InputWriter;
import dev.evenstep.Setup;
import java.util.Arrays;

/**
 * Plays one seat. Each tick it heads for the most rewarding safe tile, from where its earlier keys will have taken it,
 * so neither input delay nor a rollback leaves it following a stale plan.
 */
final class Bot implements Controls<Bomber> {
    private static final int MARGIN_TICKS = 5;
    private static final int ESCAPE_MARGIN_TICKS = 15;
    // Longer than any bomb that has been laid can threaten a tile.
    private static final int SAFE_TICKS = Arena.FUSE_TICKS + Arena.FLAME_TICKS;
    private static final int SHUN_TICKS = 90;
    private static final int ATTACK_ONE_TICK_IN = 6;

    private static final int POWER_UP_WORTH = 600;
    private static final int BLOCK_WORTH = 100;
    private static final int PREY_WORTH = 300;
    // A tile this far away is worth half as much as the same one underfoot.
    private static final int PATIENCE_TICKS = 40;

    private final int seat;
    private final Dice dice;
    private final MovePrediction forecast;
    private final Arena arena;
    private final Player me;
    private final BlastPrediction danger;
    private final SafePathSearch routes;
    private final boolean[] nowhere;
    private final boolean[] rivals;
    // Where a bomb would have left no way out, so that the bot tries another tile instead of standing there.
    private final int[] shunnedUntil;

    Bot(Setup setup, int seat) {
        this(setup.seats(), setup.seed(), seat);
    }

    Bot(int seats, long seed, int seat) {
        this.seat = seat;
        dice = new Dice(Dice.mix(Dice.mix(seed) + seat));
        forecast = new MovePrediction(seats, seat);
        arena = forecast.arena;
        me = forecast.player;
        danger = new BlastPrediction(arena);
        routes = new SafePathSearch(arena, danger);
        nowhere = new boolean[arena.places()];
        rivals = new boolean[arena.places()];
        shunnedUntil = new int[arena.places()];
    }

    @Override
    public void read(Bomber game, InputWriter input) {
        boolean playing =
                game.phase() == Bomber.Phase.PLAYING && game.player(seat).isAlive();
        boolean known = forecast.look(game, input);
        forecast.send(playing && known ? choose(game, input) : 0, input);
    }

    private int choose(Bomber game, InputWriter input) {
        Player prey = findRivals(game);
        boolean armed = arena.bombsOf(seat) < me.bombs();
        danger.predict();
        routes.search(me, input.delay(), MARGIN_TICKS, nowhere);
        int goal = bestRefuge(prey, armed, input);
        if (goal < 0) {
            routes.search(me, input.delay(), 1, nowhere);
            return steer(longestLived());
        }
        int keys = steer(goal);
        int here = me.place(arena);
        boolean breaks = goal == 0 && blocksBeside(here) > 0;
        boolean attacks = distance(here, prey) <= me.range() + 1 && dice.nextInt(ATTACK_ONE_TICK_IN) == 0;
        if ((breaks || attacks)
                && (me.keys() & Bomber.BOMB) == 0
                && me.lay(arena, MovePrediction.fuseAfter(input.delay()))) {
            danger.predict();
            // A rival may close a lane with a bomb at any moment, so no escape leads through one.
            routes.search(me, input.delay(), ESCAPE_MARGIN_TICKS, rivals);
            int escape = bestRefuge(prey, false, input);
            if (escape >= 0) {
                return Bomber.BOMB | steer(escape);
            }
            shunnedUntil[here] = input.tick() + SHUN_TICKS;
        }
        return keys;
    }

    /** Marks the tiles of the living rivals, and returns the nearest. */
    private Player findRivals(Bomber game) {
        Arrays.fill(rivals, false);
        int here = me.place(arena);
        Player nearest = me;
        for (int other = 0; other < game.seats(); other++) {
            Player rival = game.player(other);
            if (other != seat && rival.isAlive()) {
                rivals[rival.place(arena)] = true;
                nearest = nearest == me || distance(here, rival) < distance(here, nearest) ? rival : nearest;
            }
        }
        return nearest;
    }

    /** The best route that ends on a tile where the bot can stay, or -1. */
    private int bestRefuge(Player prey, boolean armed, InputWriter input) {
        int best = -1;
        int bestWorth = -1;
        for (int route = 0; route < routes.size(); route++) {
            if (routes.deadline(route) > routes.time(route) + SAFE_TICKS) {
                int place = routes.place(route);
                int worth = arena.powerUp(place) == PowerUp.NONE ? 1 : POWER_UP_WORTH;
                if (armed && shunnedUntil[place] <= input.tick()) {
                    worth += BLOCK_WORTH * blocksBeside(place) + PREY_WORTH / Math.max(1, distance(place, prey));
                }
                worth = 1000 * worth / (PATIENCE_TICKS + routes.time(route) - input.delay());
                if (worth > bestWorth) {
                    bestWorth = worth;
                    best = route;
                }
            }
        }
        return best;
    }

    private int longestLived() {
        int best = 0;
        for (int route = 1; route < routes.size(); route++) {
            best = routes.deadline(route) > routes.deadline(best) ? route : best;
        }
        return best;
    }

    /** Counts those that no bomb is about to break. */
    private int blocksBeside(int place) {
        int blocks = 0;
        for (int direction = 0; direction < Arena.DIRECTIONS; direction++) {
            int next = place + arena.stride(direction);
            blocks += arena.tile(next) == Tile.BLOCK && danger.from(next) == BlastPrediction.NEVER ? 1 : 0;
        }
        return blocks;
    }

    private int distance(int place, Player player) {
        return Math.abs(place % arena.size() - player.column()) + Math.abs(place / arena.size() - player.row());
    }

    /** A bot that stays goes to the middle of its tile, where a key that is held too long does least harm. */
    private int steer(int route) {
        int offX = me.x() - me.column() * Player.UNITS;
        int offY = me.y() - me.row() * Player.UNITS;
        if (routes.firstKey(route) != 0 || Math.abs(offX + offY) < me.speed()) {
            return routes.firstKey(route);
        }
        if (offX != 0) {
            return offX > 0 ? Bomber.LEFT : Bomber.RIGHT;
        }
        return offY > 0 ? Bomber.UP : Bomber.DOWN;
    }
}
