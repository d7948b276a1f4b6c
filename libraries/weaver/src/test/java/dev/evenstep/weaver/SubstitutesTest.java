package dev.evenstep.weaver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.weaver.substitutes.PortableMath;
import dev.evenstep.weaver.substitutes.SavedRandom;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import org.junit.jupiter.api.Test;

/** The substitutes give what the JDK gives. */
class SubstitutesTest {
    @Test
    void arithmetic() {
        var random = new Random(1);
        double[] edges = {
            0,
            -0.0,
            0.5,
            -0.5,
            1.5,
            2.5,
            0.49999999999999994,
            0x1p52 + 1,
            0x1p52 - 0.5,
            3e9,
            -3e9,
            Double.MIN_VALUE,
            Double.MAX_VALUE,
            Double.NaN,
            Double.POSITIVE_INFINITY,
            Double.NEGATIVE_INFINITY
        };
        DoubleSupplier any = () -> switch (random.nextInt(3)) {
            case 0 -> edges[random.nextInt(edges.length)];
            case 1 -> Double.longBitsToDouble(random.nextLong());
            default -> random.nextGaussian() * 100;
        };
        for (int i = 0; i < 20_000; i++) {
            double x = any.getAsDouble();
            double y = any.getAsDouble();

            assertThat(List.of(
                            PortableMath.remainder(x, y),
                            PortableMath.remainder((float) x, (float) y),
                            PortableMath.round(x),
                            PortableMath.round((float) x),
                            PortableMath.rint(x),
                            PortableMath.toRadians(x),
                            PortableMath.toDegrees(x)))
                    .isEqualTo(List.of(
                            x % y,
                            (float) x % (float) y,
                            Math.round(x),
                            Math.round((float) x),
                            Math.rint(x),
                            Math.toRadians(x),
                            Math.toDegrees(x)));
        }
        assertThat(PortableMath.divide(Integer.MIN_VALUE, -1)).isEqualTo(Integer.MIN_VALUE);
        assertThatThrownBy(() -> PortableMath.remainder(1L, 0L)).isInstanceOf(ArithmeticException.class);
    }

    @Test
    void sinesAndCosinesAreWithinOneUnitOfTheLastPlace() {
        new Random(1).doubles(50_000, -0.4, 0.4).forEach(angle -> {
            assertThat(Math.abs(PortableMath.sin(angle) - StrictMath.sin(angle)))
                    .isLessThanOrEqualTo(Math.ulp(StrictMath.sin(angle)));
            assertThat(Math.abs(PortableMath.cos(angle) - StrictMath.cos(angle)))
                    .isLessThanOrEqualTo(Math.ulp(StrictMath.cos(angle)));
        });
        assertThat(List.of(PortableMath.sin(-0.0), PortableMath.sin(Double.NaN), PortableMath.cos(0)))
                .containsExactly(-0.0, Double.NaN, 1.0);
    }

    @Test
    void randomNumbers() {
        var expected = new Random(42);
        var saved = new SavedRandom(42);
        for (int i = 1; i < 1000; i++) {
            assertThat(List.of(saved.nextInt(i), saved.nextLong(), saved.nextDouble(), (float) saved.nextGaussian()))
                    .isEqualTo(List.of(expected.nextInt(i), expected.nextLong(), expected.nextDouble(), (float)
                            expected.nextGaussian()));
        }
    }
}
