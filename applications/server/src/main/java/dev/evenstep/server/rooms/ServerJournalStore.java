package dev.evenstep.server.rooms;

import dev.evenstep.Bytes;
import dev.evenstep.journal.JournalEntry;
import dev.evenstep.journal.JournalStore;
import dev.evenstep.net.backup.BackedUpJournal;
import dev.evenstep.server.journals.JournalFile;
import java.util.function.Supplier;

/** A served room's journal: in a file, and in a cluster at another node too. It is for the room's loop. */
final class ServerJournalStore implements JournalStore {
    private final JournalFile file;
    private final BackedUpJournal backup;
    private final Supplier<ServerRoomData> data;

    /** From when the room runs here, until it has gone. */
    private boolean open;

    ServerJournalStore(JournalFile file, BackedUpJournal backup, Supplier<ServerRoomData> data) {
        this.file = file;
        this.backup = backup;
        this.data = data;
    }

    BackedUpJournal backup() {
        return backup;
    }

    void open() {
        open = true;
    }

    /** The room is not to be recovered from this server's disk. */
    void deleteFile() {
        if (open) {
            open = false;
            file.delete();
        }
    }

    /** Leaves {@code last} for this server's next run, and for any backup. Returns whether the file has it. */
    boolean suspend(JournalEntry last) {
        append(last);
        open = false;
        return file.isIntact();
    }

    @Override
    public void append(JournalEntry entry) {
        file.append(entry);
        backup.append(entry);
    }

    @Override
    public boolean isKept() {
        return open;
    }

    @Override
    public boolean needsWholeEntry() {
        return backup.needsWholeEntry() || file.needsWholeEntry();
    }

    @Override
    public int unconfirmedEntries() {
        return backup.unconfirmedEntries();
    }

    @Override
    public boolean survivesRestart() {
        return true;
    }

    @Override
    public String backupAddress() {
        return backup.backupAddress();
    }

    @Override
    public Bytes driverData() {
        return ServerRoomData.CODEC.encode(data.get());
    }
}
