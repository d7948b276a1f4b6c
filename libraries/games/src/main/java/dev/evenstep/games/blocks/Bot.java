package dev.evenstep.games.blocks;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Controls;
import dev.evenstep.Dice;
import dev.evenstep.InputWriter;
import dev.evenstep.Setup;

/**
 * Plays one seat key by key, at a person's pace. It finds its route again before every key, on the board that the key
 * will meet, so neither input delay nor a rollback leaves it following a stale plan.
 */
final class Bot implements Controls<Blocks> {
    private static final int WARM_UP_PIECE_TICKS = 38;
    private static final int AIM_TICKS = 300;
    private static final int CROWD = 3;
    private static final int THINK_TICKS = 8;
    private static final int KEY_TICKS = 3;
    private static final int SOFT_DROPS_PER_TICK = 3;
    // A hard drop that arrived after the piece had locked by itself would throw away the next piece.
    private static final int MAX_REST_TICKS = Gravity.LOCK_TICKS - 6;

    private final BoardPrediction forecast;
    private final PlacementSearch routes = new PlacementSearch();
    private final Stack plannedOn = new Stack();
    private final PlacementPlanner planner;
    private final BotSkill skill;
    private final int warmUpTicks;
    private long target = PlacementPlanner.HOLD;
    private int nextKeyTick;
    private int dropTick;
    private int aimTick;

    Bot(Setup setup, int seat) {
        var dice = new Dice(Randomizer.of(setup).draw(Dice.mix(setup.seed()) - seat - 1));
        Rule rule = Rule.of(setup);
        skill = BotSkill.draw(rule, dice);
        // Against the clock it sprints from the first piece.
        warmUpTicks = rule.hasGoal() ? 0 : WARM_UP_PIECE_TICKS;
        dropTick = warmUpTicks;
        forecast = new BoardPrediction(rule);
        planner = new PlacementPlanner(rule, skill, dice, routes);
        // A room's bots must not all think on the same tick.
        nextKeyTick = rule == Rule.ROYALE ? dice.nextInt(skill.pieceTicks()) : 0;
    }

    @Override
    public void read(Blocks game, InputWriter input) {
        if (game.isOver()
                || input.tick() < nextKeyTick
                || !game.board(input.seat()).isAlive()) {
            return;
        }
        if (game.rule() == Rule.ROYALE && input.tick() >= aimTick && input.remaining() > 0) {
            aimTick = input.tick() + AIM_TICKS;
            aim(game.royale(), input);
        }
        Board board = forecast.look(game, input);
        while (board != null
                && board.isAlive()
                && board.hasPiece()
                && input.tick() >= nextKeyTick
                && input.remaining() > 0) {
            nextKeyTick = input.tick() + press(nextKey(board), board, input);
        }
    }

    /** Answers a crowd of attackers, and otherwise follows its taste. */
    private void aim(Royale royale, InputWriter input) {
        Sights sights = royale.sights(input.seat());
        Aim aim = sights.attackers() >= CROWD ? Aim.ATTACKERS : skill.taste();
        if (aim != sights.aim() || sights.isByHand()) {
            aim.write(input);
        }
    }

    private Action nextKey(Board board) {
        Action key = target != PlacementPlanner.HOLD && plannedOn.matches(board.stack)
                ? routes.firstKey(board.stack, board.falling(), target)
                : null;
        if (key != null) {
            return key;
        }
        plannedOn.copyFrom(board.stack);
        target = planner.choose(board);
        return target == PlacementPlanner.HOLD
                ? Action.HOLD
                : requireNonNull(routes.firstKey(board.stack, board.falling(), target));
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
            dropTick = input.tick() + Math.max(skill.pieceTicks(), warmUpTicks - board.level());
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
