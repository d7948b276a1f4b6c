package dev.evenstep.room;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.ValueCodec;

/** A room on its way between two servers of one build. It has members' tokens and any hidden state, so it is secret. */
public record RoomSnapshot(RoomCode code, GameInfo game, Rules rules, Bytes rest) {
    /** Rises whenever anything is packed differently. */
    private static final int VERSION = 3;

    public Bytes toBytes() {
        ByteWriter out = ValueCodec.CODE.write(new ByteWriter().varint(VERSION), code);
        ValueCodec.RULES.write(ValueCodec.GAME.write(out, game), rules);
        return Bytes.of(out.bytes(rest).toArray());
    }

    public static RoomSnapshot of(Bytes bytes) throws MalformedException {
        return ByteReader.whole(bytes.toArray(), in -> {
            if (in.varint() != VERSION) {
                throw new MalformedException("a room of another version");
            }
            RoomCode code = ValueCodec.CODE.read(in);
            return new RoomSnapshot(code, ValueCodec.GAME.read(in), ValueCodec.RULES.read(in), in.bytes());
        });
    }
}
