package dev.evenstep.rollback;

import dev.evenstep.input.InputLog;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.state.Snapshot;
import java.util.ArrayList;
import java.util.List;

/**
 * The states that an instant replay of one run can start from. One is saved twice in the time that is kept, so there are at most four.
 * The rows after them stay in the run's own log, which is made {@link #logTicks} longer.
 */
final class InstantReplaySnapshots {
    private final int keptTicks;
    private final int interval;

    /** Oldest first. The first is the only one that is as old as the time kept. */
    private final List<Snapshot> snapshots = new ArrayList<>();

    InstantReplaySnapshots(int keptTicks, int tickRate, Snapshot start) {
        this.keptTicks = keptTicks;
        interval = Math.max(tickRate, (keptTicks + 1) / 2);
        snapshots.add(start);
    }

    /** How much further back than usual a log must reach. Its usual four seconds cover a snapshot that comes late. */
    static int logTicks(int keptTicks) {
        return keptTicks + keptTicks / 2;
    }

    /** Call it after each frame's ticks. */
    void update(RollbackSimulation<?> simulation) {
        int confirmed = simulation.confirmed();
        if (confirmed - snapshots.get(snapshots.size() - 1).tick() >= interval && !simulation.isAtEnd()) {
            snapshots.add(simulation.snapshot());
        }
        while (snapshots.size() > 1 && snapshots.get(1).tick() <= confirmed - keptTicks) {
            snapshots.remove(0);
        }
    }

    /** Tells {@code listener} the history up to {@code end}, starting from the latest state that is not after {@code from}. */
    void write(int from, int end, InputLog log, HistoryListener listener) {
        Snapshot start = snapshots.get(0);
        for (Snapshot snapshot : snapshots) {
            if (snapshot.tick() <= from) {
                start = snapshot;
            }
        }
        listener.restored(start, start.tick());
        for (int tick = start.tick(); tick < end; tick++) {
            listener.row(tick, log);
        }
    }
}
