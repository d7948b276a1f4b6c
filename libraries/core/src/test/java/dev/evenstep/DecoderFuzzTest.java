package dev.evenstep;

import com.code_intelligence.jazzer.junit.DictionaryEntries;
import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MessageCodec;
import java.io.IOException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.provider.MethodSource;

/** Targets for Jazzer, which needs its native agent. docs/testing.md says how to fuzz them. */
@Tag("system")
class DecoderFuzzTest {
    static Stream<byte[]> messages() {
        return Samples.MESSAGES.stream().map(MessageCodec::encode);
    }

    static Stream<byte[]> replays() {
        return Stream.of(Samples.replay());
    }

    static Stream<byte[]> scripts() {
        byte[] up = {0, 1, 5, 2, 0, 41, 4, 1, 2};
        byte[] down = {0, 1, 0, 5, 0, 41, 4, 1, 2, 40};
        return Stream.concat(messages(), Stream.of(up, down))
                .flatMap(bytes -> IntStream.range(4, 8)
                        .mapToObj(where -> new ByteWriter()
                                .u8(0)
                                .u8(8 + where)
                                .u8(bytes.length)
                                .raw(bytes, bytes.length)
                                .toArray()));
    }

    @MethodSource("messages")
    @DictionaryEntries({"rollback", "lockstep", "wait", "fill", "held", "actions"})
    @FuzzTest(maxDuration = "1m")
    void message(byte[] bytes) {
        Hostile.message(bytes == null ? new byte[0] : bytes);
    }

    @MethodSource("replays")
    @FuzzTest(maxDuration = "1m")
    void replay(byte[] bytes) throws IOException {
        Hostile.replay(bytes == null ? new byte[0] : bytes);
    }

    @MethodSource("scripts")
    @FuzzTest(maxDuration = "1m")
    void peers(byte[] script) {
        Hostile.peers(script == null ? new byte[0] : script);
    }
}
