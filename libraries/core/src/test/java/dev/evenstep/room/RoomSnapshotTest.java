package dev.evenstep.room;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Adder;
import dev.evenstep.Bytes;
import dev.evenstep.RoomFixture;
import dev.evenstep.lobby.AuthResult;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.Resume;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.protocol.Message.Welcome;
import dev.evenstep.protocol.MessageCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class RoomSnapshotTest {
    private static final Bytes TOKEN = Bytes.of(new byte[MessageCodec.KEY_BYTES]);

    private final SplittableRandom random = new SplittableRandom(2);

    @Test
    void setupBytesThatAreHalfSentDoNotHoldARoomBackAndArriveWhole() throws MalformedException {
        var bytes = new byte[40_000];
        random.nextBytes(bytes);
        List<Chunk> chunks = ChunkedTransfer.cut(TransferKind.SETUP, Chunk.OF_MATCH, Bytes.of(bytes));
        Room room = new RoomFixture(Adder.HELD.info(), Adder.HELD.rules()).room;
        var hello = RoomFixture.hello(Adder.HELD.info(), "", List.of(""), TOKEN);
        List<Message> before = tell(room, hello, chunks.get(0), chunks.get(1));

        RoomSnapshot snapshot = room.pack(0).orElseThrow();
        Room moved = RoomFixture.newRoom(snapshot.game(), snapshot.rules(), RoomFixture.SERVER);
        moved.unpack(snapshot, 0);

        var resume = new Resume(RoomFixture.CODE, TOKEN, ((Welcome) before.get(0)).link(), before.size());
        assertThat(tell(moved, resume, chunks.get(2))).containsSubsequence(chunks);
    }

    /** Returns what the room answers on a new connection. */
    private static List<Message> tell(Room room, Message... messages) throws MalformedException {
        var sent = new ArrayList<byte[]>();
        ControlConnection connection = room.connect(RoomFixture.lineTo(sent::add), AuthResult.ANYONE);
        for (Message message : messages) {
            room.receive(connection, MessageCodec.encode(message), 0);
        }
        var answers = new ArrayList<Message>();
        for (byte[] answer : sent) {
            answers.add(MessageCodec.decode(answer));
        }
        return answers;
    }
}
