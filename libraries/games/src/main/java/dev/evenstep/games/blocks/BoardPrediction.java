package dev.evenstep.games.blocks;

import dev.evenstep.InputWriter;
import org.jspecify.annotations.Nullable;

/** Remembers the actions that a seat has sent, and works out the board that its next action will meet. */
final class BoardPrediction {
    private static final int HISTORY = 512;
    // A room that has not placed an action after two seconds has dropped it.
    private static final int LOST_AFTER_TICKS = 120;
    // An action sent this close to a switch could be late, and would then hit the other board.
    private static final int SWITCH_MARGIN_TICKS = 8;

    private final Board board;
    // Rings, indexed by the number that the game's count of actions gives to each.
    private final Action[] actions = new Action[HISTORY];
    private final int[] ticks = new int[HISTORY];
    private int sent;
    private boolean started;

    BoardPrediction(Rule rule) {
        board = new Board(rule, 0);
    }

    /**
     * The seat's board at the start of {@code input}'s tick, or null while that is unknown: earlier actions are late,
     * or a switch comes first.
     */
    @Nullable
    Board look(Blocks game, InputWriter input) {
        int now = input.tick() - input.delay();
        int next = game.actionsTaken(input.seat());
        if (!started || next > sent || sent - next > HISTORY || isLost(next, now, game.lastTickAway(input.seat()))) {
            started = true;
            sent = next;
        }
        boolean switching =
                game.rule() == Rule.SWITCH && game.ticksUntilSwitch() <= input.delay() + SWITCH_MARGIN_TICKS;
        if (switching || lateness(next, now) > 0) {
            return null;
        }
        board.copyFrom(game.board(input.seat()));
        for (int tick = now; tick < input.tick(); tick++) {
            board.beginTick();
            for (int i = 0; i < Action.PER_TICK && next < sent && ticks[next % HISTORY] <= tick; i++) {
                board.apply(actions[next++ % HISTORY]);
            }
            board.endTick();
        }
        board.beginTick();
        return board;
    }

    private boolean isLost(int action, int now, int lastTickAway) {
        return action < sent && (ticks[action % HISTORY] <= lastTickAway || lateness(action, now) > LOST_AFTER_TICKS);
    }

    private int lateness(int action, int now) {
        return action < sent ? now - ticks[action % HISTORY] : 0;
    }

    /** Writes the action, and applies it to the board that {@link #look} gave. */
    void send(Action action, InputWriter input) {
        action.write(input);
        board.apply(action);
        actions[sent % HISTORY] = action;
        ticks[sent++ % HISTORY] = input.tick();
    }
}
