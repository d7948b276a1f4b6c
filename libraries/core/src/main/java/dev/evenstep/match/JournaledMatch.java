package dev.evenstep.match;

import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Serializer;

/** What each mode stores of its match, for a {@link MatchJournal}. Each {@code serialize} method both writes and reads. */
public interface JournaledMatch {
    /** How many rows may be confirmed without being stored, if nothing else calls for an entry. */
    int maxUnstoredTicks();

    /** The least time between two entries. */
    long minEntryInterval();

    /** Whether the next entry is to have a checkpoint, so many ticks after the last. */
    boolean needsCheckpoint(int ticksSince);

    /** Before a checkpoint is written. Returns false if the game has failed to give its state, which has ended the match. */
    default boolean prepareCheckpoint() {
        return true;
    }

    /** Before anything is read. The journal has the rows before {@code end}. */
    default void beginRestoring(int end) {}

    void serializeCheckpoint(Serializer io) throws MalformedException;

    /** The rows since the latest checkpoint or rows. */
    void serializeRows(Serializer io) throws MalformedException;

    /** Whatever else goes with each member's input. Only the latest is read, after all the rest. */
    default void serializeProgress(Serializer io) throws MalformedException {}
}
