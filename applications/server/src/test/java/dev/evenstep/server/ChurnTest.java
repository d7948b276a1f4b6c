package dev.evenstep.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.evenstep.RoomCode;
import dev.evenstep.protocol.Message.Leave;
import dev.evenstep.protocol.Message.Welcome;
import dev.evenstep.time.Nanos;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Tag("system")
class ChurnTest extends ServerFixture {
    private static final int ROOMS = 10_000;

    @Test
    @Timeout(600)
    void tenThousandRoomsLeaveNothingBehind() throws Exception {
        serve(
                "log.level = 'error'",
                "rooms.empty_seconds = 2",
                "limits = { rooms = 10000, rooms_per_address = 10000, members_per_address = 4000 }");
        churn(300);
        long heap = heapAfterGc();
        long files = openFiles();
        long began = System.nanoTime();

        churn(ROOMS);
        until(() -> openFiles() <= files);

        System.out.printf(
                "%d rooms in %d s: heap %d KiB then %d KiB, descriptors %d then %d%n",
                ROOMS, (System.nanoTime() - began) / Nanos.SECOND, heap >> 10, heapAfterGc() >> 10, files, openFiles());

        // That is 100 bytes a room.
        assertThat(heapAfterGc()).isLessThan(heap + 1_000_000);
        assertThat(status("links")).isZero();
    }

    /** Each room is created and joined. Its member then says goodbye, or just hangs up. */
    private void churn(int rooms) throws Exception {
        var clients = new ForkJoinPool(4);
        List<Callable<Welcome>> visits = IntStream.range(0, rooms)
                .<Callable<Welcome>>mapToObj(i -> () -> visit(i % 2 == 0))
                .toList();
        for (var visit : clients.invokeAll(visits)) {
            visit.get();
        }
        clients.shutdown();
        until(() -> status("rooms") == 0 && status("connections") == 0);
    }

    private Welcome visit(boolean polite) throws Exception {
        RoomCode code = create(ENDLESS);
        try (var peer = new RawWebSocket(port)) {
            Welcome welcome = peer.send(hello(code, "")).next(Welcome.class);
            if (polite) {
                peer.send(new Leave());
            }
            return welcome;
        }
    }

    // The serial collector squeezes out every dead object only on each fourth run.
    private static long heapAfterGc() {
        return LongStream.generate(() -> {
                    System.gc();
                    return ManagementFactory.getMemoryMXBean()
                            .getHeapMemoryUsage()
                            .getUsed();
                })
                .limit(4)
                .min()
                .orElseThrow();
    }

    private static long openFiles() {
        return ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getOpenFileDescriptorCount();
    }
}
