package dev.evenstep.presentation.sound;

import dev.evenstep.Dice;

/**
 * One note or burst of noise, which starts softly enough not to click and dies away to nothing.
 *
 * @param fromHertz the pitch at its start or, for noise, the highest that gets through
 * @param start in seconds, as is the length
 */
record Tone(Wave wave, double fromHertz, double toHertz, double start, double length) {

    private static final double ATTACK_SECONDS = 0.004;

    enum Wave {
        SINE,
        /** The first three harmonics of a square wave. */
        REED,
        NOISE
    }

    int end() {
        return (int) (start * Sound.SAMPLE_RATE) + (int) (length * Sound.SAMPLE_RATE);
    }

    void addTo(float[] samples) {
        var random = new Dice(end());
        int count = (int) (length * Sound.SAMPLE_RATE);
        double phase = 0;
        double rough = 0;
        double smooth = 0;
        for (int i = 0; i < count; i++) {
            double done = (double) i / count;
            double step = 2 * Math.PI * fromHertz * Math.pow(toHertz / fromHertz, done) / Sound.SAMPLE_RATE;
            phase += step;
            rough += (2 * random.nextDouble() - 1 - rough) * step / (1 + step);
            smooth += (rough - smooth) * step / (1 + step);
            double value = switch (wave) {
                case SINE -> Math.sin(phase);
                case REED -> Math.sin(phase) + Math.sin(3 * phase) / 3 + Math.sin(5 * phase) / 5;
                // The filter takes more away the lower it is set, and this makes up for that.
                case NOISE -> smooth * 1.5 / Math.sqrt(step);
            };
            double envelope = Math.min(1, i / (ATTACK_SECONDS * Sound.SAMPLE_RATE)) * (1 - done) * (1 - done);
            samples[end() - count + i] += (float) (value * envelope);
        }
    }
}
