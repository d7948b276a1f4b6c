package dev.evenstep.rollback;

import dev.evenstep.Game;
import dev.evenstep.input.Command;
import dev.evenstep.input.InputCodec;
import dev.evenstep.input.InputLog;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.rollback.desync.ChecksumSender;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of following the log from one starting state. A snapshot ends one run and starts the next.
 *
 * @param number names its packets and hashes
 * @param runAhead null unless the options ask for it
 * @param replaySnapshots null unless the options ask for an instant replay
 * @param firstCommand how many commands came with the snapshot
 */
record RollbackRun<G extends Game>(
        int number,
        InputCodec codec,
        RowQueue rows,
        RollbackSimulation<G> simulation,
        @Nullable RunAhead<G> runAhead,
        @Nullable InstantReplaySnapshots replaySnapshots,
        ChecksumSender checksums,
        int firstCommand) {
    /** How many commands the room has sent in this run. */
    int commandsReceived() {
        return log().commands().end() - firstCommand;
    }

    /** The simulation whose game is drawn, and which gives the effects. */
    RollbackSimulation<G> shown() {
        return runAhead == null ? simulation : runAhead.simulation();
    }

    void addCommand(Command command) throws MalformedException {
        simulation.addCommand(command);
        shown().onCommandAdded(command);
    }

    void rewindToConfirmed() {
        simulation.rewindToConfirmed();
        if (runAhead != null) {
            runAhead.rewind();
        }
    }

    void takeOverFrom(RollbackRun<G> earlier) {
        simulation.takeOverFrom(earlier.simulation);
        shown().takeOverFrom(earlier.shown());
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
