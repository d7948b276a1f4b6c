package dev.evenstep.games.blocks;

import dev.evenstep.Dice;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Chooses where the bot's piece goes, by trying the most promising places with the piece that follows. */
final class PlacementPlanner {
    /** The choice to hold instead of placing the piece. No place has this name. */
    static final long HOLD = -1;

    private static final int SHORTLIST = 3;
    private static final int LOST = -1_000_000;

    private final Dice dice;
    private final BotSkill skill;
    private final StackEvaluator judge;
    private final PlacementSearch routes;
    private final Falling probe = new Falling();
    private final Line root;
    private final Line leaf;
    // Best first, with a spare at the end for the line being tried.
    private final Line[] shortlist = new Line[SHORTLIST + 1];

    /** A line of play: its first choice, and the position that it leads to. */
    private static final class Line {
        final Stack stack = new Stack();
        final ScoreCounter tally;
        long choice;
        int incoming;
        int earned;
        int worth;

        Line(Rule rule) {
            tally = new ScoreCounter(rule);
        }
    }

    /** It searches with {@code routes}, which its caller may use between choices. */
    PlacementPlanner(Rule rule, BotSkill skill, Dice dice, PlacementSearch routes) {
        this.routes = routes;
        this.skill = skill;
        this.dice = dice;
        judge = new StackEvaluator(rule);
        root = new Line(rule);
        leaf = new Line(rule);
        Arrays.setAll(shortlist, i -> new Line(rule));
    }

    /** Returns a {@link PlacementSearch#place} for the falling piece, or {@link #HOLD}. */
    long choose(Board board) {
        root.stack.copyFrom(board.stack);
        root.tally.copyFrom(board.tally);
        root.incoming = board.garbage().pending() + board.garbage().inFlight();
        for (Line line : shortlist) {
            line.worth = Integer.MIN_VALUE;
        }
        Piece piece = board.falling().piece();
        Piece held = board.held();
        Piece spare = held == null ? board.next(0) : held;
        consider(piece, board.falling().pose(), false);
        if (board.canHold() && spare != null && spare != piece && probe.spawn(spare, root.stack)) {
            consider(spare, probe.pose(), true);
        }

        Piece following = board.next(held == null ? 1 : 0);
        long choice = shortlist[0].choice;
        int best = LOST;
        for (int i = 0; skill.looksAhead() && i < SHORTLIST && shortlist[i].worth > LOST; i++) {
            Line line = shortlist[i];
            int worth = Math.max(bestReply(line, following), bestReply(line, line.choice == HOLD ? piece : spare));
            if (worth > best) {
                best = worth;
                choice = line.choice;
            }
        }
        return choice;
    }

    private void consider(Piece piece, int start, boolean afterHold) {
        routes.search(root.stack, piece, start);
        for (int place = 0; place < routes.size(); place++) {
            Line line = shortlist[SHORTLIST];
            play(root, piece, routes.pose(place), line);
            line.choice = afterHold ? HOLD : routes.place(place);
            for (int i = SHORTLIST; i > 0 && line.worth > shortlist[i - 1].worth; i--) {
                shortlist[i] = shortlist[i - 1];
                shortlist[i - 1] = line;
            }
        }
    }

    private int bestReply(Line line, @Nullable Piece piece) {
        int best = LOST;
        if (piece != null && probe.spawn(piece, line.stack)) {
            routes.search(line.stack, piece, probe.pose());
            for (int place = 0; place < routes.size(); place++) {
                play(line, piece, routes.pose(place), leaf);
                best = Math.max(best, leaf.worth);
            }
        }
        return best;
    }

    private void play(Line from, Piece piece, int pose, Line to) {
        probe.set(piece, pose);
        to.stack.copyFrom(from.stack);
        int lines = to.stack.lock(probe);
        ScoreCounter before = from.tally;
        int attack = Attack.rows(lines, probe.spin(), before.b2b, before.combo, lines > 0 && to.stack.height() == 0);
        to.tally.copyFrom(before);
        to.tally.locked(lines, probe.spin());
        to.incoming = Math.max(0, from.incoming - attack);
        to.earned = from.earned + judge.clear(lines, probe.spin(), before.b2b, before.combo, attack);
        to.worth = to.earned + judge.stack(to.stack, to.incoming, root.tally.level()) + dice.nextInt(skill.whim());
    }
}
