package dev.evenstep.protocol;

import dev.evenstep.Bytes;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.TransferKind;

/** A control message that waits to be sent or acknowledged. */
public sealed interface OutgoingMessage {
    /** About how many bytes {@link #encode} gives. */
    int size();

    byte[] encode();

    /** A message that is encoded already. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and many streams may share the array.
    record Encoded(byte[] bytes) implements OutgoingMessage {
        @Override
        public int size() {
            return bytes.length;
        }

        @Override
        public byte[] encode() {
            return bytes;
        }
    }

    /** One chunk of {@code whole}. It is cut only as it leaves, so any number of streams hold one copy between them. */
    record SharedChunk(TransferKind transferKind, int key, Bytes whole, int offset) implements OutgoingMessage {
        private static final int HEADER_BYTES = 16;

        public boolean isLast() {
            return end() == whole.size();
        }

        Chunk cut() {
            return new Chunk(transferKind, key, whole.size(), offset, whole.slice(offset, end()));
        }

        private int end() {
            return Math.min(whole.size(), offset + ChunkedTransfer.BYTES);
        }

        @Override
        public int size() {
            return HEADER_BYTES + end() - offset;
        }

        @Override
        public byte[] encode() {
            return MessageCodec.encode(cut());
        }
    }
}
