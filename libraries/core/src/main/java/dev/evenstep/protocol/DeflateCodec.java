package dev.evenstep.protocol;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;
import java.util.Arrays;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;

/** Codes bytes as a zlib stream. */
final class DeflateCodec {
    private DeflateCodec() {}

    /** It reads no stream that would inflate to more than {@code maxBytes}. */
    static Codec<Bytes> upTo(int maxBytes) {
        return new Codec<>(
                (out, bytes) -> out.bytes(deflate(bytes)), in -> inflate(in.bytes(Limits.MESSAGE_BYTES), maxBytes));
    }

    private static Bytes deflate(Bytes bytes) {
        var deflater = new Deflater(Deflater.BEST_SPEED);
        deflater.setInput(bytes.toArray());
        deflater.finish();
        var out = new ByteWriter();
        for (var part = new byte[4096]; !deflater.finished(); ) {
            out.raw(part, deflater.deflate(part));
        }
        deflater.end();
        return out.toBytes();
    }

    private static Bytes inflate(Bytes stream, int maxBytes) throws MalformedException {
        var inflater = new Inflater();
        try {
            inflater.setInput(stream.toArray());
            var bytes = new byte[maxBytes + 1];
            int length = inflater.inflate(bytes);
            if (length > maxBytes || !inflater.finished()) {
                throw new MalformedException("compressed bytes that are cut short, or too many");
            }
            return Bytes.of(Arrays.copyOf(bytes, length));
        } catch (DataFormatException e) {
            throw new MalformedException("compressed bytes that are damaged");
        } finally {
            inflater.end();
        }
    }
}
