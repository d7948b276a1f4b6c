package dev.evenstep.logging;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class LogRingBufferTest {
    @Test
    void aFullRingKeepsTheNewestAndCountsTheRest() throws Exception {
        var ring = new LogRingBuffer(3);
        Stream.of("a", "b", "c", "d", "e").forEach(message -> ring.add("INFO", message));

        assertThat(ring.take(2, Duration.ZERO))
                .map(e -> e.sequence() + e.message())
                .containsExactly("3c", "4d");
        assertThat(ring.take(2, Duration.ZERO)).map(LogRecord::message).containsExactly("e");
        assertThat(ring.dropped()).isEqualTo(2);
    }

    @Test
    @Timeout(60)
    void everyRecordOfManyThreadsIsTakenInOrderOrCounted() throws Exception {
        var ring = new LogRingBuffer(16);
        Stream.generate(() -> new Thread(() -> IntStream.range(0, 5000).forEach(i -> ring.add("INFO", "x"))))
                .limit(4)
                .forEach(Thread::start);
        List<Long> taken = new ArrayList<>();
        while (taken.isEmpty() || taken.get(taken.size() - 1) < 20_000) {
            ring.take(8, Duration.ofSeconds(1)).forEach(entry -> taken.add(entry.sequence()));
        }

        assertThat(taken).isSorted().doesNotHaveDuplicates();
        assertThat(taken.size() + ring.dropped()).isEqualTo(20_000);
    }
}
