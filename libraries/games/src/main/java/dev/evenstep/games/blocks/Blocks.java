package dev.evenstep.games.blocks;

import dev.evenstep.Effect;
import dev.evenstep.Fields;
import dev.evenstep.GameType;
import dev.evenstep.HiddenDice;
import dev.evenstep.Input;
import dev.evenstep.InputFormat;
import dev.evenstep.Mode;
import dev.evenstep.Setup;
import dev.evenstep.Text;
import dev.evenstep.Tick;
import dev.evenstep.View;
import dev.evenstep.Viewable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A falling-block match: a {@link Board} for each seat, under one rule. A seat's input is a list of {@link Action}s,
 * and in the royale of {@link Aim}s. An effect that happened on one board names the seat that had it.
 *
 * <p>A member's copy in authoritative mode knows its own boards, those that are {@link #featured}, and every {@link
 * Contender}.
 */
public final class Blocks implements Viewable {
    public static final GameType<Blocks> TYPE = describe();

    /** Effect: a piece locked. The value is its index in {@link Piece#values}. */
    public static final int LOCK = 1;
    /** Effect: that lock cleared lines or was a spin. Give the value to {@link Clear#unpack}. */
    public static final int CLEAR = 2;
    /** Effect: that clear attacked. The value is the rows before cancelling: {@link #CANCELLED} plus {@link #SENT}. */
    public static final int ATTACK = 3;
    /** Effect: that attack cancelled the seat's own pending garbage. The value is the rows. */
    public static final int CANCELLED = 4;
    /** Effect: the rest of that attack left for the opponent or target. The value is the rows. */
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
    /** Effect: in the royale, an attack left for this seat. Give the value to {@link Hit#unpack}. */
    public static final int HIT = 11;
    /** Effect: the seat is out of the royale. Give the value to {@link Knockout#unpack}. */
    public static final int KNOCKOUT = 12;

    /** The {@link #winner} of a match that nobody won, which includes one whose only player topped out. */
    public static final int DRAW = -1;
    /** The {@link #winner} of a match that is not over. */
    public static final int UNDECIDED = -2;

    private final Setup setup;
    private final Rule rule;
    private final @Nullable Royale royale;
    private final ViewParts parts;
    private final Board[] boards;
    private final int[] actionsTaken;
    private final int[] lastTickAway;
    private boolean dealt;
    private int ticks;
    private int winner = UNDECIDED;

    private Blocks(Setup setup) {
        this.setup = setup;
        rule = Rule.of(setup);
        boards = new Board[setup.seats()];
        // A seed of 0 most likely means a member's copy, which must not show pieces of its own making.
        if (setup.rules().mode().hasViews() && setup.seed() == 0) {
            Arrays.setAll(boards, seat -> Board.unknown(rule));
        } else {
            deal();
        }
        actionsTaken = new int[setup.seats()];
        lastTickAway = new int[setup.seats()];
        Arrays.fill(lastTickAway, -1);
        royale = rule == Rule.ROYALE ? new Royale(setup, boards) : null;
        parts = new ViewParts(this, royale);
    }

    private void deal() {
        for (int seat = 0; seat < boards.length; seat++) {
            long seed = rule == Rule.ROYALE ? new HiddenDice(setup.seed(), seat).nextLong() : setup.seed();
            boards[seat] = new Board(rule, seed, Randomizer.of(setup));
        }
        dealt = true;
    }

