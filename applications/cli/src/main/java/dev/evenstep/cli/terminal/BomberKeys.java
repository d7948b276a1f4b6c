package dev.evenstep.cli.terminal;

import dev.evenstep.games.bomber.Arena;
import dev.evenstep.games.bomber.Bomber;
import dev.evenstep.games.bomber.Player;
import dev.evenstep.games.bomber.Tile;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Turns one person's keys into bomber's held input.
 *
 * <p>Where releases are reported, a key is held for as long as it is down. Elsewhere a tap walks to the middle of the
 * next tile, which also covers most of the pause before the system repeats a held key. Repeats then keep the player
 * walking, but are never saved up, so it stops on the first tile after the key is let go.
 */
final class BomberKeys {
    /** Nobody taps one key this fast, and systems repeat faster. */
    private static final long REPEAT_NANOS = Duration.ofMillis(95).toNanos();

    private static final int MAX_WAITING_STEPS = 3;

    private final Deque<Integer> steps = new ArrayDeque<>();
    /** The input that the game has yet to step on, the oldest first. */
    private final Deque<Integer> underway = new ArrayDeque<>();

    private int held;
    /** Keys that went down since the last tick, which count even if they are up again. */
    private int pressed;

    private int lastInput;
    private int lastTap;
    private long lastTapNanos;
    private boolean repeating;
    private int walking;
    private int targetColumn;
    private int targetRow;

    /** {@code key} is one of {@link Bomber}'s. */
    void key(int key, Key.Motion motion, long nowNanos) {
        switch (motion) {
            case PRESS -> {
                held |= key;
                pressed |= key;
            }
            case REPEAT -> held |= key;
            case RELEASE -> held &= ~key;
            case TAP -> tap(key, nowNanos);
        }
    }

    private void tap(int key, long nowNanos) {
        if (key == Bomber.BOMB) {
            pressed |= key;
            return;
        }
        long gap = nowNanos - lastTapNanos;
        // Two taps in one frame were typed ahead, unless the key was repeating already.
        repeating = key == lastTap && gap < REPEAT_NANOS && (repeating || gap > REPEAT_NANOS / 10);
        lastTap = key;
        lastTapNanos = nowNanos;
        if (repeating) {
            steps.removeIf(step -> step == key);
        } else if (steps.isEmpty() && dx(key) == -dx(walking) && dy(key) == -dy(walking)) {
            walk(key, targetColumn, targetRow);
        } else if (steps.size() < MAX_WAITING_STEPS) {
            steps.add(key);
        }
    }

    /** The input for the tick that is {@code delay} ticks after {@code game}'s next. */
    int read(Bomber game, int seat, int delay, long nowNanos) {
        while (underway.size() > delay) {
            underway.remove();
        }
        if (game.phase() == Bomber.Phase.PLAYING && game.player(seat).isAlive()) {
            steer(game.arena(), game.player(seat), nowNanos);
        } else {
            steps.clear();
            walking = 0;
        }
        // The game lays a bomb only as its key goes down, so a tap straight after another waits a tick.
        int early = pressed & lastInput & ~held & Bomber.BOMB;
        lastInput = held | (pressed & ~early) | walking;
        pressed = early;
        underway.add(lastInput);
        return lastInput;
    }

    private void steer(Arena arena, Player player, long nowNanos) {
        int x = player.x()
                + player.speed() * underway.stream().mapToInt(BomberKeys::dx).sum();
        int y = player.y()
                + player.speed() * underway.stream().mapToInt(BomberKeys::dy).sum();
        int column = Math.floorDiv(x + Player.UNITS / 2, Player.UNITS);
        int row = Math.floorDiv(y + Player.UNITS / 2, Player.UNITS);
        int left = (targetColumn * Player.UNITS - x) * dx(walking) + (targetRow * Player.UNITS - y) * dy(walking);
        boolean onTarget = player.column() == targetColumn && player.row() == targetRow;
        if (left <= player.speed() / 2 || !(onTarget || isOpen(arena, targetColumn, targetRow))) {
            walking = 0;
        }
        if (walking == 0 && steps.isEmpty() && repeating && nowNanos - lastTapNanos < REPEAT_NANOS) {
            steps.add(lastTap);
        }
        while (walking == 0 && !steps.isEmpty()) {
            int step = steps.remove();
            if (isOpen(arena, column + dx(step), row + dy(step))) {
                walk(step, column, row);
            }
        }
    }

    private void walk(int direction, int fromColumn, int fromRow) {
        walking = direction;
        targetColumn = fromColumn + dx(direction);
        targetRow = fromRow + dy(direction);
    }

    private static boolean isOpen(Arena arena, int column, int row) {
        return Math.min(column, row) >= 0
                && Math.max(column, row) < arena.size()
                && arena.tile(column, row) == Tile.FLOOR
                && arena.fuse(column, row) == 0;
    }

    private static int dx(int keys) {
        return Integer.signum(keys & Bomber.RIGHT) - Integer.signum(keys & Bomber.LEFT);
    }

    private static int dy(int keys) {
        return Integer.signum(keys & Bomber.DOWN) - Integer.signum(keys & Bomber.UP);
    }
}
