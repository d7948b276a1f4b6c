package dev.evenstep.room;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Adder;
import dev.evenstep.Bytes;
import dev.evenstep.Rig;
import dev.evenstep.wire.Chunks;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message;
import dev.evenstep.wire.Message.Cargo;
import dev.evenstep.wire.Message.Chunk;
import dev.evenstep.wire.Message.Hello;
import dev.evenstep.wire.Message.Resume;
import dev.evenstep.wire.Message.Welcome;
import dev.evenstep.wire.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class LuggageTest {
    private static final Bytes TOKEN = Bytes.of(new byte[Messages.KEY_BYTES]);

    private final SplittableRandom random = new SplittableRandom(2);

    @Test
    void setupBytesThatAreHalfSentDoNotHoldARoomBackAndArriveWhole() throws Malformed {
        var bytes = new byte[40_000];
        random.nextBytes(bytes);
        List<Chunk> chunks = Chunks.cut(Cargo.SETUP, Chunk.OF_MATCH, Bytes.of(bytes));
        Room room = new Rig(Adder.HELD.info(), Adder.HELD.rules()).room;
        var hello = new Hello(Rig.CODE, Adder.HELD.info(), "", List.of(""), OptionalInt.empty(), TOKEN, "");
        List<Message> before = tell(room, hello, chunks.get(0), chunks.get(1));

        Room moved = Room.unpack(room.pack(0).orElseThrow(), random, Rig.SERVER, 0);

        var resume = new Resume(Rig.CODE, TOKEN, ((Welcome) before.get(0)).link(), before.size());
        assertThat(tell(moved, resume, chunks.get(2))).containsSubsequence(chunks);
    }

    /** Returns what the room answers on a new connection. */
    private static List<Message> tell(Room room, Message... messages) throws Malformed {
        var sent = new ArrayList<byte[]>();
        Connection connection = room.connect(Rig.lineTo(sent::add), Pass.ANYONE);
        for (Message message : messages) {
            room.receive(connection, Messages.encode(message), 0);
        }
        var answers = new ArrayList<Message>();
        for (byte[] answer : sent) {
            answers.add(Messages.decode(answer));
        }
        return answers;
    }
}