    private static GameType<Blocks> describe() {
        var type = GameType.builder("blocks", Blocks::new)
                .version(3)
                .modes(Mode.ROLLBACK, Mode.LOCKSTEP, Mode.AUTHORITATIVE)
                .input(InputFormat.actions(Action.PER_TICK))
                .bot(Bot::new);
        for (Rule rule : Rule.values()) {
            Mode[] only = rule == Rule.ROYALE ? new Mode[] {Mode.AUTHORITATIVE} : new Mode[0];
            type.variant(Text.slug(rule), rule.minSeats, rule.maxSeats, only);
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

    /** Throws an {@link IllegalStateException} under any other rule. */
    public Royale royale() {
        if (royale == null) {
            throw new IllegalStateException("This match is no royale.");
        }
        return royale;
    }

    /**
     * The seats, two at most, whose boards others see in full. In the royale they are leaders, and are shown to
     * spectators, to those who are out, and to the last two. A copy that has a living board of its own, as in a
     * player's replay, names that first. */
    public List<Integer> featured() {
        IntStream own = IntStream.range(0, boards.length)
                .filter(seat -> royale != null && boards[seat].isOwn() && boards[seat].isAlive());
        return IntStream.concat(own, Arrays.stream(parts.featured))
                .filter(seat -> seat != Royale.NOBODY)
                .distinct()
                .limit(parts.featured.length)
                .boxed()
                .toList();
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
        if (!dealt) {
            deal();
        }
        for (int seat = 0; seat < boards.length; seat++) {
            if (play(tick, seat) && royale != null) {
                royale.targeting.reconsider(seat);
            }
            if (!tick.present(seat)) {
                lastTickAway[seat] = ticks;
            }
        }
        ticks++;
        if (royale == null) {
            winner = rule.settle(boards);
        } else {
            winner = royale.settle(tick, ticks);
            parts.direct(royale);
        }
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

    /** Changes only what {@link #showSeat} visits. Returns whether the seat gave an aim. */
    private boolean play(Tick tick, int seat) {
        Board board = boards[seat];
        if (!board.isAlive()) {
            return false;
        }
        Input input = tick.input(seat);
        boolean aimed = false;
        board.tally.clockLevel = royale == null ? 1 : 1 + ticks / Royale.LEVEL_TICKS;
        board.beginTick();
        for (int i = 0; i < Action.PER_TICK && input.hasMore(); i++) {
            byte code = input.getByte();
            Action action = Action.decode(code);
            if (action != null) {
                board.apply(action);
                actionsTaken[seat]++;
            } else if (royale != null) {
                aimed |= royale.targeting.steer(seat, code);
            }
        }
        board.endTick();
        board.report.emit(tick, seat);
        return aimed;
    }

    @Override
    public void predict(Tick tick, List<Integer> seats) {
        if (isOver()) {
            return;
        }
        seats.forEach(seat -> play(tick, seat));
        ticks++;
        if (ticksUntilSwitch() == Rule.SWITCH_TICKS) {
            seats.forEach(seat -> boards[seat].suspend());
        }
    }

    @Override
    public int parts() {
        return parts.count();
    }

    @Override
    public void part(int part, View view) {
        parts.visit(part, view);
    }

    @Override
    public int priority(int part, int seat) {
        return parts.priority(part, seat);
    }

    @Override
    public boolean hears(Effect effect, int seat) {
        return royale == null || effect.kind() == KNOCKOUT || effect.kind() == RESULT || effect.seat() == seat;
    }

    void showMatch(View view) {
        ticks = view.int32("ticks", ticks);
        winner = view.int32("winner", winner);
        if (royale != null) {
            royale.show(view);
        }
    }

    void showSeat(int seat, View view) {
        boards[seat].showToOwner(view);
        actionsTaken[seat] = view.int32("actionsTaken", actionsTaken[seat]);
        lastTickAway[seat] = view.int32("lastTickAway", lastTickAway[seat]);
        if (royale != null) {
            royale.sights(seat).fields(view);
        }
    }

    @Override
    public void fields(Fields f) {
        f.objects("boards", boards);
        f.ints("actionsTaken", actionsTaken);
        f.ints("lastTickAway", lastTickAway);
        ticks = f.int32("ticks", ticks);
        winner = f.int32("winner", winner);
        dealt = f.bool("dealt", dealt);
        if (royale != null) {
            f.object("royale", royale::fields);
            f.ints("featured", parts.featured);
        }
    }
}
