package dev.evenstep.play;

import dev.evenstep.Game;
import dev.evenstep.GameInfo;
import dev.evenstep.Intermittent;
import dev.evenstep.Limits;
import dev.evenstep.log.Cell;
import dev.evenstep.log.Log;
import dev.evenstep.log.Snapshot;
import dev.evenstep.log.Spans;
import dev.evenstep.state.GameException;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Reader;
import java.nio.ByteBuffer;

/**
 * What a snapshot holds: a saved state, and the rows that lead from it to the snapshot's tick. Only an {@link Intermittent}
 * game has such rows, and only its snapshots name them.
 *
 * <pre>
 * snapshot = | state |   or   | number of rows | packed rows, if there are any | state |
 * </pre>
 */
final class RunUp {
    private RunUp() {}

    /**
     * Loads the state into a new {@code game}, and adds the rows to {@code log}. Returns the tick of that state. It throws a
     * {@link GameException} if the bytes are no snapshot of this game.
     */
    static int load(Game game, GameInfo info, Snapshot snapshot, Log log) {
        byte[] bytes = snapshot.state().toArray();
        var in = new Reader(bytes);
        int from = snapshot.tick();
        try {
            from -= game instanceof Intermittent && bytes.length > 0 ? in.varint(Math.min(from, info.tickRate())) : 0;
            if (from < snapshot.tick()) {
                Log rows = new Log(info, log.seats()).restart(from);
                new Spans(rows).unpack(in.bytes(Limits.SNAPSHOT_BYTES));
                copy(rows, log, from, snapshot.tick());
            }
        } catch (Malformed e) {
            throw new GameException(new IllegalArgumentException("A snapshot has " + e.getMessage(), e));
        }
        if (bytes.length > 0) {
            new StateCodec().load(game, ByteBuffer.wrap(bytes).slice(bytes.length - in.remaining(), in.remaining()));
        }
        return from;
    }

    private static void copy(Log rows, Log log, int from, int to) throws Malformed {
        Cell cell = log.newCell();
        for (int seat = 0; seat < log.seats(); seat++) {
            for (int tick = from; tick < to; tick++) {
                if (!rows.column(seat).has(tick)) {
                    throw new Malformed("too few rows");
                }
                log.column(seat).put(tick, rows.column(seat).get(tick, cell));
            }
        }
    }
}
