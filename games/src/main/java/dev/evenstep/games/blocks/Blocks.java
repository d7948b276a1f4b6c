package dev.evenstep.games.blocks;

import dev.evenstep.Fields;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Input;
import dev.evenstep.InputFormat;
import dev.evenstep.Setup;
import dev.evenstep.Text;
import dev.evenstep.Tick;
import java.util.Arrays;

/**
 * A falling-block match: a {@link Board} for each seat, under one rule. A seat's input is a list of {@link Action}s.
 * An effect that happened on one board names the seat that had it.
 */
public final class Blocks implements Game {
    public static final GameType<Blocks> TYPE = describe();

    /** Effect: a piece locked. The value is its index in {@link Piece#values}. */
    public static final int LOCK = 1;
    /** Effect: that lock cleared lines or was a spin. Give the value to {@link Clear#unpack}. */
    public static final int CLEAR = 2;
    /** Effect: that clear attacked. The value is the rows before cancelling: {@link #CANCELLED} plus {@link #SENT}. */
    public static final int ATTACK = 3;
    /** Effect: that attack cancelled the seat's own pending garbage. The value is the rows. */
    public static final int CANCELLED = 4;
    /** Effect: the rest of that attack left for the opponent. The value is the rows. */
    public static final int SENT = 5;
    /** Effect: garbage was pushed into the seat's board. The value is the rows. */
    public static final int LANDED = 6;
    /** Effect: the seat's board overflowed. The value is 0. */
    public static final int TOP_OUT = 7;
    /** Effect: the match is decided. The value is the winning seat, or {@link #DRAW}. */
    public static final int RESULT = 8;
    /** Effect: a switch is coming. The value is the ticks until it. */
    public static final int SWITCH_WARNING = 9;
    /** Effect: the seats swapped boards at the end of this tick. The value counts the switches, from 1. */
    public static final int SWITCH = 10;

    /** The {@link #winner} of a match that nobody won, which includes one whose only player topped out. */
    public static final int DRAW = -1;
    /** The {@link #winner} of a match that is not over. */
    public static final int UNDECIDED = -2;

    private final Rule rule;
    private final Board[] boards;
    private final int[] actionsTaken;
    private final int[] lastTickAway;
    private int ticks;
    private int winner = UNDECIDED;

    private Blocks(Setup setup) {
        rule = Rule.of(setup);
        boards = new Board[setup.seats()];
        Arrays.setAll(boards, seat -> new Board(rule, setup.seed()));
        actionsTaken = new int[setup.seats()];
        lastTickAway = new int[setup.seats()];
        Arrays.fill(lastTickAway, -1);
    }

    private static GameType<Blocks> describe() {
        var type = GameType.builder("blocks", Blocks::new)
                .version(2)
                .input(InputFormat.actions(Action.PER_TICK))
                .bot(Bot::new);
        for (Rule rule : Rule.values()) {
            type.variant(Text.slug(rule), rule.minSeats, rule.maxSeats);
        }
        return type.build();
    }

    public Rule rule() {
        return rule;
    }

    /** How many ticks have been played. Once the match is over, that is its time. */
    public int ticks() {
        return ticks;
    }

    /** How many more ticks the seats play on their present boards, or 0 under a rule without switches. */
    public int ticksUntilSwitch() {
        return rule == Rule.SWITCH ? Rule.SWITCH_TICKS - ticks % Rule.SWITCH_TICKS : 0;
    }

    public boolean isSwitchWarningOn() {
        return rule == Rule.SWITCH && !isOver() && ticksUntilSwitch() <= Rule.WARNING_TICKS;
    }

    public int seats() {
        return boards.length;
    }

    /** A switch gives the seat the other board, so do not keep the result between ticks. */
    public Board board(int seat) {
        return boards[seat];
    }

    public boolean isOver() {
        return winner != UNDECIDED;
    }

    /** A seat, {@link #DRAW} or {@link #UNDECIDED}. */
    public int winner() {
        return winner;
    }

    /** How many of the seat's actions have arrived, which tells their sender which are still on the way. */
    int actionsTaken(int seat) {
        return actionsTaken[seat];
    }

    /** Gives -1 if the seat has never been away. Actions that had not arrived by that tick never will. */
    int lastTickAway(int seat) {
        return lastTickAway[seat];
    }

    @Override
    public void step(Tick tick) {
        if (isOver()) {
            return;
        }
        for (int seat = 0; seat < boards.length; seat++) {
            play(seat, tick.input(seat));
            boards[seat].report.emit(tick, seat);
            if (!tick.present(seat)) {
                lastTickAway[seat] = ticks;
            }
        }
        ticks++;
        winner = rule.settle(boards);
        if (isOver()) {
            tick.emit(RESULT, winner);
            tick.finish();
        } else if (ticksUntilSwitch() == Rule.WARNING_TICKS) {
            tick.emit(SWITCH_WARNING, Rule.WARNING_TICKS);
        } else if (ticksUntilSwitch() == Rule.SWITCH_TICKS) {
            Board first = boards[0];
            boards[0] = boards[1];
            boards[1] = first;
            tick.emit(SWITCH, ticks / Rule.SWITCH_TICKS);
        }
    }

    private void play(int seat, Input input) {
        Board board = boards[seat];
        board.beginTick();
        for (int i = 0; i < Action.PER_TICK && input.hasMore(); i++) {
            Action action = Action.decode(input.getByte());
            if (action != null) {
                board.apply(action);
                actionsTaken[seat]++;
            }
        }
        board.endTick();
    }

    @Override
    public void fields(Fields f) {
        f.objects("boards", boards);
        f.ints("actionsTaken", actionsTaken);
        f.ints("lastTickAway", lastTickAway);
        ticks = f.int32("ticks", ticks);
        winner = f.int32("winner", winner);
    }
}
