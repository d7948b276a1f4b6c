package dev.evenstep.weaver.substitutes;

import dev.evenstep.graph.StepContext;
import java.util.Random;

/** What {@code Math.random()} and libGDX's {@code MathUtils.random} draw from: in a step the tick's own numbers, and elsewhere the usual ones. */
public final class UnseededRandom extends SavedRandom {
    private static final Random IN_GAME = new UnseededRandom();

    private UnseededRandom() {
        super(0);
    }

    public static Random orElse(Random usual) {
        return StepContext.isInGame() ? IN_GAME : usual;
    }

    /** For {@code new Random()}. */
    static long seed() {
        return StepContext.isInGame() ? StepContext.nextLong() : new Random().nextLong();
    }

    static double random() {
        return StepContext.isInGame() ? IN_GAME.nextDouble() : Math.random();
    }

    @Override
    protected int next(int bits) {
        return (int) (seed() >>> (Long.SIZE - bits));
    }

    /** The superclass's would keep a second number for whichever game asks next. */
    @Override
    public synchronized double nextGaussian() {
        return new SavedRandom().nextGaussian();
    }
}
