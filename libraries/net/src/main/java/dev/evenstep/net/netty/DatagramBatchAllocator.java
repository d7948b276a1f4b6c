package dev.evenstep.net.netty;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.channel.DefaultMaxMessagesRecvByteBufAllocator;
import io.netty.util.UncheckedBooleanSupplier;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Has a socket read batch after batch of datagrams for as long as they come full. With only one for each turn of its loop,
 * a busy server would run the timers of stalled matches in place of reading the input that they wait for, and never recover.
 * A socket that takes one datagram at a time is read once in each turn, which saves the call that would find it empty.
 *
 * <p>The sockets of a loop share one of these, and so one buffer. Their handlers must copy what they keep.
 */
public final class DatagramBatchAllocator extends DefaultMaxMessagesRecvByteBufAllocator {
    public static final int SLOT_BYTES = 2048;

    private static final int BATCH_BYTES = 16 * SLOT_BYTES;
    private static final int DATAGRAMS_IN_A_TURN = 4096;

    /** Null until a socket first reads. */
    private @Nullable ByteBuf batch;

    public DatagramBatchAllocator() {
        super(DATAGRAMS_IN_A_TURN);
    }

    @Override
    public ExtendedHandle newHandle() {
        return new MaxMessageHandle() {
            @Override
            public ByteBuf allocate(ByteBufAllocator unused) {
                if (batch == null) {
                    batch = Unpooled.unreleasableBuffer(Unpooled.wrappedBuffer(ByteBuffer.allocateDirect(BATCH_BYTES)));
                }
                return batch.clear();
            }

            @Override
            public int guess() {
                return BATCH_BYTES;
            }

            @Override
            public boolean continueReading(UncheckedBooleanSupplier mayHaveMore) {
                return lastBytesRead() >= BATCH_BYTES && super.continueReading(mayHaveMore);
            }
        };
    }
}
