package dev.evenstep.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.GameInfo;
import dev.evenstep.GameType;
import dev.evenstep.Listing;
import dev.evenstep.Lobby;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.RoomCode;
import dev.evenstep.protocol.Message.Browse;
import dev.evenstep.protocol.Message.ChangeAccess;
import dev.evenstep.protocol.Message.Create;
import dev.evenstep.protocol.Message.Hello;
import dev.evenstep.protocol.Message.Listings;
import dev.evenstep.protocol.Message.Playing;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.server.rooms.ServedRoom;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class RoomsTest extends ServerFixture {
    @Test
    void twoPlayersFromOneAddressPlayAGameThatTheServerLacks() throws Exception {
        serve();
        RoomCode code = create(ENDLESS.withTickLimit(30));
        assertThat(answer(ask(code))).isEqualTo(new Playing(SUM.info()));

        var both = duel(code);

        assertThat(both.get(0).isOwner()).isTrue();
        assertAgree(both, 30);
        both.get(0).close();
        until(both.get(1)::isOwner);
    }

    @Test
    void aFaultOfTheEngineClosesItsRoomAndNoOther() throws Exception {
        serve("listen.threads = 1");
        var healthy = duel(create(ENDLESS));
        RoomCode code = create(ENDLESS);
        Netplay<Sum> victim = duel(code).get(0);

        ServedRoom room = server.rooms().find(code).orElseThrow();
        room.postInput(() -> {
            throw new StackOverflowError("deep\ndown");
        });

        assertThat(refusalOf(victim).message()).contains("The room failed");
        untilLogged("room 2 failed: java.lang.StackOverflowError: deep down");
        int tick = healthy.get(0).tick();
        until(() -> healthy.get(0).tick() > tick + 20 && status("rooms") == 1);
        assertThat(status("links")).isEqualTo(2);
    }

    @Test
    void anErrorFromTheServersCopyOfAGameIsLoggedAndClosesNoRoom() throws Exception {
        GameType<Sum> trapped = GameType.<Sum>builder("trap", setup -> {
                    throw new StackOverflowError("deep\ndown");
                })
                .seats(2, 4)
                .build();
        GameType<Sum> harmless =
                GameType.builder("trap", setup -> new Sum()).seats(2, 4).build();
        serve(launch(Optional.of(configure("listen.threads = 1")), List.of(SUM, trapped)));
        var healthy = duel(create(ENDLESS));
        RoomCode code = create(new Create(harmless.info(), ENDLESS, "", "", false));

        join(harmless, code, new Options(), port);
        Netplay<Sum> member = join(harmless, code, new Options(), port);

        untilLogged("room 2 game-failed: on tick 0: java.lang.StackOverflowError: deep down");
        int tick = healthy.get(0).tick();
        until(() -> healthy.get(0).tick() > tick + 20 && member.tick() > 20);
        assertThat(status("rooms")).isEqualTo(2);
    }

    @Test
    void onlyListedRoomsAreBrowsedAndThoseWithASeatComeFirst() throws Exception {
        serve();
        enter(hello(create(ENDLESS), ""));
        RoomCode full = create(ENDLESS);
        RoomCode open = create(ENDLESS);
        enter(hello(full, "")).send(new ChangeAccess(Lobby.Access.LISTED));
        enter(hello(full, ""));
        enter(hello(open, "")).send(new ChangeAccess(Lobby.Access.LISTED));
        until(() -> ctl.get("rooms").findValuesAsText("access").equals(List.of("private", "listed", "listed"))
                && status("players") == 4);
        GameInfo newer = GameType.builder("sum", setup -> new Sum())
                .seats(2, 4)
                .version(9)
                .build()
                .info();

        assertThat(answer(new Browse(Optional.empty(), "")))
                .isEqualTo(answer(new Browse(Optional.of(SUM.info()), "")))
                .isEqualTo(new Listings(List.of(
                        new Listing(open, "sum", ENDLESS.variant(), "raw", 1, 2, 0, false),
                        new Listing(full, "sum", ENDLESS.variant(), "raw", 2, 2, 0, false))));
        assertThat(answer(new Browse(Optional.of(newer), ""))).isEqualTo(new Listings(List.of()));
    }

    @Test
    void emptyAndIdleRoomsExpireButAMatchDoesNot() throws Exception {
        serve("[rooms]", "empty_seconds = 2", "idle_seconds = 2");
        var playing = duel(create(ENDLESS));
        RoomCode unjoined = create(ENDLESS);
        RawWebSocket idler = enter(hello(create(ENDLESS), ""));

        untilLogged("room 2 closed: empty");
        untilLogged("room 3 closed: idle");

        assertThat(idler.next(Refused.class).refusal().message()).contains("nothing was happening");
        assertThat(refusal(ask(unjoined))).isEqualTo(Reason.NO_SUCH_ROOM);
        until(() -> status("rooms") == 1);
        assertThat(playing.get(0).phase()).isEqualTo(Netplay.Phase.PLAYING);
    }

    @Test
    void theLogTellsWhatHappenedAndNoSecret() throws Exception {
        serve("log.level = 'trace'", "rooms.create_key = 'open sesame'");
        RoomCode code = create(new Create(SUM.info(), ENDLESS, "open sesame", "my-ticket", false));
        refusal(new Create(SUM.info(), ENDLESS, "close sesame", "", false));
        refusal(ask(otherThan(code)));
        Hello hello = hello(code, "my-ticket");
        enter(hello);
        join(code, new Options().name("a\nERROR " + code).autoStart(false));
        refusal(hello(code, ""));
        ctl.post("close", Map.of("room", code.text()));
        server.logStatus();
        untilLogged("room 1 closed: admin");

        assertThat(log).allSatisfy(line -> assertThat(line).hasLineCount(1));
        assertThat(String.join("\n", log))
                .contains(
                        "connection from 127.0.0.1:",
                        "room 1 opened for sum",
                        "member 2 joined from 127.0.0.1: a ERROR [code]")
                .contains("refused 127.0.0.1: room-full", "admin closed room 1", "status {")
                .doesNotContain(
                        code.text(),
                        otherThan(code).text(),
                        "sesame",
                        "my-ticket",
                        HexFormat.of().formatHex(hello.token().toArray()));
    }

    @Test
    void aGameThatIsStuckHoldsUpNoRoomOnAnotherThread() throws Exception {
        var stuck = new CountDownLatch(1);
        var release = new Semaphore(0);
        GameType<Sum> endless = GameType.<Sum>builder("trap", setup -> {
                    stuck.countDown();
                    release.acquireUninterruptibly();
                    return new Sum();
                })
                .seats(2, 4)
                .build();
        GameType<Sum> harmless =
                GameType.builder("trap", setup -> new Sum()).seats(2, 4).build();
        serve(launch(Optional.of(configure("listen.threads = 2")), List.of(endless)));
        RoomCode code = create(new Create(harmless.info(), ENDLESS, "", "", false));
        // With four clients, some nearly always land on each of the two sockets.
        var healthy = new ArrayList<>(duel(create(ENDLESS)));
        create(ENDLESS);
        healthy.addAll(duel(create(ENDLESS)));
        try {
            join(harmless, code, new Options(), port);
            join(harmless, code, new Options(), port);
            until(() -> stuck.getCount() == 0);
            int tick = healthy.stream().mapToInt(Netplay::tick).max().orElseThrow();

            until(() -> healthy.stream().allMatch(player -> player.tick() > tick + 60));
            assertThat(healthy).noneMatch(Netplay::isReconnecting);
        } finally {
            release.release();
        }
    }
}
