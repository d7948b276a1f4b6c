package dev.evenstep.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.GameType;
import dev.evenstep.MatchResult;
import dev.evenstep.Mode;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.ResultHook;
import dev.evenstep.Rules;
import dev.evenstep.games.counter.Counter;
import dev.evenstep.net.Evenstep;
import dev.evenstep.net.Home;
import dev.evenstep.net.Network;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.protocol.Message.Hello;
import dev.evenstep.replay.Replay;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A server stops, and its next run carries its rooms on. Real kills are in the command's tests. */
class RestartTest extends ServerFixture {
    private List<GameType<?>> games = List.of();
    private List<ResultHook> hooks = List.of();
    private Optional<Path> config = Optional.empty();

    private void start(int onPort) throws IOException {
        serve(new Server.Launch(
                home(),
                config,
                Optional.of(LOOPBACK),
                Optional.of(onPort),
                games,
                hooks,
                Optional.empty(),
                Optional.empty(),
                Optional.empty()));
    }

    private void terminate() throws IOException {
        server.terminate();
        server.close();
    }

    private List<Path> journals() throws IOException {
        try (Stream<Path> files = Files.list(home().path().resolve("rooms"))) {
            return files.sorted().toList();
        }
    }

    @Test
    void aMatchItsReplayAndItsResultOutlastAStop() throws Exception {
        var results = new ConcurrentLinkedQueue<MatchResult>();
        games = List.of(SUM);
        hooks = List.of(results::add);
        config = Optional.of(configure("replays.folder = 'replays'"));
        start(0);
        var both = duel(create(ENDLESS.withTickLimit(150)));
        until(() -> both.get(0).tick() > 70);

        terminate();
        until(() -> both.stream().allMatch(Netplay::isReconnecting));
        start(port);

        assertAgree(both, 150);
        until(() -> !results.isEmpty());
        assertThat(results)
                .singleElement()
                .extracting(MatchResult::verification)
                .isEqualTo(MatchResult.Verification.SERVER);
        server.close();
        try (Stream<Path> replays = Files.list(folder.resolve("replays"))) {
            assertThat(replays).singleElement().satisfies(file -> {
                assertThat(file).hasFileName(results.element().replay());
                Replay replay = Replay.read(new ByteArrayInputStream(Files.readAllBytes(file)));
                assertThat(replay.damage()).isEmpty();
                assertThat(List.of(replay.start(), replay.ticks())).containsExactly(0, 150);
            });
        }
        assertThat(journals()).isEmpty();
    }

    @Test
    void aStartWithoutTheGameLeavesItsRoomForTheNext() throws Exception {
        games = List.of(Counter.TYPE);
        start(0);
        Rules rules = Counter.TYPE.rules().withMode(Mode.AUTHORITATIVE);
        Evenstep.createEmpty(
                ServerAddress.parse(address()),
                "",
                "",
                Counter.TYPE.info(),
                rules,
                Network.defaults().withHome(Home.at(folder.resolve("creator"))));
        terminate();
        games = List.of();
        start(0);
        assertThat(status("rooms")).isZero();
        terminate();

        games = List.of(Counter.TYPE);
        start(0);

        assertThat(status("rooms")).isOne();
    }

    @Test
    void filesThatAreAWeekOldAreDeleted() throws Exception {
        start(0);
        create(ENDLESS);
        terminate();
        Files.copy(journals().get(0), journals().get(0).resolveSibling("other.journal.damaged"));
        for (Path file : journals()) {
            Files.setLastModifiedTime(file, FileTime.from(Instant.now().minus(Duration.ofDays(8))));
        }

        start(0);

        assertThat(journals()).isEmpty();
    }

    @Test
    void aDamagedJournalLosesOnlyItsOwnRoom() throws Exception {
        start(0);
        Netplay<Sum> unlucky = join(create(ENDLESS), new Options());
        until(() -> journals().size() == 1 && journals().get(0).toString().endsWith(".journal"));
        Path damaged = journals().get(0);
        var both = duel(create(ENDLESS.withTickLimit(60)));
        terminate();
        byte[] bytes = Files.readAllBytes(damaged);
        bytes[bytes.length / 2] ^= 1;
        Files.write(damaged, bytes);

        start(port);

        assertAgree(both, 60);
        assertThat(refusalOf(unlucky).message()).contains("The room has closed");
        assertThat(log)
                .filteredOn(line -> line.contains("cannot be recovered"))
                .singleElement()
                .asString()
                .contains(damaged.toString(), "checksum");
    }

    @Test
    void aJournalThatCannotBeWrittenIsLoggedAndItsMatchGoesOn() throws Exception {
        Files.writeString(Files.createDirectories(home().path()).resolve("rooms"), "in the way");
        start(0);

        assertAgree(duel(create(ENDLESS.withTickLimit(30))), 30);

        assertThat(log).anyMatch(line -> line.contains("a room's journal cannot be written"));
        terminate();
        assertThat(refusalOf(players.get(0)).message()).contains("shutting down");
    }

    @Test
    void aShutdownClosesTheRoomsForGood() throws Exception {
        start(0);
        Netplay<Sum> player = join(create(ENDLESS), new Options());

        post("shutdown");

        assertThat(refusalOf(player).message()).contains("shutting down");
        server.close();
        assertThat(journals()).isEmpty();
    }

    @Test
    void aJournalHasNoSeatTokenAndIsTheOwnersAlone() throws Exception {
        start(0);
        Hello hello = hello(create(ENDLESS), "");
        enter(hello);

        terminate();

        Path journal = journals().get(0);
        assertThat(HexFormat.of().formatHex(Files.readAllBytes(journal)))
                .contains(HexFormat.of().formatHex(hello.token().sha256().toArray()))
                .doesNotContain(HexFormat.of().formatHex(hello.token().toArray()));
        if (journal.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(journal)))
                    .isEqualTo("rw-------");
        }
    }
}
