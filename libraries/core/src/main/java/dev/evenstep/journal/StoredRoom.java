package dev.evenstep.journal;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.Codec;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.time.Nanos;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A room as its journal leaves it: the sections that still count, of entries that are added in order. */
public final class StoredRoom {
    private final Map<Integer, Bytes> setupBytes = new TreeMap<>();

    /** The latest checkpoint, and the rows and commands since. */
    private final List<JournalSection> matchSections = new ArrayList<>();

    /** Of the kinds of which only the latest counts. */
    private final Map<JournalSection.Kind, JournalSection> latest = new EnumMap<>(JournalSection.Kind.class);

    private RoomRecord record;
    private long nanos;
    private long journalBytes;

    /** {@code first} is a whole entry. */
    public StoredRoom(Bytes first) throws MalformedException {
        record = read(first).orElseThrow(() -> new MalformedException("a journal without a record"));
    }

    public void add(Bytes entry) throws MalformedException {
        record = read(entry).orElse(record);
    }

    private Optional<RoomRecord> read(Bytes entry) throws MalformedException {
        var in = new ByteReader(entry.toArray());
        int version = in.varint();
        if (version != JournalEntry.VERSION) {
            throw new MalformedException("a journal of version " + version + ", which needs a later Evenstep");
        }
        nanos = Math.max(0, Math.min(in.signed(), Nanos.MAX_MICROS * Nanos.MICRO / 2));
        journalBytes += entry.size();
        latest.remove(JournalSection.Kind.STREAMS);
        while (in.remaining() > 0) {
            keep(JournalSection.CODEC.read(in));
        }
        JournalSection changed = latest.remove(JournalSection.Kind.RECORD);
        return changed == null ? Optional.empty() : Optional.of(RoomRecord.CODEC.decode(changed.content()));
    }

    private void keep(JournalSection section) throws MalformedException {
        switch (section.kind()) {
            case SETUP_BYTES -> section.read(io -> io.entries(setupBytes, Codec.bytes(Limits.SETUP_BYTES)));
            case CHECKPOINT -> {
                matchSections.clear();
                matchSections.add(section);
            }
            case ROWS, COMMAND -> matchSections.add(section);
            default -> latest.put(section.kind(), section);
        }
    }

    public RoomRecord record() {
        return record;
    }

    /** What the room's clock read at the latest entry. */
    public long nanos() {
        return nanos;
    }

    /** The size of all its entries. */
    public long journalBytes() {
        return journalBytes;
    }

    /** The lobby's setup bytes, by their keys. Those of members that have left may be among them. */
    public Map<Integer, Bytes> setupBytes() {
        return setupBytes;
    }

    /** The latest checkpoint of a match, and then its later rows and commands. */
    public List<JournalSection> matchSections() {
        return matchSections;
    }

    public JournalSection latest(JournalSection.Kind kind) throws MalformedException {
        return Optional.ofNullable(latest.get(kind))
                .orElseThrow(() -> new MalformedException("a journal that lacks a section"));
    }

    /** Whether the room itself stopped here, so that no member knows more than the journal. */
    public boolean wasHandedOver() {
        return latest.containsKey(JournalSection.Kind.STREAMS);
    }
}
