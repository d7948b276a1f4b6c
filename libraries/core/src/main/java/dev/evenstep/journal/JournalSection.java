package dev.evenstep.journal;

import dev.evenstep.Bytes;
import dev.evenstep.protocol.Codec;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Serializer;

/** A part of a {@link JournalEntry}. */
public record JournalSection(Kind kind, Bytes content) {
    /** They are stored by their ordinals, so a new one goes last. */
    public enum Kind {
        /** The {@link RoomRecord}. Only the latest counts. */
        RECORD,
        /** Those of the lobby's setup bytes that have changed, by their keys. */
        SETUP_BYTES,
        /** A match's setup, which its first checkpoint follows. */
        MATCH_SETUP,
        /** The match's state or its archive of rows, and its commands. The sections below go on from the latest one. */
        CHECKPOINT,
        ROWS,
        COMMAND,
        /** How far each member's input and commands have been taken. Only the latest counts. */
        INPUT,
        /** The control streams of a room that is handed over. No entry follows one that has them. */
        STREAMS
    }

    static final Codec<JournalSection> CODEC = Codec.record(f -> new JournalSection(
            f.next(
                    JournalSection::kind,
                    Codec.varint(Kind.values().length - 1).map(number -> Kind.values()[number], Kind::ordinal)),
            f.next(JournalSection::content, Codec.BYTES)));

    public void read(Serializer.Visitor fields) throws MalformedException {
        Serializer.read(content, fields);
    }
}
