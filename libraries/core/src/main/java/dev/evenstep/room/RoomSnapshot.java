package dev.evenstep.room;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.protocol.Codec;
import dev.evenstep.protocol.ValueCodec;

/** A room on its way between two servers of one build. It has members' tokens and any hidden state, so it is secret. */
public record RoomSnapshot(RoomCode code, GameInfo game, Rules rules, Bytes rest) {
    public static final Codec<RoomSnapshot> CODEC = Codec.record(f -> new RoomSnapshot(
            f.next(RoomSnapshot::code, ValueCodec.CODE),
            f.next(RoomSnapshot::game, ValueCodec.GAME),
            f.next(RoomSnapshot::rules, ValueCodec.RULES),
            f.next(RoomSnapshot::rest, Codec.BYTES)));

    /** Rises whenever any {@code serialize} method changes. Whoever sends a snapshot sends this before it. */
    public static final int VERSION = 5;
}
