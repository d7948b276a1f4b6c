package dev.evenstep.replication;

import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Setup;
import dev.evenstep.Viewable;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.state.GameBoundary;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A member's copy of the game, and the versions of parts that wait to be loaded into it. Predicted parts are loaded as
 * they come. The others are shown a little in the past, between two versions.
 */
public final class PartInterpolator<G extends Game> {
    private static final int MAX_WAITING_BYTES = 128 << 20;
    // What a waiting version costs beside its bytes.
    private static final int OVERHEAD = 48;

    /** A version that waits to be shown. */
    private static final class Version {
        final int tick;
        final byte[] bytes;

        @Nullable
        Version later;

        Version(int tick, byte[] bytes) {
            this.tick = tick;
            this.bytes = bytes;
        }
    }

    /** One part: the version that is shown, and those to come. */
    private static final class Reel {
        byte @Nullable [] shown;
        int shownTick;

        @Nullable
        Version next;

        @Nullable
        Version last;

        /** Where the glide to the next version starts: at the shown one's tick, or later if the next came late. */
        double since;

        boolean stale;

        /** Whether it had a smooth field when it was last loaded. */
        boolean glides = true;
    }

    private final G game;
    private final Viewable viewable;
    private final PartCodec codec = new PartCodec();
    private final Priorities priorities = new Priorities();
    private final Reel[] reels;
    private final int longestGlide;
    private final BitSet predicted = new BitSet();

    /** The parts that have something to load. */
    private final BitSet busy = new BitSet();

    private double position = Double.NEGATIVE_INFINITY;
    private long waitingBytes;

    public PartInterpolator(GameType<G> type, Setup setup) {
        game = GameBoundary.get(() -> type.create(setup));
        viewable = WholeStateViewable.of(game, type.info());
        reels = new Reel[WholeStateViewable.countParts(viewable)];
        Arrays.setAll(reels, part -> new Reel());
        longestGlide = type.info().tickRate() / 6;
    }

    public G game() {
        return game;
    }

    Viewable viewable() {
        return viewable;
    }

    public int parts() {
        return reels.length;
    }

    /** The tick at which the parts that are not predicted are shown. */
    public double position() {
        return position;
    }

    public void add(int tick, int part, byte[] bytes) throws MalformedException {
        Reel recorder = reels[part];
        var version = new Version(tick, bytes);
        if (recorder.last == null) {
            recorder.since = Math.max(recorder.since, position);
            recorder.next = version;
        } else {
            recorder.last.later = version;
        }
        recorder.last = version;
        busy.set(part);
        waitingBytes += bytes.length + OVERHEAD;
        if (waitingBytes > MAX_WAITING_BYTES) {
            throw new MalformedException("more views than can wait to be shown");
        }
    }

    /** Puts the predicted parts of {@code seats} back as the newest view has them. */
    public void rebase(List<Integer> seats) {
        for (int part = predicted.nextSetBit(0); part >= 0; part = predicted.nextSetBit(part + 1)) {
            reels[part].stale = true;
        }
        busy.or(predicted);
        predicted.clear();
        for (int i = 0; i < seats.size(); i++) {
            int seat = seats.get(i);
            for (int part = 0; part < reels.length; part++) {
                if (priorities.of(viewable, part, seat) == Viewable.PREDICTED) {
                    predicted.set(part);
                    show(part, Double.POSITIVE_INFINITY);
                }
            }
        }
    }

    /** Moves the parts that are not predicted on to {@code tick}. They never go back. */
    public void show(double tick) {
        position = Math.max(position, tick);
        for (int part = busy.nextSetBit(0); part >= 0; part = busy.nextSetBit(part + 1)) {
            if (!predicted.get(part)) {
                show(part, position);
            }
        }
    }

    private void show(int part, double tick) {
        Reel recorder = reels[part];
        Version next = recorder.next;
        for (; next != null && next.tick <= tick; next = next.later) {
            recorder.shown = next.bytes;
            recorder.shownTick = next.tick;
            recorder.since = next.tick;
            recorder.stale = true;
            waitingBytes -= next.bytes.length + OVERHEAD;
        }
        recorder.next = next;
        recorder.last = next == null ? null : recorder.last;
        byte[] shown = recorder.shown;
        if (shown != null && next != null && tick > recorder.since && recorder.glides) {
            recorder.glides = codec.load(
                    viewable,
                    part,
                    shown,
                    next.bytes,
                    Math.min(longestGlide, next.tick - recorder.shownTick),
                    (tick - recorder.since) / (next.tick - recorder.since));
        } else if (shown != null && recorder.stale) {
            recorder.glides = codec.load(viewable, part, shown);
        }
        recorder.stale = false;
        busy.set(part, next != null);
    }
}
