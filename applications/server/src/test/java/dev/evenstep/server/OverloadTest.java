package dev.evenstep.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.GameType;
import dev.evenstep.Limits;
import dev.evenstep.Netplay;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.protocol.Credentials;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Browse;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.Create;
import dev.evenstep.protocol.Message.Created;
import dev.evenstep.protocol.Message.Hello;
import dev.evenstep.protocol.Message.Listings;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.Message.Welcome;
import dev.evenstep.server.admin.AdminClient;
import dev.evenstep.time.Nanos;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The real command, with default limits, a small heap and few file descriptors. Each overload comes from many ranges of
 * loopback addresses, and must end in typed refusals while an earlier duel finishes and the operator is still answered.
 */
@Tag("system")
@Timeout(300)
class OverloadTest extends ServerFixture {
    private static final Path LAUNCHER = Path.of(System.getProperty("evenstep.root"), "evenstep");
    private static final GameType<Sum> CROWD =
            GameType.builder("sum", setup -> new Sum()).seats(2, 16).build();
    private static final int DUEL_TICKS = 900;
    private static final int MANY_FILES = 4096;
    private static final int RANGES = 8;

    private final List<Reason> refusals = new ArrayList<>();
    private Process process;
    private String address;
    private int bridges;

    /** What strangers do to the server, on a thread of their own. */
    @FunctionalInterface
    private interface Overload {
        void run() throws Exception;
    }

    @BeforeAll
    @Timeout(600)
    static void build() throws Exception {
        assertThat(new ProcessBuilder(LAUNCHER.toString(), "--version")
                        .inheritIO()
                        .start()
                        .waitFor())
                .isZero();
    }

    @AfterEach
    void stop() throws InterruptedException {
        process.destroyForcibly().waitFor();
    }

    @Override
    protected String address() {
        return address;
    }

    private void start(int files) throws Exception {
        Path config = configure("metrics.bind = '127.0.0.1'", "metrics.port = 0", "replays.folder = 'replays'");
        var builder = new ProcessBuilder(
                        "sh",
                        "-c",
                        "ulimit -n " + files + "; exec \"$@\"",
                        "sh",
                        LAUNCHER.toString(),
                        "serve",
                        "--bind",
                        "127.0.0.1",
                        "--port",
                        "0",
                        "--config",
                        config.toString())
                .redirectError(folder.resolve("log").toFile());
        builder.environment().put("EVENSTEP_HOME", home().path().toString());
        builder.environment().put("JAVA_OPTS", "-Xmx128m -XX:+ExitOnOutOfMemoryError");
        process = builder.start();
        address = process.inputReader(UTF_8).readLine().replace("Listening at ", "");
        port = URI.create(address).getPort();
        ctl = new AdminClient(home());
    }

    private void survives(int files, Overload overload) throws Exception {
        start(files);
        var duel = duel(create(ENDLESS.withTickLimit(DUEL_TICKS)));
        var strangers = new FutureTask<>(() -> {
            overload.run();
            return true;
        });
        new Thread(strangers).start();
        // The duel is played again for as long as the overload takes.
        do {
            assertAgree(duel, DUEL_TICKS);
            if (!strangers.isDone()) {
                duel.forEach(Netplay::rematch);
                until(() -> duel.stream().allMatch(player -> player.ending().isEmpty()));
            }
        } while (duel.get(0).ending().isEmpty());
        strangers.get();

        assertThat(refusals).contains(Reason.SERVER_FULL).isSubsetOf(Reason.SERVER_FULL, Reason.RATE_LIMITED);
        assertThat(status("memoryUsedBytes")).isLessThanOrEqualTo(status("memoryBudgetBytes"));
        try (InputStream health = URI.create(
                        "http://" + ctl.get("status").get("metrics").asText() + "/health")
                .toURL()
                .openStream()) {
            assertThat(health).hasContent("ok");
        }
        assertThat(folder.resolve("log")).content().contains("server-full").doesNotContain("OutOfMemory", "failed:");
    }

