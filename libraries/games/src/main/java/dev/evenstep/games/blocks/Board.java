package dev.evenstep.games.blocks;

import dev.evenstep.Dice;
import dev.evenstep.Fields;
import dev.evenstep.State;
import dev.evenstep.View;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One player's whole game, which runs without any other board. Columns count from the left and rows from the floor. */
public final class Board implements State {
    public static final int COLUMNS = 10;
    public static final int ROWS = 40;
    /** The rows of the field. Pieces spawn in rows 21 and 22, and are drawn above it. */
    public static final int VISIBLE_ROWS = 20;

    public static final int PREVIEWS = 5;

    private static final int MAX_LANDING_ROWS = 4;

    final Stack stack = new Stack();
    final Bag bag;
    final ScoreCounter tally;
    final Gravity gravity = new Gravity();
    final BoardEffects report = new BoardEffects();

    private final Rule rule;
    private final Falling falling = new Falling();
    private final Garbage garbage;
    private final State garbageState;
    private boolean canHold = true;
    private boolean alive = true;
    // A prediction stops where it would have to guess, until the authority says what happened.
    private boolean waiting;
    private boolean own;

    Board(Rule rule, long seed) {
        this(rule, seed, Randomizer.OPEN);
    }

    Board(Rule rule, long seed, Randomizer chance) {
        this.rule = rule;
        tally = new ScoreCounter(rule);
        bag = new Bag(seed, chance);
        garbage = new Garbage(seed, chance);
        garbageState = garbage::fields;
        if (rule == Rule.DIG) {
            bury(new Dice(chance == Randomizer.OPEN ? seed : chance.draw(seed)));
        }
        spawn(bag.deal());
    }

    /** An empty board without pieces, for a member's copy to load parts into. */
    static Board unknown(Rule rule) {
        var board = new Board(rule, 0, Randomizer.HIDDEN);
        board.stack.copyFrom(new Stack());
        board.bag.forget();
        board.suspend();
        return board;
    }

    /** No hole is above another, so each row has to be dug out by itself. */
    private void bury(Dice dice) {
        int hole = dice.nextInt(COLUMNS);
        for (int row = 0; row < Rule.DIG_ROWS; row++) {
            stack.raise(hole);
            hole = (hole + 1 + dice.nextInt(COLUMNS - 1)) % COLUMNS;
        }
    }

    /** The locked cell there. The falling piece is not among them. Predicted garbage has no hole yet. */
    public Tile tile(int x, int y) {
        return stack.tile(Objects.checkIndex(x, COLUMNS), y);
    }

    /** False while a member's copy cannot know which piece is falling, or where. */
    public boolean hasPiece() {
        return !waiting;
    }

    /** Meaningless unless {@link #hasPiece}. After a top-out it may overlap the locked cells. */
    public Falling falling() {
        return falling;
    }

    /** How many rows below the falling piece its ghost is. */
    public int ghostDistance() {
        return isMoving() ? falling.dropDistance(stack) : 0;
    }

    /** One of the {@link #PREVIEWS}; 0 is the next piece. Null if a member's copy has not been told it. */
    public @Nullable Piece next(int index) {
        return bag.peek(Objects.checkIndex(index, PREVIEWS));
    }

    /** Null until the first hold. */
    public @Nullable Piece held() {
        return bag.held();
    }

    public boolean canHold() {
        return canHold;
    }

    public Garbage garbage() {
        return garbage;
    }

    public int lines() {
        return tally.lines;
    }

    /** The lines still to clear in a race, and 0 under other rules. */
    public int linesLeft() {
        return rule == Rule.RACE ? Math.max(0, Rule.RACE_LINES - tally.lines) : 0;
    }

    /** The buried rows still to clear in a dig, and 0 under other rules. */
    public int buriedRowsLeft() {
        return rule == Rule.DIG ? stack.garbageRows() : 0;
    }

    /** Whether this board has finished its race or dig. */
    public boolean reachedGoal() {
        return rule.hasGoal() && tally.lines > 0 && linesLeft() == 0 && buriedRowsLeft() == 0;
    }

    public int level() {
        return tally.level();
    }

    public long score() {
        return tally.score;
    }

    /** How many of the latest locks in a row cleared lines. */
    public int combo() {
        return tally.combo;
    }

    /** How many of the latest clears in a row were four lines or a spin. */
    public int b2b() {
        return tally.b2b;
    }

    public boolean isAlive() {
        return alive;
    }

    private boolean isMoving() {
        return alive && !waiting;
    }

