package dev.evenstep.cli.terminal;

import dev.evenstep.InputWriter;
import dev.evenstep.games.football.Football;
import java.time.Duration;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns one person's keys into football's held input.
 *
 * <p>Where releases are reported, a key is held for as long as it is down. Elsewhere a tap runs for long enough to cover
 * the pause before the system repeats a held key, and repeats keep the player running. Only the newest key repeats, so two
 * directions that go down together are taken to be held together. One tap starts to charge a shot, and another takes it.
 */
final class FootballKeys {
    private static final long TAP_NANOS = Duration.ofMillis(500).toNanos();
    private static final long REPEAT_NANOS = Duration.ofMillis(95).toNanos();

    /** What a key does. */
    enum Action {
        UP(0, -1),
        LEFT(-1, 0),
        DOWN(0, 1),
        RIGHT(1, 0),
        SHOOT(0, 0),
        PASS(0, 0);

        private final int x;
        private final int y;

        Action(int x, int y) {
            this.x = x;
            this.y = y;
        }
    }

    private final Set<Action> held = EnumSet.noneOf(Action.class);
    /** Keys that went down since the last tick, which count even if they are up again. */
    private final Set<Action> pressed = EnumSet.noneOf(Action.class);
    /** When each direction that was tapped runs out. */
    private final Map<Action, Long> running = new EnumMap<>(Action.class);

    private @Nullable Action lastTap;
    private @Nullable Action partner;
    private long lastTapNanos;
    private boolean repeating;
    private boolean shootTapped;
    private boolean charging;

    void key(Action action, Key.Motion motion, long nowNanos) {
        switch (motion) {
            case PRESS -> {
                held.add(action);
                pressed.add(action);
            }
            case REPEAT -> held.add(action);
            case RELEASE -> held.remove(action);
            case TAP -> tap(action, nowNanos);
        }
    }

    /** Another key has stopped the repeats of this person's, which may well still be down. */
    void interrupt(long nowNanos) {
        if (repeating && nowNanos - lastTapNanos < REPEAT_NANOS) {
            running.replaceAll((direction, until) -> nowNanos + TAP_NANOS);
        }
        repeating = false;
    }

    private void tap(Action action, long nowNanos) {
        boolean soon = nowNanos - lastTapNanos < REPEAT_NANOS;
        if (action != lastTap) {
            partner = soon && !repeating && lastTap != null && crosses(action, lastTap) ? lastTap : null;
            interrupt(nowNanos);
        } else if (nowNanos - lastTapNanos > TAP_NANOS * 3 / 2) {
            partner = null;
        }
        repeating = soon && action == lastTap;
        lastTap = action;
        lastTapNanos = nowNanos;
        if (action == Action.SHOOT) {
            shootTapped |= !repeating;
        } else if (action != Action.PASS) {
            long until = nowNanos + (repeating ? REPEAT_NANOS : TAP_NANOS);
            running.keySet().removeIf(other -> !crosses(action, other));
            running.put(action, until);
            if (partner != null) {
                running.put(partner, until);
            }
        } else if (!repeating) {
            pressed.add(action);
        }
    }

    private static boolean crosses(Action one, Action other) {
        return one.x * other.y != one.y * other.x;
    }

    void write(Football game, InputWriter input, long nowNanos) {
        boolean hasBall = game.ball().carrier() == input.seat();
        charging = hasBall && charging != shootTapped;
        if (charging || (shootTapped && !hasBall)) {
            pressed.add(Action.SHOOT);
        }
        running.values().removeIf(until -> until - nowNanos <= 0);
        pressed.addAll(running.keySet());
        pressed.addAll(held);
        Football.write(
                input,
                pressed.stream().mapToInt(action -> action.x).sum(),
                pressed.stream().mapToInt(action -> action.y).sum(),
                (pressed.contains(Action.SHOOT) ? Football.SHOOT : 0)
                        | (pressed.contains(Action.PASS) ? Football.PASS : 0));
        pressed.clear();
        shootTapped = false;
    }
}
