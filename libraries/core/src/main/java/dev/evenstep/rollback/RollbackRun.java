package dev.evenstep.rollback;

import dev.evenstep.Game;
import dev.evenstep.input.InputCodec;
import dev.evenstep.input.InputLog;
import dev.evenstep.rollback.desync.ChecksumSender;

/**
 * A stretch of following the log from one starting state. A snapshot ends one run and starts the next.
 *
 * @param number names its packets and hashes
 * @param firstCommand how many commands came with the snapshot
 */
record RollbackRun<G extends Game>(
        int number,
        InputCodec codec,
        RowQueue rows,
        RollbackSimulation<G> simulation,
        ChecksumSender checksums,
        int firstCommand) {
    /** How many commands the room has sent in this run. */
    int commandsReceived() {
        return log().commands().end() - firstCommand;
    }

    InputLog log() {
        return codec.log();
    }

    /** The first tick whose cells the log has no room for. */
    int limit() {
        return simulation.confirmed() + log().reach();
    }

    /** The first tick that cannot be run without more from the room. */
    int available() {
        return rows.isEmpty() ? log().end() : Integer.MAX_VALUE;
    }
}
