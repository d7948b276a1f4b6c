package dev.evenstep.input;

import dev.evenstep.Bytes;
import dev.evenstep.protocol.Message.InputEnded;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Finds the actions that a member gave in a presence epoch, and that the room had not taken when the epoch ended. The member learns of the
 * end from a datagram, and how much was taken from an {@link InputEnded}, in either order.
 */
public final class DroppedActions {
    /** Epochs whose other half has yet to come. A new process hears of some in which it gave nothing. */
    private static final int MAX_EPOCHS = 256;

    /** Hears of each action that was dropped. */
    @FunctionalInterface
    public interface Listener {
        void onDropped(int seat, int tick, Bytes actions);
    }

    /** {@code column} is the seat's place among those of its epoch. */
    private record Given(int column, int seat, int tick, Bytes actions) {}

    private final Listener listener;
    private final NavigableMap<Integer, List<Given>> given = new TreeMap<>();
    private final NavigableMap<Integer, InputEnded> taken = new TreeMap<>();

    /** Of the latest epoch that has ended: what the room has taken. The match may yet end before some of it. */
    private final List<Given> latestTaken = new ArrayList<>();

    public DroppedActions(Listener listener) {
        this.listener = listener;
    }

    /** The member gives no more input in {@code epoch}. */
    void onEpochClosed(int epoch, List<Integer> seats, InputLog log) {
        var actions = new ArrayList<Given>();
        InputCell cell = log.newCell();
        for (int tick = Math.max(0, log.furthest() - 2 * log.reach()); tick < log.furthest(); tick++) {
            for (int column = 0; column < seats.size(); column++) {
                if (log.column(column).has(tick)
                        && log.column(column).get(tick, cell).hasMore()) {
                    actions.add(new Given(column, seats.get(column), tick, cell.toBytes()));
                }
            }
        }
        given.put(epoch, actions);
        report(epoch);
    }

    public void onInputEnded(InputEnded ended) {
        taken.put(ended.epoch(), ended);
        report(ended.epoch());
    }

    /** The match has ended after that many ticks, and the last epoch has been closed. */
    public void onMatchEnded(int tick) {
        latestTaken.stream().filter(action -> action.tick >= tick).forEach(this::drop);
        latestTaken.clear();
    }

    private void drop(Given action) {
        listener.onDropped(action.seat, action.tick, action.actions);
    }

    private void report(int epoch) {
        List<Given> actions = given.get(epoch);
        InputEnded ended = taken.get(epoch);
        if (actions != null && ended != null) {
            given.remove(epoch);
            taken.remove(epoch);
            latestTaken.clear();
            List<Integer> ends = ended.takenTicks();
            int[] laterBytes =
                    ended.laterBytes().stream().mapToInt(bytes -> bytes).toArray();
            for (Given action : actions) {
                if (action.column >= ends.size()) {
                    drop(action);
                } else if (action.tick < ends.get(action.column)) {
                    latestTaken.add(action);
                } else if (laterBytes[action.column] > 0) {
                    laterBytes[action.column] -= action.actions.size();
                    latestTaken.add(action);
                } else {
                    drop(action);
                }
            }
        } else if (given.size() + taken.size() > MAX_EPOCHS) {
            (given.size() > taken.size() ? given : taken).pollFirstEntry();
        }
    }
}
