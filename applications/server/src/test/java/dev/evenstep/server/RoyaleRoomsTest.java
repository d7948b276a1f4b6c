package dev.evenstep.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Events;
import dev.evenstep.Lobby;
import dev.evenstep.Options;
import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.net.host.MemoryBudget;
import dev.evenstep.protocol.Message.Browse;
import dev.evenstep.protocol.Message.Create;
import dev.evenstep.protocol.Message.Created;
import dev.evenstep.protocol.Message.Listings;
import dev.evenstep.server.metrics.Metrics;
import dev.evenstep.server.replays.ReplayStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RoyaleRoomsTest extends ServerFixture {
    private static final Rules ROYALE =
            Blocks.TYPE.rules("royale").withSeats(100).withCountdown(Duration.ZERO);

    private static Create royale(Rules rules) {
        return new Create(Blocks.TYPE.info(), rules, "", "", false);
    }

    private void serveBlocks(String... lines) throws IOException {
        serve(launch(Optional.of(configure(lines)), List.of(Blocks.TYPE)));
    }

    @Test
    void aServerWithoutTheGameSaysWhatItLacks() throws Exception {
        serve("limits.rooms = 1");

        assertThat(answer(royale(ROYALE)).toString()).contains("BAD_RULES", "--bundled-games");
        assertThat(answer(CREATE)).isInstanceOf(Created.class);
    }

    @Test
    void anOwnerCannotChooseTheSeed() throws Exception {
        serveBlocks("limits.bots = 99");

        assertThat(answer(royale(ROYALE.withBots(99).withSeed(7))).toString()).contains("BAD_RULES", "seed");
        assertThat(answer(royale(ROYALE.withBots(99)))).isInstanceOf(Created.class);
    }

    @Test
    void botsAreBoundedAcrossRoomsAndCountAsTakenSeats() throws Exception {
        serveBlocks("limits.bots = 120");
        RoomCode code = create(royale(ROYALE.withBots(90)));
        var refusals = new ArrayList<Refusal>();
        var owner = joinBlocks(code, new Options().autoStart(false).events(new Events() {
                    @Override
                    public void refused(Refusal refusal) {
                        refusals.add(refusal);
                    }
                }));
        owner.access(Lobby.Access.LISTED);
        untilLogged("is now listed");
        until(() -> status("players") == 91);

        assertThat(status("bots")).isEqualTo(90);
        assertThat(((Listings) answer(new Browse(Optional.empty(), "")))
                        .rooms()
                        .get(0)
                        .freeSeats())
                .isEqualTo(9);
        assertThat(refusal(royale(ROYALE.withBots(31)))).isEqualTo(Reason.SERVER_FULL);
        create(royale(ROYALE.withBots(30)));
        owner.rules(ROYALE.withBots(91));
        until(() -> !refusals.isEmpty());
        assertThat(refusals.get(0).message()).contains("bots");

        owner.rules(ROYALE.withBots(10));
        until(() -> status("bots") == 10);
        create(royale(ROYALE.withBots(80)));
        ctl.post("close", Map.of("room", code.text()));
        untilLogged("closed: admin");
        create(royale(ROYALE.withBots(10)));
    }

    @Test
    void botsDoNotKeepAnEmptyRoomOpen() throws Exception {
        serveBlocks("rooms.empty_seconds = 1");
        RoomCode code = create(royale(ROYALE.withSeats(5).withBots(4)));
        var owner = joinBlocks(code, new Options());
        until(() -> owner.tick() > 0);
        owner.close();

        untilLogged("closed: empty");
        assertThat(log).noneMatch(line -> line.contains("match-ended: finished"));
    }

    @Test
    void aMatchGoesOnWhenItsReplayCannotBeWritten() throws Exception {
        serve("replays.folder = 'replays'");
        Files.delete(folder.resolve("replays"));
        Files.createFile(folder.resolve("replays"));

        assertAgree(duel(create(ENDLESS.withTickLimit(20))), 20);
        untilLogged("goes on without its replay");
    }

    @Test
    void replaysArePrivateAndTheOldestMakeWay() throws Exception {
        Path kept = Files.createDirectory(folder.resolve("replays"));
        Path old = Files.write(kept.resolve("20200101-000000-room1-1.replay"), new byte[30_000]);
        Path other = Files.write(kept.resolve("favourite.replay"), new byte[200_000]);
        var replays = new ReplayStore(
                kept, 100_000, new Metrics(), new MemoryBudget(() -> MemoryBudget.Size.of(1L << 30)).sharedAccount());
        replays.open();

        replays.next(2).write(new byte[40_000]);
        replays.next(3).write(new byte[40_000]);
        replays.next(4).write(new byte[100_000]);
        replays.close();

        assertThat(old).doesNotExist();
        try (Stream<Path> files = Files.list(kept)) {
            assertThat(files.filter(file -> !file.equals(other))).hasSize(2).allSatisfy(file -> {
                assertThat(file).hasSize(40_000);
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                        .isEqualTo("rw-------");
            });
        }
        assertThat(other).exists();
        untilLogged("room 4 goes on without its replay");
    }
}
