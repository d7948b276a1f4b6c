package dev.evenstep.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class WordDeltaCodecTest {
    @Property(seed = "1", tries = 300)
    void itGivesBackAnyWordsInTheBitsThatItCounts(@ForAll int[] before, @ForAll int[] after) throws MalformedException {
        byte[] baseline = bytesOf(before);
        byte[] version = bytesOf(after);
        var out = new ByteWriter();
        WordDeltaCodec.write(out, baseline, version);

        assertThat(ByteReader.<byte[]>whole(
                        out.toArray(), in -> WordDeltaCodec.apply(in, Arrays.copyOf(baseline, version.length))))
                .isEqualTo(version);
        int bits = IntStream.range(0, after.length)
                .map(word -> WordDeltaCodec.bits(baseline, version, word))
                .sum();
        assertThat(out.size()).isEqualTo((bits + 7) / 8);
    }

    private static byte[] bytesOf(int[] words) {
        ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * words.length);
        bytes.asIntBuffer().put(words);
        return bytes.array();
    }
}
