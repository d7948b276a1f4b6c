package dev.evenstep.lobby;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.time.Nanos;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MemberRateLimiterTest {
    /** The pace that docs/protocol.md gives a snapshot's donor. */
    private static final int BYTES_PER_SECOND = 640 << 10;

    @ParameterizedTest
    @ValueSource(ints = {100, 2047, 2048, 3072, ChunkedTransfer.BYTES + 40})
    void aDonorThatKeepsToItsPaceIsNeverRefusedHoweverWellItsStateCompresses(int wireBytes) {
        var limiter = new MemberRateLimiter(false);
        var chunk =
                new Chunk(TransferKind.STATE, 1, Limits.SNAPSHOT_BYTES, 0, Bytes.of(new byte[ChunkedTransfer.BYTES]));
        long interval = Nanos.SECOND * Math.max(wireBytes, ChunkedTransfer.MIN_COUNTED_BYTES) / BYTES_PER_SECOND;
        assertThat(LongStream.range(0, 3600 * Nanos.SECOND / interval)
                        .allMatch(sent ->
                                limiter.allowsMessage(chunk, wireBytes, true, MemberLimits.DEFAULT, sent * interval)))
                .isTrue();
    }
}
