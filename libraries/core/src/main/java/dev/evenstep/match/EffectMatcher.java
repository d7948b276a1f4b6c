package dev.evenstep.match;

import dev.evenstep.Effect;
import dev.evenstep.match.CueList.Cue;

/**
 * Turns the effects of ticks that are predicted many times into one cue each, and then a retraction or a confirmation. A rollback,
 * or a reconciliation with a new view, first undoes the cues of its ticks. Those that the game then emits again stand, and the rest
 * are retracted.
 */
public final class EffectMatcher {
    private static final int ANY_TICK = -1;
    private final EventSink events;

    /** Whether two effects without a payload differ if their ticks do. With views they do not, since late input moves an effect. */
    private final boolean comparesTicks;

    private final CueList cued = new CueList();
    private final CueList undone = new CueList();

    public EffectMatcher(EventSink events, boolean comparesTicks) {
        this.events = events;
        this.comparesTicks = comparesTicks;
    }

    /** The game has emitted this. If it is {@code muted} it gets no cue, so it must be certain. */
    public void onPredicted(Effect effect, boolean muted) {
        CueList.Key key = keyOf(effect);
        Cue earlier = undone.take(key);
        cued.addLast(new Cue(key, earlier == null ? effect : earlier.cued(), effect));
        if (earlier == null && !muted) {
            events.post(listener -> listener.cue(effect));
        }
    }

    public void undoFrom(int tick) {
        for (Cue cue = cued.takeLastFrom(tick); cue != null; cue = cued.takeLastFrom(tick)) {
            undone.addFirst(cue);
        }
    }

    public void retractUndone() {
        for (Cue cue; (cue = undone.takeFirstThrough(Integer.MAX_VALUE)) != null; ) {
            Effect effect = cue.cued();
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
        for (Cue cue = cued.takeFirstThrough(tick); cue != null; cue = cued.takeFirstThrough(tick)) {
            Effect effect = cue.latest();
            events.post(listener -> listener.confirmed(effect));
        }
    }

    /** This is certain. Unless it was predicted, or is {@code muted}, it is cued first. */
    public void onConfirmed(Effect effect, boolean muted) {
        if (cued.take(keyOf(effect)) == null && !muted) {
            events.post(listener -> listener.cue(effect));
        }
        events.post(listener -> listener.confirmed(effect));
    }

    private CueList.Key keyOf(Effect effect) {
        int tick = comparesTicks && effect.payload().size() == 0 ? effect.tick() : ANY_TICK;
        return new CueList.Key(tick, effect.kind(), effect.seat(), effect.value());
    }
}
