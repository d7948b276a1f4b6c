package dev.evenstep.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.Bytes;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeflateCodecTest {
    private static final int LIMIT = ChunkedTransfer.BYTES;
    private static final Codec<Bytes> CODEC = DeflateCodec.upTo(LIMIT);

    @ParameterizedTest
    @ValueSource(ints = {0, 1, LIMIT})
    void randomBytesComeBackWhole(int length) throws MalformedException {
        var bytes = new byte[length];
        new Random(1).nextBytes(bytes);
        assertThat(CODEC.decode(CODEC.encode(Bytes.of(bytes)))).isEqualTo(Bytes.of(bytes));
    }

    @ParameterizedTest
    @ValueSource(ints = {LIMIT + 1, 1 << 20})
    void aStreamThatInflatesBeyondTheLimitIsRefused(int length) {
        Bytes encoded = CODEC.encode(Bytes.of(new byte[length]));
        assertThatThrownBy(() -> CODEC.decode(encoded)).isInstanceOf(MalformedException.class);
    }

    @Test
    void aStreamThatIsCutShortOrChangedIsRefused() throws MalformedException {
        Bytes stream = Codec.BYTES.decode(CODEC.encode(Bytes.of(new byte[LIMIT])));
        byte[] changed = stream.toArray();
        changed[changed.length - 1]++;
        for (Bytes bad : List.of(stream.slice(0, stream.size() - 1), Bytes.of(changed), Bytes.EMPTY)) {
            assertThatThrownBy(() -> CODEC.decode(Codec.BYTES.encode(bad))).isInstanceOf(MalformedException.class);
        }
    }
}
