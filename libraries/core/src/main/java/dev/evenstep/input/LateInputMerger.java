package dev.evenstep.input;

/**
 * Turns the input that one seat offers into its cell for each tick. Input that comes after its tick goes into the next
 * open one. A member runs the same on its own input, to predict what the room will make of it.
 */
public final class LateInputMerger {

    private final SeatInputRing offered;
    private final InputCell scratch;
    private int taken;
    private int late;

    public LateInputMerger(InputLog offered, int column) {
        this.offered = offered.column(column);
        scratch = offered.newCell();
    }

    /** The first tick of offered input that has not gone into a cell. */
    public int taken() {
        return taken;
    }

    /** How many inputs were moved to a later tick. */
    public int late() {
        return late;
    }

    /** Goes on from the input of {@code tick}. Returns false, and stays, if the column no longer reaches there. */
    public boolean seek(int tick) {
        taken = offered.has(tick - 1) ? tick : taken;
        return taken == tick;
    }

    /** Makes {@code cell} the prediction for {@code tick}, with all of the input that is due by then. */
    public InputCell merge(int tick, InputCell cell) {
        offered.get(taken - 1, cell).predictNext();
        int due = Math.min(tick + 1, offered.end());
        for (; taken < due && cell.absorb(offered.get(taken, scratch)); taken++) {
            late += taken < tick && offered.isUnpredicted(taken, scratch) ? 1 : 0;
        }
        return cell.rewind();
    }

    /**
     * Whether {@link #merge} may have made {@code logged} for {@code tick}, had only some of the input arrived by then. If so it goes on
     * after the input that is in that cell. Unless the input {@code mayBeLate}, all that is due must have arrived.
     */
    boolean skipIfMerged(int tick, InputCell logged, boolean mayBeLate, InputCell cell) {
        offered.get(taken - 1, cell).predictNext();
        for (int next = taken; ; next++) {
            if (cell.isSameAs(logged) && (mayBeLate || next == tick + 1)) {
                taken = next;
                return true;
            } else if (next > tick || next >= offered.end() || !cell.absorb(offered.get(next, scratch))) {
                return false;
            }
        }
    }
}
