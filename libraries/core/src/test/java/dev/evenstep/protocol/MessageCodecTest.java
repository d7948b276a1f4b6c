package dev.evenstep.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Adder;
import dev.evenstep.Bytes;
import dev.evenstep.RoomFixture;
import dev.evenstep.Samples;
import dev.evenstep.protocol.Message.Hello;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class MessageCodecTest {
    @Test
    void everyKindOfMessageSurvivesTheWire() throws MalformedException {
        assertThat(Samples.MESSAGES)
                .extracting(message -> (Object) message.getClass())
                .containsOnly(kindsOf(Message.class).toArray());
        for (Message message : Samples.MESSAGES) {
            assertThat(MessageCodec.decode(MessageCodec.encode(message))).isEqualTo(message);
        }
    }

    @Property(seed = "1", tries = 300)
    void everyKindOfMessageSurvivesTheWireWhateverItHolds(@ForAll long seed) throws MalformedException {
        List<Message> messages = new RandomMessages(seed).oneOfEachKind();

        assertThat(messages)
                .extracting(message -> (Object) message.getClass())
                .containsOnly(kindsOf(Message.class).toArray());
        for (Message message : messages) {
            assertThat(MessageCodec.decode(MessageCodec.encode(message))).isEqualTo(message);
        }
    }

    @Test
    void aNameIsCleanedByWhoeverReceivesIt() throws MalformedException {
        var hello = new Hello(
                RoomFixture.CODE,
                Adder.HELD.info(),
                "\u001b[31mEve\r\n",
                List.of(""),
                OptionalInt.empty(),
                Bytes.of(new byte[16]),
                Credentials.NONE,
                false);

        assertThat(((Hello) MessageCodec.decode(MessageCodec.encode(hello))).name())
                .isEqualTo("[31mEve");
    }

    @Property(seed = "1")
    void numbersSurvive(@ForAll long any, @ForAll int base, @ForAll int value) throws MalformedException {
        var in = new ByteReader(new ByteWriter()
                .i64(any)
                .varint(any >>> 1)
                .near(base >>> 1, value >>> 1)
                .toArray());

        assertThat(in.i64()).isEqualTo(any);
        assertThat(in.varlong(Long.MAX_VALUE)).isEqualTo(any >>> 1);
        assertThat(in.near(base >>> 1, Integer.MAX_VALUE)).isEqualTo(value >>> 1);
        assertThat(in.remaining()).isZero();
    }

    private static Stream<Class<?>> kindsOf(Class<?> type) {
        return type.isSealed()
                ? Stream.of(type.getPermittedSubclasses()).flatMap(MessageCodecTest::kindsOf)
                : Stream.of(type);
    }
}
