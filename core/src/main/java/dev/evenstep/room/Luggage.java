package dev.evenstep.room;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Reader;
import dev.evenstep.wire.Values;
import dev.evenstep.wire.Writer;

/** A room on its way between two servers of one build. It has members' tokens and any hidden state, so it is secret. */
public record Luggage(RoomCode code, GameInfo game, Rules rules, Bytes rest) {
    /** Rises whenever anything is packed differently. */
    private static final int VERSION = 2;

    public Bytes toBytes() {
        Writer out = new Writer().varint(VERSION).text(code.text());
        Values.write(out, game);
        Values.write(out, rules);
        return Bytes.of(out.bytes(rest).toArray());
    }

    public static Luggage of(Bytes bytes) throws Malformed {
        return Reader.whole(bytes.toArray(), in -> {
            if (in.varint() != VERSION) {
                throw new Malformed("a room of another version");
            }
            return new Luggage(
                    new RoomCode(in.text(GameInfo.MAX_NAME)),
                    Values.game(in),
                    Values.rules(in),
                    in.bytes(Integer.MAX_VALUE));
        });
    }
}
