package dev.evenstep.logging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.net.Home;
import dev.evenstep.net.store.OwnerOnlyFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

@Timeout(60)
class LogsTest {
    private static final Logger LOG = LoggerFactory.getLogger(LogsTest.class);
    private static final String SENDER = LogRecord.sender("serve");

    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private final List<String> complaints = new CopyOnWriteArrayList<>();
    private Home home;
    private Path file;

    @BeforeEach
    void makeHome(@TempDir Path folder) {
        home = Home.at(folder);
        file = folder.resolve("logs/evenstep.log");
    }

    @Test
    void aRecordIsOneLineWhateverItHolds() {
        try (var logs = new Logs(home, "serve", err)) {
            LOG.warn(
                    "{} joined",
                    "Eve\r\nINFO forged\u001b[2J\u0085\u2028\u202e",
                    new IOException("a\nb", new Error("c")));
            LOG.info("x".repeat(100_000));
            assertThat(logs.dropped()).isZero();
        }

        List<String> lines = err.toString(UTF_8).lines().toList();
        assertThat(lines).hasSize(2).allMatch(line -> line.matches("\\d{4}-[-\\dT:.]+Z [ -~]{1,2100}"));
        assertThat(lines.get(0))
                .contains("WARN  " + SENDER + " #1 Eve INFO forged[2J joined | java.io.IOException: a b at ")
                .contains("| java.lang.Error: c at ");
    }

    @Test
    void theLevelDecidesWhatIsLoggedButNettyStaysQuiet() {
        try (var logs = new Logs(home, "serve", err)) {
            LOG.debug("hidden");
            logs.level("DEBUG");
            LOG.debug("shown");
            LoggerFactory.getLogger("io.netty.channel").warn("hidden");

            assertThatThrownBy(() -> logs.level("loud"))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining("error, warn, info, debug, trace");
            assertThat(logs.level()).isEqualTo("debug");
        }

        assertThat(err.toString(UTF_8)).contains("shown").hasLineCount(1);
    }

    @Test
    void aFullPipeHoldsUpNeitherCallersNorClosing() throws IOException {
        Pipe pipe = Pipe.open();
        try (var logs = new Logs(home, "serve", Channels.newOutputStream(pipe.sink()))) {
            while (logs.dropped() < 5 * Logs.CAPACITY) {
                LOG.info("Nobody reads this.");
            }
        } finally {
            pipe.source().close();
        }
    }

    @Test
    void fallsBackWhileTheDaemonIsAwayAndTheGapIsReported() throws Exception {
        LogDaemon daemon = daemon();
        try (var logs = new Logs(home, "serve", err)) {
            await(logs::usesDaemon);
            LOG.info("before");
            await(() -> Files.readString(file).contains("#1 before"));
            assertThat(err.size()).isZero();
            daemon.close();
            await(() -> err.toString(UTF_8).contains("#2 The log daemon has gone"));
            LOG.info("meanwhile");
            await(() -> err.toString(UTF_8).contains("#3 meanwhile"));

            daemon = daemon();
            await(logs::usesDaemon);
            LOG.info("after");
            await(() -> Files.readString(file).contains("#4 after"));
        } finally {
            daemon.close();
        }

        assertThat(Files.readString(file)).containsOnlyOnce("Gap").contains(SENDER + " is missing #2 to #3 (2 in all)");
    }

    @Test
    void whatAStuckDaemonNeverTookGoesToStandardErrorOnClosing() throws Exception {
        OwnerOnlyFiles.folder(DaemonLink.socket(home).getParent());
        try (var stuck = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(address());
                var logs = new Logs(home, "serve", err);
                SocketChannel givenUp = stuck.accept();
                SocketChannel link = stuck.accept()) {
            assertThat(givenUp.read(ByteBuffer.allocate(1))).isEqualTo(-1);
            link.write(ByteBuffer.wrap(new byte[] {DaemonLink.ACK}));
            await(logs::usesDaemon);
            LOG.info("last words");
            closeEarly(logs);
            await(() -> err.toString(UTF_8).contains("#1 last words"));
        }
    }