    /** Whether this is a copy that its own player has been sent. */
    boolean isOwn() {
        return own;
    }

    void suspend() {
        waiting = true;
    }

    void retire() {
        alive = false;
    }

    /** A tick is this, then {@link #apply} for at most {@link Action#PER_TICK} actions, then {@link #endTick}. */
    void beginTick() {
        report.clear();
        garbage.fly();
    }

    void apply(Action action) {
        if (!isMoving()) {
            return;
        }
        if (action == Action.HOLD) {
            hold();
        } else if (action == Action.HARD_DROP) {
            tally.score += 2L * falling.drop(stack);
            lock();
        } else if (falling.move(action, stack)) {
            tally.score += action == Action.SOFT_DROP ? 1 : 0;
            gravity.moved(falling);
        }
    }

    void endTick() {
        if (isMoving() && gravity.pull(falling, stack, level())) {
            lock();
        }
    }

    private void hold() {
        if (canHold) {
            canHold = false;
            spawn(bag.swap(falling.piece()));
        }
    }

    private void lock() {
        if (mayHaveFallenFurther()) {
            suspend();
            return;
        }
        Spin spin = falling.spin();
        int lines = stack.lock(falling);
        report.add(Blocks.LOCK, falling.piece().index());
        if (lines > 0 || spin != Spin.NONE) {
            boolean allClear = stack.height() == 0;
            report.add(Blocks.CLEAR, Clear.pack(lines, spin, tally.b2b, tally.combo, allClear));
            if (rule.hasGarbage()) {
                attack(Attack.rows(lines, spin, tally.b2b, tally.combo, allClear));
            }
        }
        tally.locked(lines, spin);
        canHold = true;
        if (lines > 0 || landGarbage()) {
            spawn(bag.deal());
        } else {
            topOut();
        }
    }

    private boolean mayHaveFallenFurther() {
        boolean onVeil = false;
        for (int cell = 0; cell < Piece.CELLS; cell++) {
            onVeil |= stack.isVeiled(falling.y(cell) - 1);
        }
        return onVeil;
    }

    private void attack(int plainRows) {
        int rows = plainRows * (100 + tally.bonusPercent) / 100;
        int sent = garbage.cancel(rows);
        report.addRows(Blocks.ATTACK, rows);
        report.addRows(Blocks.CANCELLED, rows - sent);
        report.addRows(Blocks.SENT, sent);
    }

    /** Returns false if the stack was pushed out at the top. */
    private boolean landGarbage() {
        int rows = Math.min(garbage.pending(), MAX_LANDING_ROWS);
        boolean fits = true;
        for (int row = 0; row < rows; row++) {
            int hole = garbage.landRow();
            fits &= stack.raise(bag.isPartial() ? Stack.VEILED : hole);
        }
        report.addRows(Blocks.LANDED, rows);
        return fits;
    }

    private void spawn(@Nullable Piece piece) {
        if (piece == null) {
            suspend();
            return;
        }
        if (!falling.spawn(piece, stack)) {
            topOut();
        }
        gravity.spawned(falling);
    }

    private void topOut() {
        alive = false;
        report.add(Blocks.TOP_OUT, 0);
    }

    void copyFrom(Board other) {
        stack.copyFrom(other.stack);
        falling.set(other.falling.piece(), other.falling.pose());
        gravity.copyFrom(other.gravity);
        bag.copyFrom(other.bag);
        tally.copyFrom(other.tally);
        garbage.copyFrom(other.garbage);
        canHold = other.canHold;
        alive = other.alive;
        waiting = other.waiting;
    }

    /** Visits what the board's own player may know, which is all that it takes to predict it. */
    void showToOwner(View view) {
        show(view, PREVIEWS);
        gravity.fields(view);
        own |= view.isLoading();
    }

    /** Leaves out the previews, since in a duel they are the rival's future pieces too. */
    void showToOthers(View view) {
        show(view, 0);
    }

    private void show(View view, int previews) {
        visitPlay(view);
        bag.show(view, previews);
        garbage.show(view);
    }

    @Override
    public void fields(Fields f) {
        visitPlay(f);
        f.object("gravity", gravity);
        f.object("bag", bag);
        f.object("garbage", garbageState);
    }

    private void visitPlay(Fields f) {
        f.object("stack", stack);
        falling.set(f.choice("piece", falling.piece(), Piece.ALL), f.int32("pose", falling.pose()));
        f.object("tally", tally);
        canHold = f.bool("canHold", canHold);
        alive = f.bool("alive", alive);
        waiting = f.bool("waiting", waiting);
    }
}