    private RawWebSocket stranger() throws IOException {
        return peer(nextAddress());
    }

    private InetAddress nextAddress() throws IOException {
        return InetAddress.getByAddress(new byte[] {127, 1, (byte) (bridges++ % RANGES), 1});
    }

    /** The answer to a first message if it is of that kind; otherwise it must be a refusal, which is noted. */
    private <M extends Message> Optional<M> answer(RawWebSocket peer, Message first, Class<M> kind) throws Exception {
        Message answer = peer.send(first).next();
        if (answer instanceof Refused refused) {
            refusals.add(refused.refusal().reason());
            peer.close();
            return Optional.empty();
        }
        return Optional.of(kind.cast(answer));
    }

    private Optional<Created> room(GameType<?> type, int seats) throws Exception {
        try (RawWebSocket creator = stranger()) {
            return answer(
                    creator, new Create(type.info(), type.rules().withSeats(seats), "", "", false), Created.class);
        }
    }

    private Optional<Welcome> enter(RawWebSocket peer, GameType<?> type, Created room, int seats) throws Exception {
        var hello = new Hello(
                room.code(),
                type.info(),
                "",
                Collections.nCopies(seats, ""),
                OptionalInt.empty(),
                hello(room.code(), "").token(),
                new Credentials(room.secret(), "", List.of()),
                false);
        return answer(peer, hello, Welcome.class);
    }

    /** Fills each seat with a player that brings 1 MiB, the first with a level too. None of them acknowledges anything. */
    private void fill(GameType<?> type, Created room, int seats) throws Exception {
        for (int seat = 0; seat < seats; seat++) {
            RawWebSocket player = stranger();
            Optional<Welcome> welcome = enter(player, type, room, 1);
            if (welcome.isPresent()) {
                Optional<Reason> refused = seat == 0 ? player.upload(Chunk.OF_MATCH, 0) : Optional.empty();
                (refused.isPresent() ? refused : player.upload(welcome.get().member(), seat + 1))
                        .ifPresent(refusals::add);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {MANY_FILES, 128})
    void duelsWithLargeSetups(int files) throws Exception {
        survives(files, () -> {
            for (int duel = 0; duel < 60; duel++) {
                Optional<Created> room = room(SUM, 2);
                if (room.isPresent()) {
                    fill(SUM, room.get(), 2);
                }
            }
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {MANY_FILES, 128})
    void spectatorsOfLargeSetupsThatNeitherReadNorAcknowledge(int files) throws Exception {
        survives(files, () -> {
            for (int i = 0; i < 6; i++) {
                Optional<Created> room = room(CROWD, 8);
                if (room.isPresent()) {
                    fill(CROWD, room.get(), 8);
                    for (int spectator = 0; spectator < Limits.SPECTATORS; spectator++) {
                        enter(stranger(), CROWD, room.get(), 0);
                    }
                }
            }
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {MANY_FILES, 128})
    void connectionsThatStayIdleKeepNoPlayerOut(int files) throws Exception {
        var idle = new ArrayList<Socket>();
        try {
            survives(files, () -> {
                while (!refusals.contains(Reason.SERVER_FULL)) {
                    for (int i = 0; i < 30; i++) {
                        idle.add(new Socket(LOOPBACK, port, nextAddress(), 0));
                    }
                    try (RawWebSocket asker = stranger()) {
                        answer(asker, new Browse(Optional.empty(), ""), Listings.class);
                    }
                }
                assertThat(status("memoryUsedBytes")).isLessThan(status("memoryBudgetBytes") / 5);
                // They are kept for ten seconds, but make way long before that.
                long deadline = System.nanoTime() + 5 * Nanos.SECOND;
                while (room(SUM, 2).isEmpty()) {
                    assertThat(System.nanoTime()).isLessThan(deadline);
                    Thread.sleep(100);
                }
            });
        } finally {
            for (Socket socket : idle) {
                socket.close();
            }
        }
    }
}
