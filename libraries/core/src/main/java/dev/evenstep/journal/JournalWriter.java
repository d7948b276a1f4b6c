package dev.evenstep.journal;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.Serializer;
import java.util.List;
import java.util.Optional;

/**
 * Gathers a room's changes into the entries of its journal, and knows which entries are safely stored. The room holds back an effect
 * or a command until its entry is, so that no recovery can undo what a member has been told.
 */
public final class JournalWriter {
    /** A journal is replaced by one whole entry once it has grown by twice its first entry's size, and this much. */
    private static final int SLACK_BYTES = 64 << 10;

    /** Adds the sections that are due, or with {@code whole} all that describe the room. */
    @FunctionalInterface
    public interface Contents {
        void write(boolean whole);
    }

    /** Who beside the store has a say in whether an entry is stored. */
    public enum Backup {
        NONE,
        /** Members have been told of one, which must confirm each entry. */
        ANNOUNCED,
        /** One has been lost, and may yet take the room over. No further entry counts as stored. */
        IN_DOUBT
    }

    private final JournalStore store;

    private Contents contents = whole -> {};
    private ByteWriter sections = new ByteWriter();
    private long now;
    private boolean recordChanged;
    private boolean wantsWholeEntry = true;
    private long bytesUntilWholeEntry;
    private long entries;
    private long storedEntries;
    private Backup backup = Backup.NONE;

    public JournalWriter(JournalStore store) {
        this.store = store;
    }

    public JournalStore store() {
        return store;
    }

    public void setContents(Contents contents) {
        this.contents = contents;
    }

    /** Something that the {@link RoomRecord} holds may have changed. */
    public void markRecordChanged() {
        recordChanged = true;
    }

    /** Whether {@link #markRecordChanged} was called since this last was. */
    public boolean takeRecordChanged() {
        boolean changed = recordChanged;
        recordChanged = false;
        return changed;
    }

    /** Adds a section to the entry that is being gathered. Only the {@link Contents} may call it. */
    public void add(JournalSection.Kind kind, Serializer.Visitor fields) {
        add(kind, Serializer.write(new ByteWriter(), fields).toBytes());
    }

    public void add(JournalSection.Kind kind, Bytes content) {
        JournalSection.CODEC.write(sections, new JournalSection(kind, content));
    }

    /** The number that the next entry will have. */
    public long nextEntry() {
        return entries + 1;
    }

    public boolean isStored(long entry) {
        return entry <= storedEntries || (backup != Backup.IN_DOUBT && !store.isKept());
    }

    public void setBackup(Backup backup) {
        this.backup = backup;
    }

    /** {@code now} is the time on the room's clock that the next entries bear. */
    public void setTime(long now) {
        this.now = now;
    }

    public long time() {
        return now;
    }

    /** Whether an entry is due for a reason other than the match's progress. */
    public boolean needsFlush() {
        return recordChanged || wantsWholeEntry || bytesUntilWholeEntry < 0;
    }

    /** Call it several times a second: the store may want a whole entry although nothing has changed. */
    public void pollNeedsWholeEntry() {
        wantsWholeEntry |= store.needsWholeEntry();
    }

    /** Whether a backup has a say in what is stored. */
    public boolean hasBackup() {
        return backup != Backup.NONE;
    }

    /** Stores an entry, if there is anything to say. */
    public void flush() {
        if (!store.isKept()) {
            wantsWholeEntry = true;
            return;
        }
        boolean whole = wantsWholeEntry || bytesUntilWholeEntry < 0 || store.needsWholeEntry();
        wantsWholeEntry = false;
        contents.write(whole);
        if (sections.size() > 0) {
            JournalEntry entry = takeEntry(whole);
            bytesUntilWholeEntry = whole
                    ? 2L * entry.bytes().size() + SLACK_BYTES
                    : bytesUntilWholeEntry - entry.bytes().size();
            entries++;
            store.append(entry);
        }
        pollConfirmations();
    }

    /** Takes note of the entries that have been stored since it last looked. */
    public void pollConfirmations() {
        if (storedEntries < entries && backup != Backup.IN_DOUBT) {
            storedEntries =
                    Math.max(storedEntries, entries - (backup == Backup.ANNOUNCED ? store.unconfirmedEntries() : 0));
        }
    }

    /** The one entry of a room that is handed over. It does not go to the store, which is next given a whole one if the room stays. Without {@code streams} it is recovered as after a crash. */
    public JournalEntry handOver(Optional<Serializer.Visitor> streams) {
        contents.write(true);
        streams.ifPresent(fields -> add(JournalSection.Kind.STREAMS, fields));
        wantsWholeEntry = true;
        return takeEntry(true);
    }

    private JournalEntry takeEntry(boolean whole) {
        Bytes head = new ByteWriter().varint(JournalEntry.VERSION).signed(now).toBytes();
        var entry = new JournalEntry(whole, Bytes.concat(List.of(head, sections.toBytes())));
        // A buffer that has grown for a checkpoint is not kept.
        sections = sections.size() > Limits.DATAGRAM_BYTES ? new ByteWriter() : sections.truncate(0);
        return entry;
    }
}
