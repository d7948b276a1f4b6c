package dev.evenstep.presentation.sound;

import java.util.EnumMap;
import java.util.Map;

/** Keeps a sound from starting again at once, so that ten bombs in a chain are not ten times as loud. */
final class SoundThrottle {
    private static final long GAP_NANOS = 50_000_000;

    private record Start(long nanos, float gain) {}

    private final Map<Sound, Start> latest = new EnumMap<>(Sound.class);

    /** A louder one always gets through, so that a rival's sound cannot take the place of one's own. */
    boolean admits(Sound sound, float gain, long nowNanos) {
        Start last = latest.get(sound);
        if (last != null && nowNanos - last.nanos() < GAP_NANOS && gain <= last.gain()) {
            return false;
        }
        latest.put(sound, new Start(nowNanos, gain));
        return true;
    }
}
