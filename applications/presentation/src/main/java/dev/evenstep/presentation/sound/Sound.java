package dev.evenstep.presentation.sound;

import dev.evenstep.presentation.sound.Tone.Wave;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Every sound, and the tones that it is made of. */
public enum Sound {
    TICK(0.2f),
    CONFIRM(0.3f),
    BACK(0.25f),
    COUNT(0.35f),
    GO(0.4f),
    THUD(0.35f),
    CLEAR(0.4f),
    FANFARE(0.5f),
    WHOOSH(0.3f),
    RUMBLE(0.5f),
    ALARM(0.3f),
    SWITCH_WARNING(0.35f),
    CHIME(0.35f),
    FALL(0.45f),
    EXPLOSION(0.6f),
    KICK(0.5f),
    POST(0.4f),
    WHISTLE(0.2f),
    CHEER(0.5f),
    WIN(0.5f),
    LOSE(0.4f);

    public static final int SAMPLE_RATE = 44_100;

    private final float peak;

    Sound(float peak) {
        this.peak = peak;
    }

    private List<Tone> tones() {
        return switch (this) {
            case TICK -> List.of(slide(Wave.SINE, 900, 800, 0.04));
            case CONFIRM -> notes(Wave.SINE, 0.06, 0.14, 7, 12);
            case BACK -> notes(Wave.SINE, 0.06, 0.12, 4, 0);
            case COUNT -> notes(Wave.REED, 0, 0.2, 0);
            case GO -> notes(Wave.REED, 0, 0.5, 12, 7);
            case THUD -> List.of(slide(Wave.SINE, 220, 70, 0.1), slide(Wave.NOISE, 1500, 400, 0.04));
            case CLEAR -> notes(Wave.SINE, 0.04, 0.25, 0, 4, 7);
            case FANFARE -> notes(Wave.REED, 0.05, 0.4, 0, 4, 7, 12, 16);
            case WHOOSH -> List.of(slide(Wave.NOISE, 500, 5000, 0.3));
            case RUMBLE -> List.of(slide(Wave.REED, 90, 50, 0.25), slide(Wave.NOISE, 500, 150, 0.25));
            case ALARM -> notes(Wave.REED, 0.09, 0.12, 6, 0);
            case SWITCH_WARNING -> notes(Wave.REED, 1, 0.3, 7, 7, 7);
            case CHIME -> notes(Wave.SINE, 0.06, 0.3, 12, 19, 24);
            case FALL -> List.of(slide(Wave.REED, 520, 70, 0.6));
            case EXPLOSION -> List.of(slide(Wave.NOISE, 2200, 90, 0.6), slide(Wave.SINE, 120, 35, 0.4));
            case KICK -> List.of(slide(Wave.SINE, 260, 80, 0.09), slide(Wave.NOISE, 2500, 700, 0.05));
            case POST -> List.of(slide(Wave.SINE, 620, 615, 0.5), slide(Wave.SINE, 1710, 1700, 0.3));
            // Two close pitches beat, as the pea in a whistle does.
            case WHISTLE -> List.of(slide(Wave.SINE, 2300, 2350, 0.6), slide(Wave.SINE, 2335, 2385, 0.6));
            case CHEER ->
                Stream.concat(Stream.of(slide(Wave.NOISE, 1400, 800, 2)), FANFARE.tones().stream())
                        .toList();
            case WIN -> notes(Wave.REED, 0.12, 0.6, -5, 0, 4, 7, 4, 12);
            case LOSE -> notes(Wave.REED, 0.2, 0.6, -5, -6, -9, -12);
        };
    }

    private static Tone slide(Wave wave, double fromHertz, double toHertz, double length) {
        return new Tone(wave, fromHertz, toHertz, 0, length);
    }

    /** A tune, in semitones from the C above middle C. */
    private static List<Tone> notes(Wave wave, double apart, double length, int... semitones) {
        return IntStream.range(0, semitones.length)
                .mapToObj(i -> {
                    double hertz = 523.25 * Math.pow(2, semitones[i] / 12.0);
                    return new Tone(wave, hertz, hertz, i * apart, length);
                })
                .toList();
    }

    /** One channel, from -1 to 1. */
    public float[] samples() {
        List<Tone> tones = tones();
        var samples = new float[tones.stream().mapToInt(Tone::end).max().orElseThrow()];
        tones.forEach(tone -> tone.addTo(samples));
        float loudest = 0;
        for (float sample : samples) {
            loudest = Math.max(loudest, Math.abs(sample));
        }
        for (int i = 0; i < samples.length; i++) {
            samples[i] *= peak / loudest;
        }
        return samples;
    }
}
