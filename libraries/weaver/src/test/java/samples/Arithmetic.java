package samples;

import dev.evenstep.Dice;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Mode;
import dev.evenstep.Tick;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.stream.StreamSupport;

/** Tries what platforms are likely to disagree on, with ordinary numbers and awkward ones. Each field has the latest results of one kind. */
public final class Arithmetic implements Game {
    public static final GameType<Arithmetic> TYPE =
            SampleBot.type("arithmetic", setup -> new Arithmetic(setup.seed()), Mode.ROLLBACK);

    private static final double[] AWKWARD = {
        0.0,
        -0.0,
        0.5,
        -0.5,
        1,
        -1,
        2,
        -2.5,
        1e-310,
        -1e-42,
        3e9,
        -3e9,
        1e19,
        -1e300,
        Double.MAX_VALUE,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY,
        Double.NaN
    };

    private final Random random;
    private final PriorityQueue<Integer> queue = new PriorityQueue<>(Comparator.comparingInt(number -> number % 4));
    private final List<Integer> list = new ArrayList<>(List.of(1, 2, 3, 4, 5, 6, 7));
    private final byte[] bytes = new byte[6];
    double[] doubles = {};
    float[] floats = {};
    double[] functions = {};
    long[] conversions = {};
    long[] integers = {};
    boolean[] comparisons = {};
    double[] drawn = {};
    int polled;

    Arithmetic(long seed) {
        random = new Random(seed);
    }

    private static double pick(Dice dice) {
        return dice.nextInt(2) == 0
                ? AWKWARD[dice.nextInt(AWKWARD.length)]
                : Math.scalb(dice.nextDouble() - 0.5, dice.nextInt(16) - 4);
    }

    @Override
    public void step(Tick tick) {
        double a = pick(tick.random());
        double b = pick(tick.random());
        float x = (float) a;
        float y = (float) b;
        doubles = new double[] {
            -a,
            a - b,
            a * b + a,
            a / b,
            a % b,
            Math.abs(a),
            Math.min(a, b),
            Math.max(a, b),
            Math.signum(a),
            Math.floor(a),
            Math.ceil(a),
            Math.rint(a),
            Math.sqrt(a),
            Math.copySign(a, Double.isNaN(b) ? 1 : b),
            Math.ulp(a),
            Math.nextUp(a),
            Math.nextDown(a),
            a + 0.0,
            a * 0.0,
            0.0 - a,
            a * 1.0
        };
        floats = new float[] {
            -x,
            x - y,
            x * y + x,
            x / y,
            x % y,
            Math.abs(x),
            Math.min(x, y),
            Math.max(x, y),
            Math.signum(x),
            Math.copySign(x, Float.isNaN(y) ? 1 : y),
            Math.ulp(x),
            Math.nextUp(x),
            Math.nextDown(x)
        };
        functions = new double[] {
            Math.sin(a),
            Math.cos(a),
            Math.tan(a),
            Math.asin(a),
            Math.acos(a),
            Math.atan(a),
            Math.atan2(a, b),
            Math.exp(a),
            Math.log(a),
            Math.log10(a),
            Math.pow(a, b),
            Math.hypot(a, b),
            Math.cbrt(a),
            Math.tanh(a),
            Math.sinh(a),
            Math.expm1(a),
            Math.log1p(a),
            Math.toDegrees(a),
            Math.toRadians(a)
        };
        conversions = new long[] {
            (int) a,
            (long) a,
            (int) x,
            (long) x,
            (short) a,
            (char) x,
            Math.round(a),
            Math.round(x),
            Double.compare(a, b),
            Float.compare(x, y),
            Double.hashCode(a),
            Float.hashCode(x)
        };
        comparisons = new boolean[] {
            a < b,
            a <= b,
            a > b,
            a >= b,
            a == b,
            a != b,
            !(x < y),
            !(x >= y),
            Double.valueOf(a).equals(b),
            Float.valueOf(x).equals(y)
        };
        integers(((long) a) * tick.random().nextLong(), (int) b | 1);
        draw(1 + tick.random().nextInt(1 << tick.random().nextInt(31)));
    }

    private void integers(long wide, int odd) {
        int narrow = (int) wide;
        integers = new long[] {
            narrow / odd,
            narrow % odd,
            wide / odd,
            wide % odd,
            Math.floorDiv(narrow, odd),
            Math.floorMod(narrow, odd),
            Math.floorMod(wide, (long) odd),
            narrow << odd,
            wide >>> odd,
            Integer.rotateLeft(narrow, odd),
            Long.numberOfLeadingZeros(wide),
            Long.bitCount(wide),
            Long.hashCode(wide),
            (long) (float) wide,
            String.valueOf(wide).hashCode()
        };
    }

    private void draw(int bound) {
        drawn = new double[] {
            random.nextInt(bound),
            random.nextInt(-bound, bound),
            random.nextLong(bound),
            random.nextLong(Long.MIN_VALUE, bound),
            random.nextLong(),
            random.nextBoolean() ? 1 : 0,
            random.nextFloat(),
            random.nextFloat(bound),
            random.nextDouble(),
            random.nextDouble(-1, bound),
            random.nextGaussian(),
            random.nextGaussian(1, 2),
            random.ints(3, 0, bound).sum()
        };
        random.nextBytes(bytes);
        Collections.shuffle(list, random);
        queue.add(bound);
        polled = queue.size() > 12 ? queue.remove() : 0;
        if (StreamSupport.stream(queue.spliterator(), false).count() != queue.size()) {
            throw new IllegalStateException("The queue's spliterator has missed some.");
        }
    }
}
