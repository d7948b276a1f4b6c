package dev.evenstep.state;

import dev.evenstep.Game;
import dev.evenstep.GameInfo;
import dev.evenstep.Intermittent;
import dev.evenstep.Limits;
import dev.evenstep.input.InputCell;
import dev.evenstep.input.InputCodec;
import dev.evenstep.input.InputLog;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.MalformedException;
import java.nio.ByteBuffer;

/**
 * What a snapshot holds: a saved state, and the rows that lead from it to the snapshot's tick. Only an {@link Intermittent}
 * game has such rows, and only its snapshots name them.
 *
 * <pre>
 * snapshot = | state |   or   | number of rows | packed rows, if there are any | state |
 * </pre>
 */
public final class SnapshotCodec {
    private SnapshotCodec() {}

    /**
     * Loads the state into a new {@code game}, and adds the rows to {@code log}. Returns the tick of that state. It throws a
     * {@link GameException} if the bytes are no snapshot of this game.
     */
    public static int load(Game game, GameInfo info, Snapshot snapshot, InputLog log) {
        byte[] bytes = snapshot.state().toArray();
        var in = new ByteReader(bytes);
        int from = snapshot.tick();
        try {
            from -= game instanceof Intermittent && bytes.length > 0 ? in.varint(Math.min(from, info.tickRate())) : 0;
            if (from < snapshot.tick()) {
                InputLog rows = new InputLog(info, log.seats()).restart(from);
                new InputCodec(rows).unpack(in.bytes(Limits.SNAPSHOT_BYTES));
                copy(rows, log, from, snapshot.tick());
            }
        } catch (MalformedException e) {
            throw new GameException(new IllegalArgumentException("A snapshot has " + e.getMessage(), e));
        }
        if (bytes.length > 0) {
            ByteBuffer state = ByteBuffer.wrap(bytes, bytes.length - in.remaining(), in.remaining());
            new StateCodec().load(game, state.slice());
        }
        return from;
    }

    private static void copy(InputLog rows, InputLog log, int from, int to) throws MalformedException {
        // A room's own log has them already.
        if (log.commands().end() == 0) {
            rows.commands().between(from, to).forEach(log.commands()::add);
        }
        InputCell cell = log.newCell();
        for (int seat = 0; seat < log.seats(); seat++) {
            for (int tick = from; tick < to; tick++) {
                if (!rows.column(seat).has(tick)) {
                    throw new MalformedException("too few rows");
                }
                log.column(seat).put(tick, rows.column(seat).get(tick, cell));
            }
        }
    }
}
