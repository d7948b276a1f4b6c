package dev.evenstep.bench;

import static dev.evenstep.bench.Table.number;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.MatchResult;

/** How long players wait when their server is killed, and started again at once. */
final class RoomRestarts {
    private static final Duration TIMEOUT = Duration.ofMinutes(3);
    private static final Duration WARM_UP = Duration.ofSeconds(4);

    private RoomRestarts() {}

    static void measure(Page page) throws IOException, InterruptedException {
        var table = new Table("Load", "The server was down, ms", "All played again after a further, ms");
        addRow(table, "counter --mode rollback --players 2 --clients 2", 15);
        addRow(table, "blocks --rule royale --players 100 --clients 100", 20);
        addRow(table, "counter --mode rollback --players 2 --clients 1000", 45);
        page.put("restarts", table);
    }

    private static void addRow(Table table, String game, int seconds) throws IOException, InterruptedException {
        try (var scratch = new TemporaryFolder();
                var first = server(scratch.path, "0")) {
            MatchResult address = awaitAddress(first);
            String words = "load %s --json --warm-up 0 --seconds %d %s".formatted(address.group(), seconds, game);
            try (var load = new Command(scratch.path.resolve("load"), LoadedServer.LOAD_OPTIONS, words.split(" "))) {
                load.await("\"event\":\"playing\"", TIMEOUT);
                Thread.sleep(WARM_UP.toMillis());
                long killedAt = System.nanoTime();
                first.process().destroyForcibly().waitFor();
                try (var second = server(scratch.path, address.group(1))) {
                    awaitAddress(second);
                    double down = (System.nanoTime() - killedAt) / 1e6;
                    String report = load.await("\"event\":\"load\".*}", TIMEOUT).group();
                    // The slowest player's clock stood still for as long as the ticks that it lacks. One that never
                    // came back has few.
                    double rate = Jvm.find("\"tickRateMin\":([\\d.]+)", report);
                    double pause =
                            Math.max(Jvm.find("\"tickDelayMaxMs\":(\\d+)", report), 1000 * seconds * (1 - rate / 60));
                    if (rate * seconds < 60 * (WARM_UP.toSeconds() + 3)) {
                        throw new IOException("Not everyone played on after the restart:\n" + load.output());
                    }
                    table.row("`" + game + "`", number(down, 0), number(pause - down, 0));
                }
            }
        }
    }

    private static Command server(Path home, String port) throws IOException {
        Files.writeString(home.resolve("server.toml"), LoadedServer.CONFIG);
        return new Command(
                home, "", ("serve --bundled-games --bind 127.0.0.1 --config server.toml --port " + port).split(" "));
    }

    /** Its first group is the port. */
    private static MatchResult awaitAddress(Command server) throws IOException, InterruptedException {
        return server.await("evenstep://[\\d.]+:(\\d+)\\S*", TIMEOUT);
    }
}
