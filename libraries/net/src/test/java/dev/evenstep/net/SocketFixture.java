package dev.evenstep.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Ending;
import dev.evenstep.Game;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Refusal;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What the tests on real sockets share: hosts and guests on loopback, and a frame loop for them all. */
public abstract class SocketFixture {
    public static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    public static final Duration TIMEOUT = Duration.ofSeconds(25);
    public static final RoomCode CODE = new RoomCode("K7QM2");

    @TempDir
    public Path folder;

    protected final List<Netplay<?>> members = new ArrayList<>();

    @AfterEach
    protected void everyoneLeavesAndNoThreadStays() throws InterruptedException {
        members.forEach(Netplay::close);
        // Nothing waits for the resolver's thread, which ends a moment after it has answered.
        for (Thread thread : ourThreads()) {
            if (thread.getName().equals("evenstep-lookup")) {
                thread.join(TIMEOUT.toMillis());
            }
        }
        assertThat(ourThreads()).isEmpty();
    }

    protected static List<Thread> ourThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().matches("evenstep-.*|globalEventExecutor.*"))
                .toList();
    }

    protected static Network network(Path home) {
        return Network.defaults()
                .withHome(Home.at(home))
                .withBind(LOOPBACK)
                .withPort(0)
                .withTimeout(TIMEOUT);
    }

    protected Network network(String home) {
        return network(folder.resolve(home));
    }

    protected Hosted<Sum> host(Rules rules) throws IOException {
        return host(rules, network("host"));
    }

    protected Hosted<Sum> host(Rules rules, Network network) throws IOException {
        Hosted<Sum> hosted = Evenstep.host(Sum.TYPE, rules, Sum.KEYS, new Options(), network);
        seat(hosted.netplay());
        return hosted;
    }

    protected Netplay<Sum> join(Invite invite) {
        return join(invite, network("guest"));
    }

    protected Netplay<Sum> join(Invite invite, Network network) {
        return seat(Evenstep.join(invite, Sum.TYPE, Sum.KEYS, new Options(), network));
    }

    protected <G extends Game> Netplay<G> seat(Netplay<G> member) {
        members.add(member);
        return member;
    }

    protected static Invite at(String host, int port) {
        return new Invite(host, port, CODE, Optional.empty());
    }

    protected static Invite unpinned(String host, Invite invite) {
        return new Invite(host, invite.port(), invite.code(), Optional.empty());
    }

    protected void until(BooleanSupplier condition) {
        long deadline = System.nanoTime() + TIMEOUT.toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() > deadline) {
                throw new AssertionError("Still waiting, with "
                        + members.stream()
                                .map(m -> List.of(m.phase(), m.tick(), m.ending(), m.refusal()))
                                .toList());
            }
            members.forEach(Netplay::update);
            LockSupport.parkNanos(1_000_000);
        }
    }

    protected Refusal refusalOf(Netplay<?> member) {
        until(() -> member.refusal().isPresent());
        Refusal refusal = member.refusal().orElseThrow();
        assertThat(refusal.message())
                .hasLineCount(1)
                .doesNotContain("Exception:")
                .endsWith(".");
        return refusal;
    }

    protected void assertRefused(Netplay<?> member, Refusal.Reason reason, String... words) {
        Refusal refusal = refusalOf(member);
        assertThat(refusal.reason()).as(refusal.message()).isEqualTo(reason);
        assertThat(refusal.message()).contains(words);
    }

    protected void assertAdmitted(Netplay<?> member) {
        until(() -> member.phase() != Netplay.Phase.CONNECTING);
        assertThat(member.refusal()).isEmpty();
    }

    protected Ending endingOf(Netplay<?> member) {
        until(() -> member.ending().isPresent() || member.phase() == Netplay.Phase.CLOSED);
        assertThat(member.ending()).as("%s", member.refusal()).isPresent();
        return member.ending().orElseThrow();
    }

    protected void assertAgreeAt(int tick, Netplay<?> one, Netplay<?> other) {
        Ending ending = endingOf(one);
        assertThat(ending.reason()).as(ending.message()).isEqualTo(Ending.Reason.TICK_LIMIT);
        assertThat(ending.tick()).isEqualTo(tick);
        assertThat(endingOf(other)).isEqualTo(ending);
    }

    protected static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }

    protected static void assertOwnerOnly(Path file) throws IOException {
        if (!OS.WINDOWS.isCurrentOs()) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                    .isEqualTo("rw-------");
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file.getParent())))
                    .isEqualTo("rwx------");
        }
    }

    /** Runs {@code main} in a second JVM, which resolves names as this one does. */
    public static Process spawn(Class<?> main, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Djdk.net.hosts.file=" + System.getProperty("jdk.net.hosts.file"),
                "-cp",
                gamesClassPath(),
                main.getName()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).redirectErrorStream(true).start();
    }

    /** As a game gets it: without the optional JmDNS, and the SLF4J that comes with that. */
    private static String gamesClassPath() {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getProperty("java.class.path"))
                .filter(entry -> !entry.contains("jmdns") && !entry.contains("slf4j"))
                .collect(Collectors.joining(File.pathSeparator));
    }
}
