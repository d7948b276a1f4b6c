package dev.evenstep.rollback;

import dev.evenstep.Bytes;
import dev.evenstep.input.InputArchive;
import dev.evenstep.input.InputCodec;
import dev.evenstep.input.InputLog;
import dev.evenstep.match.JournaledMatch;
import dev.evenstep.match.MatchContext;
import dev.evenstep.match.MatchJournal;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.Codec;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Serializer;
import java.util.ArrayList;
import java.util.List;

/**
 * What the journal has of a match of lockstep or rollback. A checkpoint is the archive, with the room's own state if it runs the game. Rows are
 * stored every two seconds, since the members have the latest four.
 */
final class InputSyncJournal implements JournaledMatch {
    private static final int UNSTORED_SECONDS = 2;

    /** A room that runs the game has to run the rows since its checkpoint again. */
    private static final int SIMULATED_CHECKPOINT_SECONDS = 20;

    private static final int RELAYED_CHECKPOINT_SECONDS = 120;

    private static final Codec<List<Bytes>> BLOCKS = Codec.BYTES.list(Integer.MAX_VALUE);

    private final MatchContext context;
    private final InputLog log;
    private final InputCodec codec;
    private final InputArchive archive;
    private final ServerSimulation serverSimulation;

    /** Its checkpoint and rows have every cell before this tick. */
    private int writtenEnd;

    InputSyncJournal(MatchContext context, InputArchive archive, ServerSimulation serverSimulation) {
        this.context = context;
        this.archive = archive;
        this.serverSimulation = serverSimulation;
        log = context.log();
        codec = new InputCodec(log);
    }

    @Override
    public int maxUnstoredTicks() {
        return UNSTORED_SECONDS * context.tickRate();
    }

    @Override
    public long minEntryInterval() {
        return 0;
    }

    @Override
    public boolean needsCheckpoint(int ticksSince) {
        // A log that was started again after a gap no longer has the rows that would follow.
        return writtenEnd < archive.start()
                || ticksSince
                        >= context.tickRate()
                                * (serverSimulation.hasState()
                                        ? SIMULATED_CHECKPOINT_SECONDS
                                        : RELAYED_CHECKPOINT_SECONDS);
    }

    @Override
    public void serializeCheckpoint(Serializer io) throws MalformedException {
        int start = io.value(archive.start(), Codec.TICK);
        List<Bytes> blocks = io.value(archive.blocks(), BLOCKS);
        if (io.isReading()) {
            log.restartCells(start);
            archive.restart(start);
            for (Bytes block : blocks) {
                codec.unpackCells(block, log.end() + InputCodec.MAX_PACKED, true);
                archive.update();
            }
        }
        writtenEnd = archive.end();
        serverSimulation.serialize(io);
    }

    @Override
    public void serializeRows(Serializer io) throws MalformedException {
        var blocks = new ArrayList<Bytes>();
        for (int from = writtenEnd; from < log.furthest() && !io.isReading(); from += log.reach() / 2) {
            blocks.add(codec.packCells(new ByteWriter(), from, from + log.reach() / 2)
                    .toBytes());
        }
        for (Bytes block : io.value(blocks, BLOCKS)) {
            if (io.isReading()) {
                codec.unpackCells(block, log.end() + log.reach() * 3 / 2, true);
                archive.update();
                MatchJournal.checkRowsAfterCheckpoint(serverSimulation.ticksToRestore(), context);
                serverSimulation.catchUp();
            }
        }
        writtenEnd = log.end();
    }
}
