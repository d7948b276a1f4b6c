package dev.evenstep.bench;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** How long the window takes to show something, on an X server that draws into a file. It needs {@code Xvfb} on the path. */
final class WindowJobs {
    private static final int RUNS = 3;
    private static final int WIDTH = 1400;
    private static final int HEIGHT = 900;
    private static final int PIXEL_BYTES = 4;

    private WindowJobs() {}

    static void measure(int scale, Path folder, InterfaceTimings timings) throws Exception {
        if (scale == 1) {
            time("`play` until its window shows something", "play", folder, timings);
        }
        String royale = "host blocks --rule royale --players %d --bots %d --gui --bind 127.0.0.1 --port 0"
                .formatted(10 * scale, 10 * scale - 1);
        time("`host --gui` likewise, for a royale of 10", royale, folder, timings);
    }

    private static void time(String name, String arguments, Path folder, InterfaceTimings timings) throws Exception {
        timings.recordMedian(
                name, RUNS, () -> millisToFirstFrame(arguments, Files.createTempDirectory(folder, "screen")));
    }

    private static double millisToFirstFrame(String arguments, Path folder) throws Exception {
        String screen = WIDTH + "x" + HEIGHT + "x24";
        try (var server = new Command(
                folder, List.of("Xvfb", "-displayfd", "1", "-nocursor", "-screen", "0", screen, "-fbdir", "."))) {
            String display =
                    server.await("(?m)^(\\d+)$", InterfaceTimings.TIMEOUT).group(1);
            var words = new ArrayList<>(List.of(
                    "env",
                    "DISPLAY=:" + display,
                    Main.root().resolve("evenstep").toString()));
            words.addAll(List.of(arguments.split(" ")));
            long start = System.nanoTime();
            try (var window = new Command(folder, words);
                    var pixels =
                            new RandomAccessFile(folder.resolve("Xvfb_screen0").toFile(), "r")) {
                while (isBlank(pixels)) {
                    if (window.process().waitFor(5, TimeUnit.MILLISECONDS)
                            || System.nanoTime() - start > InterfaceTimings.TIMEOUT.toNanos()) {
                        throw new IOException("The window showed nothing:\n" + window.output());
                    }
                }
                return (System.nanoTime() - start) / 1e6;
            } finally {
                // Killed outright, it would leave its display's socket behind.
                server.process().destroy();
                server.process().waitFor();
            }
        }
    }

    /** Whether the middle row has no colours but the screen's and the window's background. The pixels come last in the file, row by row. */
    private static boolean isBlank(RandomAccessFile pixels) throws IOException {
        var row = ByteBuffer.allocate(PIXEL_BYTES * WIDTH);
        pixels.seek(pixels.length() - (long) row.capacity() * HEIGHT / 2);
        pixels.readFully(row.array());
        return IntStream.generate(row::getInt).limit(WIDTH).distinct().count() <= 2;
    }
}
