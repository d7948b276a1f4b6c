package dev.evenstep.view;

import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Setup;
import dev.evenstep.Viewable;
import dev.evenstep.wire.Malformed;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A member's copy of the game, and the versions of parts that wait to be loaded into it. Predicted parts are loaded as
 * they come. The others are shown a little in the past, between two versions.
 */
public final class Display<G extends Game> {
    private static final int MOST_WAITING_BYTES = 128 << 20;
    // What a waiting version costs beside its bytes.
    private static final int OVERHEAD = 48;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Version(int tick, byte[] bytes) {}

    /** One part: the version that is shown, and those to come. */
    private static final class Reel {
        final ArrayDeque<Version> waiting = new ArrayDeque<>(2);

        @Nullable
        Version shown;

        /** Where the glide to the next version starts: at the shown one's tick, or later if the next came late. */
        double since;

        boolean stale;

        /** Whether it had a smooth field when it was last loaded. */
        boolean glides = true;
    }

    private final G game;
    private final Viewable viewable;
    private final PartCodec codec = new PartCodec();
    private final Reel[] reels;
    private final int longestGlide;
    private final BitSet predicted = new BitSet();

    /** The parts that have something to load. */
    private final BitSet busy = new BitSet();

    private double position = Double.NEGATIVE_INFINITY;
    private long waitingBytes;

    public Display(GameType<G> type, Setup setup) {
        game = type.create(setup);
        viewable = Whole.of(game, type.info());
        reels = new Reel[viewable.parts()];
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

    public void add(int tick, int part, byte[] bytes) throws Malformed {
        Reel reel = reels[part];
        if (reel.waiting.isEmpty()) {
            reel.since = Math.max(reel.since, position);
        }
        busy.set(part);
        reel.waiting.add(new Version(tick, bytes));
        waitingBytes += bytes.length + OVERHEAD;
        if (waitingBytes > MOST_WAITING_BYTES) {
            throw new Malformed("more views than can wait to be shown");
        }
    }

    /** Puts the predicted parts of {@code seats} back as the newest view has them. */
    public void rebase(List<Integer> seats) {
        for (int part = 0; part < reels.length; part++) {
            if (predicted.get(part)) {
                reels[part].stale = true;
                busy.set(part);
                predicted.clear(part);
            }
            for (int i = 0; i < seats.size(); i++) {
                if (viewable.priority(part, seats.get(i)) == Viewable.PREDICTED) {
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
        Reel reel = reels[part];
        while (!reel.waiting.isEmpty() && reel.waiting.element().tick() <= tick) {
            reel.shown = reel.waiting.remove();
            reel.since = reel.shown.tick();
            reel.stale = true;
            waitingBytes -= reel.shown.bytes().length + OVERHEAD;
        }
        Version shown = reel.shown;
        Version next = reel.waiting.peek();
        if (shown != null && next != null && tick > reel.since && reel.glides) {
            reel.glides = codec.load(
                    viewable,
                    part,
                    shown.bytes(),
                    next.bytes(),
                    Math.min(longestGlide, next.tick() - shown.tick()),
                    (tick - reel.since) / (next.tick() - reel.since));
        } else if (shown != null && reel.stale) {
            reel.glides = codec.load(viewable, part, shown.bytes());
        }
        reel.stale = false;
        busy.set(part, next != null);
    }
}
