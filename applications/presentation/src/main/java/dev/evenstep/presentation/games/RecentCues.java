package dev.evenstep.presentation.games;

import com.badlogic.gdx.math.MathUtils;
import dev.evenstep.Effect;
import dev.evenstep.presentation.sound.Sounds.Voice;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/**
 * The effects that were cued lately, each with its age and its sound. Every flash, shake and spark is worked out from one
 * of these in each frame, so taking a retracted cue away takes all of it away.
 *
 * @param <P> where an effect happened, which the effect itself does not say
 */
final class RecentCues<P> {
    static final float LONGEST_SECONDS = 3;
    static final int MOST = 512;

    /** One cue in this frame. Its progress goes from 0 to 1. */
    record Cue<P>(Effect effect, P place, float progress) {
        /** From 1 down to 0, quickly at first. */
        float strength() {
            return (1 - progress) * (1 - progress);
        }

        /** For text: solid until near the end. */
        float opacity() {
            return Math.min(1, 4 * (1 - progress));
        }
    }

    private record Entry<P>(Effect effect, P place, Voice voice, double since) {}

    private final Deque<Entry<P>> entries = new ArrayDeque<>();
    private double now;

    void add(Effect effect, P place, Voice voice) {
        if (entries.size() == MOST) {
            entries.removeFirst();
        }
        entries.addLast(new Entry<>(effect, place, voice, now));
    }

    void retract(Effect effect) {
        entries.stream()
                .filter(entry -> entry.effect().equals(effect))
                .findFirst()
                .ifPresent(entry -> {
                    entry.voice().stop();
                    entries.remove(entry);
                });
    }

    void advance(float seconds) {
        now += seconds;
        entries.removeIf(entry -> now - entry.since() >= LONGEST_SECONDS);
    }

    void clear() {
        entries.forEach(entry -> entry.voice().stop());
        entries.clear();
    }

    /** Those of a kind that are younger than {@code seconds}, the oldest first. */
    List<Cue<P>> of(int kind, float seconds) {
        return entries.stream()
                .filter(entry -> entry.effect().kind() == kind && now - entry.since() < seconds)
                .map(entry -> new Cue<>(entry.effect(), entry.place(), (float) (now - entry.since()) / seconds))
                .toList();
    }

    /** The seat's newest of a kind, if that is younger than {@code seconds}. */
    Optional<Cue<P>> latest(int kind, int seat, float seconds) {
        return of(kind, seconds).stream()
                .filter(cue -> cue.effect().seat() == seat)
                .reduce((older, newer) -> newer);
    }

    /** The {@link Cue#strength} of the {@link #latest}, or 0. */
    float strength(int kind, int seat, float seconds) {
        return latest(kind, seat, seconds).map(Cue::strength).orElse(0f);
    }

    /** Swings between -1 and 1 a few times after the {@link #latest}, and comes to rest. */
    float shake(int kind, int seat, float seconds) {
        return latest(kind, seat, seconds)
                .map(cue -> cue.strength() * MathUtils.sin(20 * cue.progress()))
                .orElse(0f);
    }
}
