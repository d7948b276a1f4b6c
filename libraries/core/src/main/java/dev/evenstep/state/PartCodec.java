package dev.evenstep.state;

import static java.util.Objects.requireNonNull;

import dev.evenstep.State;
import dev.evenstep.View;
import dev.evenstep.Viewable;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Saves one part of a game, or loads it, perhaps part of the way to its next version. */
public final class PartCodec extends StateCodec implements View {
    private ByteBuffer saved = ByteBuffer.allocate(0);
    private @Nullable ByteBuffer next;
    private int ticksApart;
    private double share;
    private boolean smooth;

    // The part that is being visited. A lambda that captured these would be allocated for each visit.
    private @Nullable Viewable game;
    private int part;
    private final State visited = fields -> requireNonNull(game).part(part, this);

    private State partOf(Viewable game, int part) {
        this.game = game;
        this.part = part;
        return visited;
    }

    /** Gives {@code earlier} itself if the part is still the same, so that versions can be compared by identity. */
    public byte[] save(Viewable game, int part, byte @Nullable [] earlier) {
        saved = save(partOf(game, part), saved);
        boolean same = earlier != null && Arrays.equals(earlier, 0, earlier.length, saved.array(), 0, saved.limit());
        return same ? requireNonNull(earlier) : Arrays.copyOf(saved.array(), saved.limit());
    }

    /** Returns whether the part has a smooth field. */
    public boolean load(Viewable game, int part, byte[] bytes) {
        return load(game, part, bytes, bytes, 0, 0);
    }

    /** Loads {@code from}, with its smooth fields a {@code share} of the way to those of a later version. */
    public boolean load(Viewable game, int part, byte[] from, byte[] to, int ticksApart, double share) {
        next = from != to && from.length == to.length ? ByteBuffer.wrap(to) : null;
        this.ticksApart = ticksApart;
        this.share = share;
        smooth = false;
        load(partOf(game, part), ByteBuffer.wrap(from));
        return smooth;
    }

    @Override
    public int smooth(String name, int value, int fastest) {
        smooth = true;
        int at = position();
        int from = int32(name, value);
        return isLoading() && next != null ? (int) Math.round(glide(from, next.getInt(at), fastest)) : from;
    }

    @Override
    public double smooth(String name, double value, double fastest) {
        smooth = true;
        int at = position();
        float from = float32(name, (float) value);
        return !isLoading() ? value : next != null ? glide(from, next.getFloat(at), fastest) : from;
    }

    private double glide(double from, double to, double fastest) {
        return Math.abs(to - from) <= fastest * ticksApart ? from + (to - from) * share : from;
    }
}
