package dev.evenstep.games.blocks;

import dev.evenstep.Fields;
import dev.evenstep.State;

/** Pulls the falling piece down, and says when it has rested long enough to lock. */
final class Gravity implements State {
    static final int LOCK_TICKS = 30;

    private static final int MAX_RESETS = 15;
    private static final int[] ROW_MICROS = {
        1_000_000, 793_000, 618_000, 473_000, 355_000, 262_000, 190_000, 135_000, 94_000, 64_000, 43_000, 28_000,
        18_000, 11_000, 7_000, 4_300, 2_500, 1_500, 800
    };
    // Time is counted in sixtieths of a microsecond, in which both a tick and a row are whole.
    private static final int TICK_TIME = 1_000_000;

    private int fallTime;
    private int restTicks;
    private int resets;
    private int lowestY;

    /** Rounded down, so 0 once a piece falls more than a row a tick. */
    static int ticksPerRow(int level) {
        return rowTime(level) / TICK_TIME;
    }

    private static int rowTime(int level) {
        return 60 * ROW_MICROS[Math.min(level, ROW_MICROS.length) - 1];
    }

    int restTicks() {
        return restTicks;
    }

    void spawned(Falling falling) {
        fallTime = 0;
        renew(falling);
    }

    /** To be called after each move or turn that succeeded. */
    void moved(Falling falling) {
        if (falling.pivotY() < lowestY) {
            renew(falling);
        } else if (restTicks > 0 && resets < MAX_RESETS) {
            restTicks = 0;
            resets++;
        }
    }

    private void renew(Falling falling) {
        lowestY = falling.pivotY();
        restTicks = 0;
        resets = 0;
    }

    /** Runs one tick, and returns whether the piece must lock. */
    boolean pull(Falling falling, Stack stack, int level) {
        fallTime += TICK_TIME;
        while (fallTime >= rowTime(level) && falling.move(Action.SOFT_DROP, stack)) {
            fallTime -= rowTime(level);
        }
        if (falling.pivotY() < lowestY) {
            renew(falling);
        }
        if (!falling.isResting(stack)) {
            return false;
        }
        fallTime = 0;
        return ++restTicks >= LOCK_TICKS;
    }

    void copyFrom(Gravity other) {
        fallTime = other.fallTime;
        restTicks = other.restTicks;
        resets = other.resets;
        lowestY = other.lowestY;
    }

    @Override
    public void fields(Fields f) {
        fallTime = f.int32("fallTime", fallTime);
        restTicks = f.int32("restTicks", restTicks);
        resets = f.int32("resets", resets);
        lowestY = f.int32("lowestY", lowestY);
    }
}
