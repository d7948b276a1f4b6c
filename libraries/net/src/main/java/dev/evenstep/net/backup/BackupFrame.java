package dev.evenstep.net.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;
import dev.evenstep.RoomCode;
import dev.evenstep.Text;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.Codec;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.protocol.ValueCodec;
import java.util.Optional;

/**
 * One message on a {@link BackupLink}, after its {@link dev.evenstep.protocol.Message.OpenBackup}. The backup answers each frame of the room's
 * host, in order, with {@code DONE} or {@code REFUSED}.
 *
 * <pre>
 * | 255 | kind | room code, if it is about one | content |
 * </pre>
 */
record BackupFrame(Kind kind, Optional<RoomCode> code, Bytes content) {
    /** The most content that one frame has. */
    static final int MAX_BYTES = Limits.MESSAGE_BYTES - 256;

    /** No message of the players' protocol begins with it. */
    private static final int MARK = 255;

    enum Kind {
        HEARTBEAT,
        /** The start of a content that is too long for one frame. A frame of the content's own kind has its end. */
        PIECE,
        WHOLE_ENTRY,
        ENTRY,
        /** What has been recorded of the match of a room that is about to be handed over. */
        REPLAY,
        FORGET,
        /** The backup recovers the room, and does not run it yet. */
        PREPARE,
        /** Sent only once the host will never run the room again. */
        RUN,

        DONE,
        /** Its content says why. The backup has forgotten the room. */
        REFUSED,
        /** No answer, but news: the backup has carried the room on. It comes before any later answer. */
        TAKEN_OVER
    }

    private static final Codec<BackupFrame> CODEC = Codec.record(f -> new BackupFrame(
            f.next(BackupFrame::kind, Codec.choice(Kind.values())),
            f.next(BackupFrame::code, ValueCodec.CODE.optional()),
            f.next(BackupFrame::content, Codec.bytes(MAX_BYTES))));

    static BackupFrame of(Kind kind) {
        return new BackupFrame(kind, Optional.empty(), Bytes.EMPTY);
    }

    static BackupFrame refused(String why) {
        return new BackupFrame(
                Kind.REFUSED, Optional.empty(), Bytes.of(Text.clean(why, 300).getBytes(UTF_8)));
    }

    String text() {
        return Text.clean(new String(content.toArray(), UTF_8), 300);
    }

    byte[] encode() {
        return CODEC.write(new ByteWriter().u8(MARK), this).toArray();
    }

    /** A host that will not be a backup at all answers with a {@link Refused} of the players' protocol, which this turns into a frame. */
    static BackupFrame decode(byte[] bytes) throws MalformedException {
        if (bytes.length > 0 && Byte.toUnsignedInt(bytes[0]) == MARK) {
            return CODEC.decode(Bytes.of(bytes).slice(1, bytes.length));
        } else if (MessageCodec.decode(bytes) instanceof Refused refused) {
            return refused(refused.refusal().message());
        }
        throw new MalformedException("a message that is no part of a backup");
    }
}
