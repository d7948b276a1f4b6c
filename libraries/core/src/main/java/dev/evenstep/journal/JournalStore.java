package dev.evenstep.journal;

import dev.evenstep.Bytes;

/** Where a room's journal goes. The room calls it on its own thread, several times for each packet. */
public interface JournalStore {
    /** For a room that ends with its process. */
    JournalStore NONE = new JournalStore() {
        @Override
        public boolean isKept() {
            return false;
        }

        @Override
        public void append(JournalEntry entry) {}
    };

    void append(JournalEntry entry);

    /** While this is false the room writes nothing. Its next entry is then a whole one. */
    default boolean isKept() {
        return true;
    }

    /** Whether the next entry must be a whole one, as for a new backup. */
    default boolean needsWholeEntry() {
        return false;
    }

    /** How many of the latest entries the backup has yet to confirm. */
    default int unconfirmedEntries() {
        return 0;
    }

    /** Whether the room's process finds the journal again when it is restarted. */
    default boolean survivesRestart() {
        return false;
    }

    /**
     * The address and key of a backup that has the journal, and has answered something that was sent within the last {@link
     * dev.evenstep.time.Timeouts#LEASE}. Otherwise it is empty.
     */
    default String backupAddress() {
        return "";
    }

    /** What the driver itself needs in order to carry the room on. It is stored with each {@link RoomRecord}. */
    default Bytes driverData() {
        return Bytes.EMPTY;
    }
}
