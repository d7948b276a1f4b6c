package dev.evenstep.bench;

import dev.evenstep.games.counter.Counter;
import dev.evenstep.testkit.Profile;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The heap of real rooms through an hour's match, which they are given from a {@link Recording}, on virtual time. */
final class LongMatch {
    private static final int ROOMS = 25;
    private static final int SEATS = 2;
    private static final int MINUTE = 60 * Workload.TICK_RATE;
    private static final int[] MINUTES = {0, 1, 3, 10, 20, 30, 45, 60};

    private LongMatch() {}

    static void measure(Page page) throws IOException {
        var match = new Recording(Counter.TYPE, SEATS, Profile.BROADBAND, 1, 60 * MINUTE);
        var heaps = new double[MINUTES.length];
        long without = liveHeap();
        List<Recording.Playback> rooms =
                Stream.generate(match::room).limit(ROOMS).toList();
        for (int i = 0; i < MINUTES.length; i++) {
            int tick = Math.max(1, MINUTES[i] * MINUTE);
            rooms.forEach(room -> room.runUntil(tick));
            heaps[i] = (liveHeap() - without) / 1024.0 / (ROOMS * SEATS);
        }
        rooms.forEach(Recording.Playback::check);
        page.put(
                "long-match",
                new Table(line("Minute", IntStream.of(MINUTES).mapToObj(Integer::toString)))
                        .row(line(
                                "KiB for each player", Arrays.stream(heaps).mapToObj(heap -> Table.number(heap, 1)))));
    }

    private static String[] line(String first, Stream<String> rest) {
        return Stream.concat(Stream.of(first), rest).toArray(String[]::new);
    }

    // The serial collector squeezes out every dead object only on each fourth run.
    private static long liveHeap() {
        return LongStream.generate(() -> {
                    System.gc();
                    return ManagementFactory.getMemoryPoolMXBeans().stream()
                            .filter(pool -> pool.getType() == MemoryType.HEAP)
                            .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                            .sum();
                })
                .limit(4)
                .min()
                .orElseThrow();
    }
}
