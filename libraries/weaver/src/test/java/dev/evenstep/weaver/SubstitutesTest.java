package dev.evenstep.weaver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.weaver.substitutes.BinaryHeap;
import dev.evenstep.weaver.substitutes.OrderedCollections;
import dev.evenstep.weaver.substitutes.PortableMath;
import dev.evenstep.weaver.substitutes.SavedRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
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
    void boundedRandomNumbersAndShuffles() {
        Random jdk = new Random(7);
        Random saved = new SavedRandom(7);
        new Random(1).ints(3000, 0, 31).forEach(bits -> {
            int bound = (1 << bits) + (bits % 3 == 0 ? 0 : (1 << bits) / 3);
            Function<Random, List<Object>> draw = random -> {
                var bytes = new byte[bits];
                random.nextBytes(bytes);
                return List.of(
                        random.nextInt(bound),
                        random.nextInt(-bound, bound),
                        random.nextLong((long) bound << 32),
                        random.nextLong(Long.MIN_VALUE, bound),
                        random.nextBoolean(),
                        random.nextFloat(bound),
                        random.nextFloat(-1, bound),
                        random.nextDouble(bound),
                        random.nextDouble(-1, bound),
                        random.ints(3, 0, bound).sum(),
                        Arrays.toString(bytes));
            };
            assertThat(draw.apply(saved)).isEqualTo(draw.apply(jdk));
        });

        var expected = new ArrayList<>(List.of(1, 2, 3, 4, 5, 6, 7, 8, 9));
        var shuffled = new ArrayList<>(expected);
        Collections.shuffle(expected, jdk);
        OrderedCollections.shuffle(shuffled, saved);
        assertThat(shuffled).isEqualTo(expected);
    }

    @Test
    void aHeapBreaksTiesAsTheJdksDoes() {
        Comparator<Integer> withTies = Comparator.comparingInt(number -> number % 5);
        PriorityQueue<Integer> jdk = new PriorityQueue<>(withTies);
        PriorityQueue<Integer> heap = new BinaryHeap<>(withTies);
        new Random(1).ints(5000, 0, 200).forEach(number -> {
            Function<PriorityQueue<Integer>, Object> change = queue -> switch (number % 7) {
                case 0, 1 -> String.valueOf(queue.poll());
                case 2 -> queue.remove(number + 1);
                case 3 -> queue.removeIf(each -> each % 40 == number % 40);
                default -> queue.add(number);
            };
            assertThat(change.apply(heap)).isEqualTo(change.apply(jdk));
            assertThat(heap.stream().toList()).isEqualTo(List.copyOf(jdk)).isEqualTo(List.copyOf(heap));
        });
    }

    @Test
    void aHeapGrowsAgainAfterItIsEmptied() {
        List<Integer> numbers = new Random(1).ints(100).boxed().toList();
        PriorityQueue<Integer> heap = new BinaryHeap<>(numbers);
        heap.clear();
        assertThat(heap).isEmpty();
        heap.addAll(numbers);
        assertThat(heap.removeIf(each -> true)).isTrue();
        assertThat(heap.peek()).isNull();

        heap.addAll(numbers);
        assertThat(numbers.stream().map(each -> heap.poll()).toList())
                .isSorted()
                .hasSameElementsAs(numbers);
        assertThat(heap.poll()).isNull();
    }

    @Test
    void aHeapsStreamSeesWhatChangedBeforeItRunsAsTheJdksDoes() {
        for (PriorityQueue<Integer> queue : List.of(new PriorityQueue<Integer>(), new BinaryHeap<Integer>())) {
            queue.add(2);
            var stream = queue.stream();
            queue.add(1);
            assertThat(stream.toList()).containsExactly(1, 2);
        }
    }

    @Test
    void aHeapsForEachGoesThroughTheElementsThatItBeganWith() {
        PriorityQueue<Integer> heap = new BinaryHeap<>(List.of(1, 2, 3));
        var seen = new ArrayList<Integer>();
        heap.forEach(each -> {
            seen.add(each);
            heap.clear();
        });
        assertThat(seen).containsExactly(1, 2, 3);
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