    @Test
    void gapsAreCountedForEachSender() throws Exception {
        try (var daemon = daemon();
                var a = DaemonLink.open(home);
                var b = DaemonLink.open(home)) {
            a.introduce("a", 0);
            b.introduce("b", 6);
            assertThat(a.send(entries(1, 2), "a") + b.send(entries(7), "b") + a.send(entries(3, 9), "a"))
                    .isEqualTo(5);

            assertThat(Files.readString(daemon.file()))
                    .containsOnlyOnce("Gap")
                    .contains("a is missing #4 to #8 (5 in all)");
        }
    }

    @Test
    void theDaemonCleansLinesAndDropsSendersOfNonsense() throws Exception {
        try (var daemon = daemon()) {
            for (String last : List.of("hello\n", "2 " + "x".repeat(LogClientConnection.MAX_LINE_BYTES))) {
                try (var sender = SocketChannel.open(address())) {
                    sender.write(UTF_8.encode("0 raw\n1 be\u0007ll\r\n" + last));
                    await(() -> Files.readString(file)
                            .contains(last.length() > 10 ? "more than 8192" : "without a sequence"));
                }
            }

            assertThat(Files.readString(daemon.file())).contains("\nbell\n").doesNotContain("hello", "xxx");
        }
    }

    @Test
    void aSenderBeyondTheLimitIsTurnedAwayUntilAnotherLeaves() throws Exception {
        List<SocketChannel> senders = new ArrayList<>();
        LogDaemon daemon = daemon();
        try (daemon) {
            for (int i = 0; i <= LogDaemon.MAX_SENDERS; i++) {
                senders.add(SocketChannel.open(address()));
                assertThat(senders.get(i).read(ByteBuffer.allocate(1))).isEqualTo(i < LogDaemon.MAX_SENDERS ? 1 : -1);
            }
            for (SocketChannel sender : senders) {
                sender.close();
            }
            await(() -> LogDaemon.answers(home));
        }
    }

    @Test
    void aDaemonThatCannotWriteSaysSoOnceAndLeavesRecordsWithTheSender() throws Exception {
        Files.createDirectories(file.resolveSibling("evenstep.log.1/in the way"));
        try (var daemon = LogDaemon.start(home, file.getParent(), 1, 2, complaints::add);
                var logs = new Logs(home, "serve", err)) {
            await(logs::usesDaemon);
            LOG.info("not lost");
            await(() -> err.toString(UTF_8).contains("not lost"));

            assertThat(complaints).singleElement().asString().startsWith("Cannot write " + daemon.file());
        }
    }

    @Test
    void aStaleSocketIsReplacedButALiveDaemonIsNot() throws Exception {
        OwnerOnlyFiles.folder(DaemonLink.socket(home).getParent());
        ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(address()).close();
        assertThat(LogDaemon.answers(home)).isFalse();

        LogDaemon daemon = daemon();
        try (daemon) {
            assertThatThrownBy(this::daemon).hasMessageContaining("already running");
            await(() -> LogDaemon.answers(home));
        }
        assertThat(daemon.socket()).doesNotExist();
    }

    private LogDaemon daemon() throws IOException {
        return LogDaemon.start(home, file.getParent(), 1 << 20, 2, complaints::add);
    }

    private UnixDomainSocketAddress address() {
        return UnixDomainSocketAddress.of(DaemonLink.socket(home));
    }

    // The compiler warns of an explicit close() on a resource.
    private static void closeEarly(Logs logs) {
        logs.close();
    }

    private static List<LogRecord> entries(long... numbers) {
        return LongStream.of(numbers)
                .mapToObj(n -> new LogRecord(n, Instant.EPOCH, "INFO", "x"))
                .toList();
    }

    private static void await(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            Thread.sleep(10);
        }
    }
}
