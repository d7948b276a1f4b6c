package dev.evenstep.games.blocks;

import dev.evenstep.Dice;
import dev.evenstep.Fields;
import dev.evenstep.View;

/**
 * The rows on their way to one board, with totals of what became of earlier ones. Between ticks, all that was
 * {@link #sent} to a board equals its {@code landed() + cancelled() + pending() + inFlight()}. What a board
 * had not taken when it went out stays pending or in flight for good.
 */
public final class Garbage {
    static final int FLIGHT_TICKS = 20;
    static final int MAX_ATTACKS = 16;

    // One entry for each attack, the oldest first.
    private final int[] rows = new int[MAX_ATTACKS];
    private final int[] ticksLeft = new int[MAX_ATTACKS];
    private final Randomizer chance;
    private int size;
    private long holeSeed;
    private int sent;
    private int cancelled;
    private int landed;

    Garbage(long seed, Randomizer chance) {
        this.chance = chance;
        holeSeed = ~seed;
    }

    /** The rows that have arrived: an attack cancels them, and a lock that clears nothing lands them. */
    public int pending() {
        return count(true);
    }

    /** The rows that are still on their way. They can neither land nor be cancelled yet. */
    public int inFlight() {
        return count(false);
    }

    /** All the rows that this board has sent: its attacks, less what they {@link #cancelled}. */
    public int sent() {
        return sent;
    }

    /** All the pending rows that this board's attacks have cancelled. */
    public int cancelled() {
        return cancelled;
    }

    /** All the rows that have been pushed into this board. */
    public int landed() {
        return landed;
    }

    private int count(boolean arrived) {
        int count = 0;
        for (int i = 0; i < size; i++) {
            count += (ticksLeft[i] == 0) == arrived ? rows[i] : 0;
        }
        return count;
    }

    /** When the queue is full, the attack joins the newest one, and the two arrive together. */
    void receive(int attack) {
        size = Math.min(size + 1, MAX_ATTACKS);
        rows[size - 1] += attack;
        ticksLeft[size - 1] = FLIGHT_TICKS;
    }

    void fly() {
        for (int i = 0; i < size; i++) {
            ticksLeft[i] = Math.max(0, ticksLeft[i] - 1);
        }
    }

    /** Spends an attack on the pending rows, and returns what is left to send. */
    int cancel(int attack) {
        int spent = Math.min(attack, pending());
        for (int row = 0; row < spent; row++) {
            removeRow();
        }
        cancelled += spent;
        sent += attack - spent;
        return attack - spent;
    }

    /** Takes the oldest pending row, and returns the column of its hole. */
    int landRow() {
        int hole = Math.floorMod(chance.draw(holeSeed), Board.COLUMNS);
        removeRow();
        landed++;
        return hole;
    }

    private void removeRow() {
        if (--rows[0] == 0) {
            size--;
            System.arraycopy(rows, 1, rows, 0, size);
            System.arraycopy(ticksLeft, 1, ticksLeft, 0, size);
            rows[size] = 0;
            ticksLeft[size] = 0;
            holeSeed = Dice.mix(holeSeed) + 1;
        }
    }

    void copyFrom(Garbage other) {
        System.arraycopy(other.rows, 0, rows, 0, MAX_ATTACKS);
        System.arraycopy(other.ticksLeft, 0, ticksLeft, 0, MAX_ATTACKS);
        size = other.size;
        holeSeed = other.holeSeed;
        sent = other.sent;
        cancelled = other.cancelled;
        landed = other.landed;
    }

    void fields(Fields f) {
        visitQueue(f);
        holeSeed = f.int64("holeSeed", holeSeed);
    }

    /** Visits all but where the holes will be. */
    void show(View view) {
        visitQueue(view);
        holeSeed = view.isLoading() ? 0 : holeSeed;
    }

    private void visitQueue(Fields f) {
        f.ints("rows", rows);
        f.ints("ticksLeft", ticksLeft);
        size = f.int32("size", size);
        sent = f.int32("sent", sent);
        cancelled = f.int32("cancelled", cancelled);
        landed = f.int32("landed", landed);
    }
}
