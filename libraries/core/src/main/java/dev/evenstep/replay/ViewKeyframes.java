package dev.evenstep.replay;

import dev.evenstep.state.PartListener;
import dev.evenstep.state.PartNumbers;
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
    private static final int OVERHEAD = 48;

    /** A part as it has been since {@code tick}. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and shared by all the keyframes that have it.
    public record Version(int tick, int part, byte[] bytes) {}

    /** The latest version of every part, once that many of the replay's blocks of views have been read. */
    public record Keyframe(int blocks, List<Version> versions) {
        public static final Keyframe START = new Keyframe(0, List.of());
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
            latest.put(part, new Version(tick, part, version));
        }
    }

    /** The tick of the first version, once there has been one. */
    OptionalInt firstTick() {
        return firstTick;
    }

    /** That many blocks have now been read. */
    void onBlockEnd(int blocks) {
        if (blocks % intervalBlocks == 0) {
            add(new Keyframe(blocks, List.copyOf(latest.values())));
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

    private void add(Keyframe keyframe) {
        keyframes.add(keyframe);
        for (Version version : keyframe.versions) {
            bytes += version.bytes.length + OVERHEAD;
        }
    }

    /** The last that needs no more than that many blocks. */
    public Keyframe latestWithin(int blocks) {
        return keyframes.get(Math.max(0, Math.min(blocks / intervalBlocks, keyframes.size() - 1)));
    }
}
