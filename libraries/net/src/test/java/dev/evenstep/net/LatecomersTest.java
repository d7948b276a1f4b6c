package dev.evenstep.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Ending;
import dev.evenstep.Events;
import dev.evenstep.GameType;
import dev.evenstep.Limits;
import dev.evenstep.Lobby;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Viewing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class LatecomersTest extends SocketFixture {
    private static final GameType<GameQuirk> UNTIL_THE_THIRD_PLAYS = GameQuirk.type((sum, tick) -> {
        if (sum.totals[2] > 1000) {
            tick.finish();
        }
    });

    @Test
    @Tag("system")
    void aLateSpectatorAndALatePlayerStartFromSnapshotsAndAgreeWithTheRest() throws IOException {
        var host = Evenstep.host(
                UNTIL_THE_THIRD_PLAYS,
                Sum.endless().withSeats(3),
                GameQuirk.KEYS,
                new Options().spectate(Duration.ZERO),
                network("host"));
        var owner = seat(host.netplay());
        enter(host.invite(), "first", new Options());
        enter(host.invite(), "second", new Options());
        until(() -> owner.lobby()
                .filter(lobby -> lobby.members().size() == 3)
                .filter(Lobby::allReady)
                .isPresent());
        owner.start();
        until(() -> owner.tick() > 320);

        var spectator = enter(host.invite(), "spectator", new Options().spectate(Duration.ZERO));
        until(() -> spectator.phase() == Netplay.Phase.PLAYING);
        var player = enter(host.invite(), "player", new Options());

        Ending ending = endingOf(player);
        assertThat(ending.reason()).as(ending.message()).isEqualTo(Ending.Reason.FINISHED);
        assertThat(members.stream().map(this::endingOf)).containsOnly(ending);
        assertThat(owner.seats()).isEmpty();
        assertThat(folder.resolve("spectator/tokens")).isNotEmptyDirectory();
        for (String late : new String[] {"spectator", "player"}) {
            Viewing<GameQuirk> viewing = Evenstep.replay(replayOf(late), UNTIL_THE_THIRD_PLAYS, Events.NONE);
            assertThat(viewing.start()).isGreaterThan(300);
            viewing.speed(16);
            until(() -> {
                viewing.update();
                return viewing.isOver();
            });
            assertThat(viewing.game().sum().mixed).isEqualTo(owner.game().sum().mixed);
        }
    }

    private Netplay<GameQuirk> enter(Invite invite, String name, Options options) {
        options.record(() -> Files.newOutputStream(replayOf(name)));
        return seat(Evenstep.join(invite, UNTIL_THE_THIRD_PLAYS, GameQuirk.KEYS, options, network(name)));
    }

    private Path replayOf(String name) {
        return folder.resolve(name + ".replay");
    }

    @Test
    @Tag("system")
    void aWholeRoomMayComeFromOneAddressAtOnce() throws IOException {
        GameType<Sum> type =
                GameType.builder("sum", Sum::new).seats(2, Limits.LOCAL_SEATS).build();
        var host = Evenstep.host(
                type,
                type.rules().withSeats(Limits.LOCAL_SEATS),
                Sum.KEYS,
                new Options().autoStart(false),
                network("host"));
        seat(host.netplay());

        for (int member = 1; member < Limits.LOCAL_SEATS + Limits.SPECTATORS; member++) {
            var options = member < Limits.LOCAL_SEATS ? new Options() : new Options().spectate(Duration.ZERO);
            seat(Evenstep.join(host.invite(), type, Sum.KEYS, options.autoStart(false), network("guest")));
        }

        members.forEach(this::assertAdmitted);
    }
}
