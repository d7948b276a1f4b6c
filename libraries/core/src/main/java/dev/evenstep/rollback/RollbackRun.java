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
 * @param startTick that of its snapshot. The log has no true cell before it
 * @param firstCommand how many commands it had before the room sent any in this run
 */
record RollbackRun<G extends Game>(
        int number,
        InputCodec codec,
        RowQueue rows,
        RollbackSimulation<G> simulation,
        @Nullable RunAhead<G> runAhead,
        @Nullable InstantReplaySnapshots replaySnapshots,
        ChecksumSender checksums,
        int startTick,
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

    /** The same simulation in another run, for a recovered room that sends again all that follows the confirmed rows. */
    RollbackRun<G> continued(int nextNumber) {
        for (Command command : log().commands().between(simulation.confirmed(), Integer.MAX_VALUE)) {
            simulation.onCommandAdded(command);
            shown().onCommandAdded(command);
        }
        simulation.forgetUnconfirmedRows();
        shown().recompareFrom(simulation.confirmed());
        checksums.restart(nextNumber);
        return new RollbackRun<>(
                nextNumber,
                codec,
                new RowQueue(),
                simulation,
                runAhead,
                replaySnapshots,
                checksums,
                startTick,
                log().commands().end());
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
