package dev.evenstep.games.counter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Bytes;
import dev.evenstep.Controls;
import dev.evenstep.Setup;
import dev.evenstep.games.Cell;
import dev.evenstep.games.Row;
import dev.evenstep.games.Snapshot;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CounterTest {
    private static final Setup SETUP = Setup.of(Counter.TYPE.rules(), 3);
    private static final byte[] ZERO = {0, 0};
    private static final byte[] LOW = {0, 1};
    private static final byte[] HIGH = {1, 0};

    @Test
    void theSumTellsApartInputsSeatsOrderAndPresence() {
        assertThat(List.of(
                        sum(new Row(0, ZERO, ZERO)),
                        sum(new Row(0, ZERO, null)),
                        sum(new Row(0, LOW, ZERO)),
                        sum(new Row(0, HIGH, ZERO)),
                        sum(new Row(0, ZERO, LOW)),
                        sum(new Row(0, LOW, ZERO), new Row(1, ZERO, ZERO)),
                        sum(new Row(0, ZERO, ZERO), new Row(1, LOW, ZERO))))
                .doesNotHaveDuplicates();
    }

    private static long sum(Row... rows) {
        Counter game = Counter.TYPE.create(SETUP);
        Arrays.stream(rows).forEach(game::step);
        return game.sum();
    }

    @Test
    void theOwnerChoosesTheSizeOfTheState() {
        assertThat(stateBytes()).isEqualTo(1024);
        assertThat(stateBytes(0, 1, 0, 0)).isEqualTo(65_536);
        assertThat(stateBytes(0, 1, 0, 0, 0)).isEqualTo(1024);
        assertThat(stateBytes(-1, 0, 0, 0)).isEqualTo(1024);
        assertThat(stateBytes(127, 0, 0, 0)).isEqualTo(16 << 20);
    }

    private static int stateBytes(int... request) {
        var bytes = new ByteArrayOutputStream();
        Arrays.stream(request).forEach(bytes::write);
        Counter game = Counter.TYPE.create(new Setup(SETUP.rules(), 3, Bytes.of(bytes.toByteArray()), SETUP.players()));
        var size = new AtomicInteger();
        Snapshot.visit(game, value -> {
            size.addAndGet(value instanceof byte[] array ? array.length : Long.BYTES);
            return value;
        });
        return size.get();
    }

    @Test
    void stepsFillTheStateAndARestoredCopyGoesOnAlike() {
        Counter game = Counter.TYPE.create(SETUP);
        IntStream.range(0, 1000).forEach(tick -> game.step(new Row(tick, LOW, HIGH)));
        Counter copy = Counter.TYPE.create(SETUP);
        Snapshot.of(game).restore(copy);
        var last = new Row(1000, HIGH, LOW);
        game.step(last);
        copy.step(last);

        assertThat(Snapshot.of(copy)).isEqualTo(Snapshot.of(game));
        assertThat(Snapshot.of(game).values())
                .filteredOn(value -> !value.equals((byte) 0))
                .hasSizeGreaterThan(500);
        assertThat(last.finished).isFalse();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void theBotFollowsTheBenchmarksSequence(int seat) {
        // The JDK's SplittableRandom is an independent SplitMix64.
        var reference = new SplittableRandom(3 * 1_000_003 + seat);
        Counter game = Counter.TYPE.create(SETUP);
        Controls<Counter> bot = Counter.TYPE.bot();
        long value = 0;
        for (int tick = 0; tick < 2000; tick++) {
            if ((reference.nextLong() >>> 11) * 0x1p-53 < 0.1) {
                value = reference.nextLong() >>> 48;
            }
            var cell = new Cell(SETUP, seat, tick, 2, 2);
            bot.read(game, cell);

            assertThat(cell.bytes()).containsExactly((byte) (value >> 8), (byte) value);
        }
    }
}
