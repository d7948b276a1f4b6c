package dev.evenstep.replay;

import dev.evenstep.Bytes;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.state.PartListener;
import dev.evenstep.state.PartNumbers;
import dev.evenstep.state.PartSource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * Points from which a replay of views can be played without reading what comes before. They are taken as the replay is read, every few
 * seconds, and further apart once they would take too much memory.
 */
public final class ViewKeyframes implements PartListener {
    private static final int FIRST_INTERVAL_BLOCKS = 4;
    private static final long MAX_BYTES = 64 << 20;
    /** What a version takes beside its bytes. */
    private static final int OVERHEAD = 8;

    /** A part as it has been since {@code tick}. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Version(int tick, byte[] bytes) {}

    /**
     * The latest version of every part, once that many of the replay's blocks of views have been read. They are packed as the {@code items} of
     * a new {@link ViewStreamCodec}, since a million small objects would make the garbage collector pause a seek.
     *
     * @param unpackedBytes bounds both its memory and the work of making it
     */
    public record Keyframe(int blocks, Bytes items, long unpackedBytes) {
        private static final Keyframe START = new Keyframe(0, Bytes.EMPTY, 0);
    }

    private final Map<Integer, Version> latest = new LinkedHashMap<>();
    private final List<Keyframe> keyframes = new ArrayList<>(List.of(Keyframe.START));
    private int intervalBlocks = FIRST_INTERVAL_BLOCKS;
    private OptionalInt firstTick = OptionalInt.empty();
    private long bytes;

    @Override
    public void part(int tick, int part, byte[] version) {
        if (firstTick.isEmpty()) {
            firstTick = OptionalInt.of(tick);
        }
        if (PartNumbers.isRemoval(part, version)) {
            latest.remove(part);
        } else {
            latest.put(part, new Version(tick, version));
        }
    }

    /** The tick of the first version, once there has been one. */
    OptionalInt firstTick() {
        return firstTick;
    }

    /** That many blocks have now been read. */
    void onBlockEnd(int blocks) {
        if (blocks % intervalBlocks == 0) {
            add(pack(blocks));
        }
        while (bytes > MAX_BYTES) {
            intervalBlocks *= 2;
            List<Keyframe> kept = keyframes.stream()
                    .filter(each -> each.blocks % intervalBlocks == 0)
                    .toList();
            keyframes.clear();
            bytes = 0;
            kept.forEach(this::add);
        }
    }

    private Keyframe pack(int blocks) {
        var items = new ByteWriter();
        long unpackedBytes = 0;
        for (Map.Entry<Integer, Version> entry : latest.entrySet()) {
            Version version = entry.getValue();
            ViewStreamCodec.writeItem(items, version.tick, entry.getKey(), PartSource.NOTHING, version.bytes);
            unpackedBytes += version.bytes.length + OVERHEAD;
        }
        return new Keyframe(blocks, items.toBytes(), unpackedBytes);
    }

    private void add(Keyframe keyframe) {
        keyframes.add(keyframe);
        bytes += keyframe.unpackedBytes;
    }

    /** The last that needs no more than that many blocks. */
    public Keyframe latestWithin(int blocks) {
        return keyframes.get(Math.max(0, Math.min(blocks / intervalBlocks, keyframes.size() - 1)));
    }
}
