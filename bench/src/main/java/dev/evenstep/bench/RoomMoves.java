package dev.evenstep.bench;

import static dev.evenstep.bench.Table.number;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** How long players wait when a draining node moves their match to one that has only just started. */
final class RoomMoves {
    private static final Duration TIMEOUT = Duration.ofMinutes(2);
    private static final Duration WARM_UP = Duration.ofSeconds(4);

    private RoomMoves() {}

    static void measure(Page page) throws IOException, InterruptedException {
        var table = new Table("Match", "Longest pause, ms");
        try (var scratch = new TemporaryFolder();
                var nats = new Command(
                        scratch.path, List.of("nats-server", "-js", "-sd", ".", "-a", "127.0.0.1", "-p", "-1"))) {
            String url = "nats://"
                    + nats.await("client connections on (\\S+)", TIMEOUT).group(1);
            for (String game : List.of(
                    "counter --mode lockstep --players 2 --clients 2",
                    "counter --mode rollback --players 8 --clients 8",
                    "blocks --rule royale --players 100 --clients 100")) {
                double pause = pauseMillis(url, game);
                table.row("`" + game + "`", number(pause, 0));
            }
        }
        page.put("moves", table);
    }

    private static double pauseMillis(String nats, String game) throws IOException, InterruptedException {
        try (var scratch = new TemporaryFolder();
                var first = node(scratch.path.resolve("first"), nats);
                var load = new Command(
                        scratch.path,
                        "",
                        ("load " + address(first) + " --json --warm-up 0 --seconds 20 " + game).split(" "))) {
            load.await("\"event\":\"playing\"", TIMEOUT);
            try (var second = node(scratch.path.resolve("second"), nats)) {
                address(second);
                Thread.sleep(WARM_UP.toMillis());
                try (var drain = new Command(scratch.path.resolve("first"), "", "ctl", "drain")) {
                    drain.finish(TIMEOUT);
                }
                second.await("moved here", WARM_UP);
                String report = load.await("\"event\":\"load\".*}", TIMEOUT).group();
                // A player that never came back would have no late tick to show for it.
                if (Jvm.find("\"tickRateMin\":([\\d.]+)", report) < 45
                        || Jvm.find("\"ticks\":(\\d+)", report) < 45 * 20 * Jvm.find("\"clients\":(\\d+)", report)) {
                    throw new IOException("Not everyone played on after the move:\n" + load.output());
                }
                return Jvm.find("\"tickDelayMaxMs\":(\\d+)", report);
            }
        }
    }

    private static Command node(Path home, String nats) throws IOException {
        Files.writeString(Files.createDirectories(home).resolve("server.toml"), LoadedServer.CONFIG);
        return new Command(
                home,
                "",
                ("serve --bundled-games --bind 127.0.0.1 --port 0 --config server.toml --nats " + nats).split(" "));
    }

    private static String address(Command node) throws IOException, InterruptedException {
        return node.await("evenstep://\\S+", TIMEOUT).group();
    }
}
