package dev.evenstep.games.blocks;

import dev.evenstep.InputWriter;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.EnumSet;
import java.util.Queue;
import java.util.Set;

/**
 * Turns one player's key presses and releases into actions, repeating the sideways moves and the soft drop while
 * their keys are down. Times are from one monotonic clock, such as {@link System#nanoTime}. Use it from one thread.
 */
public final class AutoRepeat {
    public static final Duration DEFAULT_DAS = Duration.ofMillis(150);
    public static final Duration DEFAULT_ARR = Duration.ofMillis(33);

    static final int MAX_QUEUED = 64;

    // Fast enough to reach a wall from the spawn within a tick.
    private static final long MIN_REPEAT_NANOS = 2_000_000;

    private final long dasNanos;
    private final long arrNanos;
    private final long softDropNanos;
    private final Set<Action> down = EnumSet.noneOf(Action.class);
    private final Queue<Action> queue = new ArrayDeque<>(MAX_QUEUED);
    private Action direction = Action.LEFT;
    private long nextShiftNanos;
    private long nextDropNanos;

    public AutoRepeat() {
        this(DEFAULT_DAS, DEFAULT_ARR, DEFAULT_ARR);
    }

    /**
     * Takes times from 0 to 10 seconds. Repeats are never less than 2 ms apart.
     *
     * @param das how long a direction is held before it repeats
     * @param arr the time between repeats of a direction
     * @param softDrop the time between repeats of the soft drop, which start at once
     */
    public AutoRepeat(Duration das, Duration arr, Duration softDrop) {
        dasNanos = nanos("DAS", das);
        arrNanos = Math.max(MIN_REPEAT_NANOS, nanos("ARR", arr));
        softDropNanos = Math.max(MIN_REPEAT_NANOS, nanos("The soft drop's interval", softDrop));
    }

    private static long nanos(String what, Duration time) {
        if (time.isNegative() || time.compareTo(Duration.ofSeconds(10)) > 0) {
            throw new IllegalArgumentException(what + " must be from 0 to 10 seconds.");
        }
        return time.toNanos();
    }

    /** A key went down. Further presses before its release, such as the system's own repeats, do nothing. */
    public void press(Action key, long nowNanos) {
        repeatUntil(nowNanos);
        if (!down.add(key)) {
            return;
        }
        tap(key);
        if (key == Action.LEFT || key == Action.RIGHT) {
            steer(key, nowNanos);
        } else if (key == Action.SOFT_DROP) {
            nextDropNanos = nowNanos + softDropNanos;
        }
    }

    /** A key came up. If the opposite direction is still down, it takes over after a fresh DAS. */
    public void release(Action key, long nowNanos) {
        repeatUntil(nowNanos);
        down.remove(key);
        if (key == direction) {
            steer(key == Action.LEFT ? Action.RIGHT : Action.LEFT, nowNanos);
        }
    }

    /** One action and no repeats, for a terminal that reports no releases. It is lost if 64 are already waiting. */
    public void tap(Action key) {
        if (queue.size() < MAX_QUEUED) {
            queue.add(key);
        }
    }

    /** Forgets the keys and the waiting actions. Call it when a match starts or the window loses focus. */
    public void reset() {
        down.clear();
        queue.clear();
    }

    /** Writes as many of the waiting actions as fit, and keeps the rest for the next call. */
    public void drain(InputWriter input, long nowNanos) {
        repeatUntil(nowNanos);
        while (input.remaining() > 0 && !queue.isEmpty()) {
            queue.remove().write(input);
        }
    }

    private void steer(Action towards, long nowNanos) {
        direction = towards;
        nextShiftNanos = nowNanos + dasNanos;
    }

    private void repeatUntil(long nowNanos) {
        while (true) {
            long shiftOverdue = down.contains(direction) ? nowNanos - nextShiftNanos : -1;
            long dropOverdue = down.contains(Action.SOFT_DROP) ? nowNanos - nextDropNanos : -1;
            if (shiftOverdue < 0 && dropOverdue < 0) {
                return;
            }
            if (shiftOverdue >= dropOverdue) {
                repeat(direction);
                nextShiftNanos += arrNanos;
            } else {
                repeat(Action.SOFT_DROP);
                nextDropNanos += softDropNanos;
            }
        }
    }

    private void repeat(Action key) {
        // During a stall, repeats must not crowd out presses or pile up into lag.
        if (queue.size() < Action.PER_TICK) {
            queue.add(key);
        }
    }
}
