package dev.evenstep.cli;

import dev.evenstep.logging.LogDaemon;
import dev.evenstep.net.Home;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jline.utils.Signals;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs the log daemon until a signal ends it. */
@Command(name = "logd", description = "Run the log daemon, which writes and rotates the server's log files.")
final class LogdCommand implements Callable<Integer> {
    private static final Pattern SIZE = Pattern.compile("(\\d{1,9})([KMG]?)");

    @Option(names = "--folder", paramLabel = "FOLDER", description = "Where the files go. Default: logs, in the home.")
    private @Nullable Path folder;

    @Option(
            names = "--size",
            paramLabel = "BYTES",
            description = "The most in one file, such as 500K or 1G. Default: 10M.")
    private String size = "10M";

    @Option(
            names = "--count",
            paramLabel = "N",
            description = "How many files to keep, the current one included. Default: 10.")
    private int count = 10;

    @Mixin
    private final Output output = new Output();

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (count < 1) {
            throw new IllegalArgumentException("--count must be at least 1.");
        }
        Home home = Home.standard();
        Path logs = folder == null ? home.path().resolve("logs") : folder;
        try (var daemon = LogDaemon.start(home, logs, bytes(), count, output::note)) {
            var stop = new CountDownLatch(1);
            Signals.register("HUP", daemon::reopen);
            Signals.register("TERM", stop::countDown);
            Signals.register("INT", stop::countDown);
            output.print(
                    Output.event("listening")
                            .put("address", daemon.socket().toString())
                            .put("file", daemon.file().toString()),
                    "Writing the log to " + daemon.file() + ".");
            stop.await();
        }
        return 0;
    }

    private long bytes() {
        Matcher parts = SIZE.matcher(size.toUpperCase(Locale.ROOT));
        long bytes = parts.matches()
                ? Long.parseLong(parts.group(1))
                        << (10 * List.of("", "K", "M", "G").indexOf(parts.group(2)))
                : 0;
        if (bytes < 1024) {
            throw new IllegalArgumentException("--size must be 1K or more, written as 4096, 500K, 10M or 1G.");
        }
        return bytes;
    }
}
