package dev.evenstep.journal;

import dev.evenstep.Bytes;

/**
 * One step of a room's journal, which is stored whole or not at all. It may have hidden state, so it is secret.
 *
 * <pre>
 * entry   = | varint version | signed time on the room's clock | section* |
 * section = | varint kind | varint length | content |
 * </pre>
 *
 * @param isWhole it describes all of the room, and so replaces every earlier entry
 */
public record JournalEntry(boolean isWhole, Bytes bytes) {
    /** Of the format. Whatever changes the content of any {@link JournalSection} raises it, and must still read the earlier ones. */
    public static final int VERSION = 1;
}
