package dev.evenstep.match;

import dev.evenstep.Effect;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * Turns the effects of ticks that are predicted many times into one cue each, and then a retraction or a confirmation. A rollback,
 * or a reconciliation with a new view, first undoes the cues of its ticks. Those that the game then emits again stand, and the rest
 * are retracted.
 */
public final class EffectMatcher {
    private final EventSink events;

    /** Whether two effects of different ticks differ. With views they do not, since late input moves an effect to another tick. */
    private final boolean comparesTicks;

    private final Deque<Effect> cued = new ArrayDeque<>();
    private final Deque<Effect> undone = new ArrayDeque<>();

    public EffectMatcher(EventSink events, boolean comparesTicks) {
        this.events = events;
        this.comparesTicks = comparesTicks;
    }

    /** The game has emitted this. If it is {@code muted} it gets no cue, so it must be certain. */
    public void onPredicted(Effect effect, boolean muted) {
        Effect earlier = take(undone, effect);
        cued.add(earlier == null ? effect : earlier);
        if (earlier == null && !muted) {
            events.post(listener -> listener.cue(effect));
        }
    }

    public void undoFrom(int tick) {
        while (!cued.isEmpty() && cued.getLast().tick() >= tick) {
            undone.addFirst(cued.removeLast());
        }
    }

    public void retractUndone() {
        while (!undone.isEmpty()) {
            Effect effect = undone.remove();
            events.post(listener -> listener.retracted(effect));
        }
    }

    /** No prediction will come true any more. */
    public void retractAll() {
        undoFrom(0);
        retractUndone();
    }

    /** The rows up to {@code tick} are confirmed, and so is what they were predicted to emit. */
    public void confirmThrough(int tick) {
        while (!cued.isEmpty() && cued.getFirst().tick() <= tick) {
            onConfirmed(cued.getFirst(), true);
        }
    }

    /** This is certain. Unless it was predicted, or is {@code muted}, it is cued first. */
    public void onConfirmed(Effect effect, boolean muted) {
        if (take(cued, effect) == null && !muted) {
            events.post(listener -> listener.cue(effect));
        }
        events.post(listener -> listener.confirmed(effect));
    }

    private @Nullable Effect take(Deque<Effect> from, Effect like) {
        for (Iterator<Effect> all = from.iterator(); all.hasNext(); ) {
            Effect effect = all.next();
            boolean same =
                    effect.kind() == like.kind() && effect.seat() == like.seat() && effect.value() == like.value();
            if (same && (!comparesTicks || effect.tick() == like.tick())) {
                all.remove();
                return effect;
            }
        }
        return null;
    }
}
