package dev.evenstep.input;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.Message.Rows;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The confirmed rows in packed blocks, for members that are further behind than the log's rings reach. Their commands stay in the log,
 * until the archive forgets their rows.
 *
 * <pre>
 * block = | the tick after its rows: 4 | length: 4 | packed rows |
 * </pre>
 */
public final class InputArchive {
    // Longer than a seat is kept, with time to spare for a snapshot.
    private static final int SECONDS = 150;
    private static final int MAX_BYTES = 32 << 20;
    private static final int MIN_BYTES = 64 << 10;
    private static final int HEAD_BYTES = 8;

    private final InputLog log;
    private final InputCodec codec;
    private final int ticksKept;
    private final ByteWriter packed = new ByteWriter();
    /** The blocks lie from {@link #first} to its position. */
    private ByteBuffer blocks = ByteBuffer.allocate(1024);

    private int first;
    private int start;
    private int end;
    private int maxBytes = MAX_BYTES;
    private int neededTick = Integer.MAX_VALUE;

    /** For a game that does not share its state it keeps the whole match, or as much of it as fits. */
    public InputArchive(GameInfo game, InputLog log) {
        this.log = log;
        codec = new InputCodec(log);
        ticksKept = game.sharesState() ? SECONDS * game.tickRate() : Integer.MAX_VALUE;
    }

    /** The first row that it still has. */
    public int start() {
        return start;
    }

    /** Takes in the rows that fill a block. */
    public void update() {
        while (log.end() - end >= InputCodec.MAX_PACKED) {
            add(end + InputCodec.MAX_PACKED);
        }
    }

    /** Takes in every confirmed row, and returns the tick after them, at which a block now starts. */
    public int flush() {
        update();
        if (log.end() > end) {
            add(log.end());
        }
        return end;
    }

    public long bytes() {
        return blocks.capacity() + log.commands().bytes();
    }

    /** Until {@link #growAgain}, it forgets old rows rather than take more memory. */
    public void stopGrowing() {
        maxBytes = Math.min(maxBytes, Math.max(MIN_BYTES, (int) Math.min(MAX_BYTES, bytes()) * 3 / 4));
    }

    /** It keeps the rows from {@code tick} on however old they get, as far as its memory allows. */
    public void keepFrom(int tick) {
        neededTick = tick;
    }

    public void growAgain() {
        maxBytes = MAX_BYTES;
    }

    /** Sends the whole blocks that have the rows from {@code tick} up to {@code limit}, and returns the first row that it has not sent. */
    public int send(ControlChannel channel, int tick, int limit) {
        int sent = tick;
        if (tick >= start && tick < end) {
            for (int block = first; block < blocks.position() && blocks.getInt(block) <= limit; block = after(block)) {
                if (blocks.getInt(block) > tick) {
                    channel.send(new Rows(copy(block + HEAD_BYTES, after(block))));
                    sent = blocks.getInt(block);
                }
            }
        }
        return sent;
    }

    private void add(int to) {
        codec.packCells(packed.truncate(0), end, to);
        reserve(HEAD_BYTES + packed.size());
        blocks.putInt(to).putInt(packed.size()).put(packed.array(), 0, packed.size());
        end = to;
        log.forgetCommandsBehind(Math.min(end, start + log.reach()));
        for (; (end - start > ticksKept && blocks.getInt(first) <= neededTick) || isTooLarge(); first = after(first)) {
            start = blocks.getInt(first);
            log.forgetCommandsBehind(Math.min(end, start + log.reach()));
        }
    }

    /** It keeps the latest rows whatever they take, since the log needs their commands too. */
    private boolean isTooLarge() {
        return blocks.position() - first + log.commands().bytes() > maxBytes
                && end - blocks.getInt(first) >= InputCodec.MAX_PACKED;
    }

    private void reserve(int bytes) {
        if (blocks.remaining() < bytes) {
            int needed = blocks.position() - first + bytes;
            blocks.flip().position(first);
            blocks = needed < blocks.capacity() * 7L / 8
                    ? blocks.compact()
                    : ByteBuffer.allocate(needed * 3 / 2).put(blocks);
            first = 0;
        }
    }

    private int after(int block) {
        return block + HEAD_BYTES + blocks.getInt(block + Integer.BYTES);
    }

    private Bytes copy(int from, int to) {
        return Bytes.of(Arrays.copyOfRange(blocks.array(), from, to));
    }

    /** The blocks that it has, oldest first. */
    public List<Bytes> blocks() {
        var all = new ArrayList<Bytes>();
        for (int block = first; block < blocks.position(); block = after(block)) {
            all.add(copy(block + HEAD_BYTES, after(block)));
        }
        return all;
    }

    /** The first row that it has not taken in. */
    public int end() {
        return end;
    }

    /** Forgets every row, for a log that starts again at {@code tick}. */
    public void restart(int tick) {
        first = blocks.position();
        start = tick;
        end = tick;
    }
}
