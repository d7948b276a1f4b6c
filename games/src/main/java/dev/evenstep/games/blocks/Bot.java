package dev.evenstep.games.blocks;

import dev.evenstep.Controls;
import dev.evenstep.Dice;
import dev.evenstep.InputWriter;
import dev.evenstep.Setup;

/**
 * Plays one seat key by key, at a person's pace. It finds its route again before every key, on the board that the key
 * will meet, so neither input delay nor a rollback leaves it following a stale plan.
 */
final class Bot implements Controls<Blocks> {
    private static final int FASTEST_PIECE_TICKS = 25;
    private static final int SLOWEST_PIECE_TICKS = 36;
    private static final int WARM_UP_PIECE_TICKS = 38;
    private static final int THINK_TICKS = 8;
    private static final int KEY_TICKS = 3;
    private static final int SOFT_DROPS_PER_TICK = 3;
    // A hard drop that arrived after the piece had locked by itself would throw away the next piece.
    private static final int MAX_REST_TICKS = Gravity.LOCK_TICKS - 6;

    private final Forecast forecast;
    private final Routes routes = new Routes();
    private final Stack plannedOn = new Stack();
    private final Planner planner;
    private final int pieceTicks;
    private final int warmUpTicks;
    private long target = Planner.HOLD;
    private int nextKeyTick;
    private int dropTick;

    Bot(Setup setup, int seat) {
        var dice = new Dice(Dice.mix(Dice.mix(setup.seed()) - seat - 1));
        Rule rule = Rule.of(setup);
        int usualTicks = FASTEST_PIECE_TICKS + dice.nextInt(SLOWEST_PIECE_TICKS - FASTEST_PIECE_TICKS + 1);
        // Against the clock it sprints from the first piece.
        pieceTicks = rule.hasGoal() ? usualTicks * 2 / 3 : usualTicks;
        warmUpTicks = rule.hasGoal() ? 0 : WARM_UP_PIECE_TICKS;
        dropTick = warmUpTicks;
        forecast = new Forecast(rule);
        planner = new Planner(rule, dice);
    }

    @Override
    public void read(Blocks game, InputWriter input) {
        if (game.isOver() || input.tick() < nextKeyTick) {
            return;
        }
        Board board = forecast.look(game, input);
        while (board != null && board.isAlive() && input.tick() >= nextKeyTick && input.remaining() > 0) {
            nextKeyTick = input.tick() + press(nextKey(board), board, input);
        }
    }

    private Action nextKey(Board board) {
        routes.search(board.stack, board.falling().piece(), board.falling().pose());
        if (!plannedOn.matches(board.stack) || routes.indexOf(target) < 0) {
            plannedOn.copyFrom(board.stack);
            target = planner.choose(board);
        }
        return target == Planner.HOLD ? Action.HOLD : routes.firstKey(routes.indexOf(target));
    }

    /** Returns how many ticks to wait before the next key. The faster pieces fall, the less time there is. */
    private int press(Action key, Board board, InputWriter input) {
        int rowTicks = Gravity.ticksPerRow(board.level());
        if (key == Action.HARD_DROP) {
            int patience = Math.min(dropTick - input.tick(), MAX_REST_TICKS - board.gravity.restTicks());
            if (patience > 0) {
                return patience;
            }
            forecast.send(key, input);
            dropTick = input.tick() + Math.max(pieceTicks, warmUpTicks - board.level());
            return Math.min(THINK_TICKS, rowTicks / 2);
        }
        if (key == Action.SOFT_DROP) {
            int cells = Math.min(board.ghostDistance(), Math.min(SOFT_DROPS_PER_TICK, input.remaining()));
            for (int cell = 0; cell < cells; cell++) {
                forecast.send(key, input);
            }
            return 1;
        }
        forecast.send(key, input);
        return Math.min(KEY_TICKS, rowTicks / 2);
    }
}
