package dev.evenstep.replay;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.zip.CRC32;

/**
 * The framing of a replay. Each block is written in one call, so a killed process leaves only whole ones.
 *
 * <pre>
 * file  = "EVENSTEP" | version: 2 | block*
 * block = type: 1 | length: 4 | content | CRC-32 of all three: 4
 * </pre>
 */
final class ReplayFraming {
    static final byte[] MAGIC = "EVENSTEP".getBytes(US_ASCII);
    /** docs/replays.md says how version 1 differs. */
    static final int VERSION = 2;

    static final int HEADER = 1;
    static final int ROWS = 2;
    static final int HASH = 3;
    static final int END = 4;
    static final int SNAPSHOT = 5;
    static final int END_WITHOUT_HASH = 6;
    static final int VIEWS = 7;

    private static final int FRAME_BYTES = 5;
    private static final int MAX_BYTES = Limits.STATE_BYTES + Limits.SETUP_BYTES;

    /** One block as it was read. */
    record Block(int type, Bytes content) {}

    private ReplayFraming() {}

    static void write(ByteWriter file, int type, ByteWriter content, CRC32 crc) {
        int start = file.size();
        file.u8(type).i32(content.size()).raw(content.array(), content.size());
        crc.reset();
        crc.update(file.array(), start, file.size() - start);
        file.i32((int) crc.getValue());
    }

    /** Returns the format version. */
    static int readStart(InputStream in) throws IOException {
        byte[] start = readUpTo(in, MAGIC.length + 2);
        if (start.length < MAGIC.length + 2 || !Arrays.equals(Arrays.copyOf(start, MAGIC.length), MAGIC)) {
            throw new BadReplayException("is not an Evenstep replay");
        }
        int version = ByteBuffer.wrap(start).getChar(MAGIC.length);
        if (version < 1 || version > VERSION) {
            throw new BadReplayException("has format version " + version + ", and this build reads up to version "
                    + VERSION + ". Update Evenstep");
        }
        return version;
    }

    /** The next block, or empty at the end of the file. Memory grows only with the bytes that are really there. */
    static Optional<Block> read(InputStream in) throws IOException, MalformedException {
        byte[] frame = readUpTo(in, FRAME_BYTES);
        if (frame.length == 0) {
            return Optional.empty();
        }
        int length = frame.length < FRAME_BYTES ? 0 : ByteBuffer.wrap(frame).getInt(1);
        if (length < 0 || length > MAX_BYTES) {
            throw new MalformedException("a block has an impossible length");
        }
        byte[] content = readUpTo(in, length);
        byte[] sum = readUpTo(in, Integer.BYTES);
        if (sum.length < Integer.BYTES) {
            throw new MalformedException("it stops in the middle of a block");
        }
        var crc = new CRC32();
        crc.update(frame, 0, frame.length);
        crc.update(content, 0, content.length);
        if ((int) crc.getValue() != ByteBuffer.wrap(sum).getInt()) {
            throw new MalformedException("a checksum is wrong");
        }
        return Optional.of(new Block(frame[0], Bytes.of(content)));
    }

    /** Android has no {@code readNBytes}. */
    private static byte[] readUpTo(InputStream in, int length) throws IOException {
        var all = new ByteWriter();
        var part = new byte[Math.min(length, 8192)];
        for (int got;
                all.size() < length && (got = in.read(part, 0, Math.min(part.length, length - all.size()))) > 0; ) {
            all.raw(part, got);
        }
        return all.toArray();
    }
}
