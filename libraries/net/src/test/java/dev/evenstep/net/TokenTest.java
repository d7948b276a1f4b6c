package dev.evenstep.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.GameType;
import dev.evenstep.Late;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Refusal;
import dev.evenstep.net.store.SeatToken;
import dev.evenstep.net.store.TokenFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class TokenTest extends SocketFixture {
    private List<Path> tokens() throws IOException {
        return filesIn(folder.resolve("guest/tokens"));
    }

    @Test
    @Tag("system")
    void theLivingKeepTheirSeatsAndADeadProcessLeavesItsOwnToTheNext() throws Exception {
        var host = host(Sum.endless().withSeats(4).withLate(Late.FILL));
        var first = join(host.invite());
        assertAdmitted(first);
        var second = join(host.invite());
        assertAdmitted(second);
        Process third =
                spawn(LeavingTest.Hasty.class, folder.toString(), host.invite().toString(), "crash");
        try {
            until(() -> !third.isAlive());
        } finally {
            third.destroyForcibly().waitFor();
        }

        var heir = join(host.invite());
        until(() -> heir.phase() == Netplay.Phase.PLAYING);

        assertThat(List.of(first.seats(), second.seats(), heir.seats()))
                .containsExactly(List.of(1), List.of(2), List.of(3));
        assertThat(members).allMatch(member -> member.refusal().isEmpty());
        assertThat(tokens()).hasSize(3);
        for (Path token : tokens()) {
            assertOwnerOnly(token);
            assertThat(token.getFileName().toString()).matches("[0-9a-f]{32}-[0-9a-f]{8}");
        }
    }

    @Test
    void aTokenGoesWhenItsMemberLeavesOrTheRoomCloses() throws IOException {
        var host = host(Sum.endless().withSeats(4));
        var leaver = join(host.invite());
        var stayer = join(host.invite());
        members.forEach(this::assertAdmitted);
        assertThat(tokens()).hasSize(2);

        leaver.close();
        assertThat(tokens())
                .singleElement()
                .satisfies(file -> assertThat(file).content().matches("version 3\n([0-9a-f]{32}\n){2}"));

        host.close();
        assertRefused(stayer, Refusal.Reason.HOST_LOST, "closed the room");
        stayer.close();
        assertThat(tokens()).isEmpty();
    }

    @Test
    void aTokenStaysWhileTheRoomMayStillKeepItsSeat() throws IOException {
        try (var proxy = Proxy.to(host(Sum.endless()).invite())) {
            var guest = join(proxy.invite());
            until(() -> guest.tick() > 3);
            proxy.blockStreams(true);
            proxy.dropGuestsDatagrams();
            proxy.cutStreams();
            until(() -> proxy.connections.get() > 1);
            guest.close();
            proxy.blockStreams(false);

            GameType<Sum> other = GameType.builder("other", Sum::new).build();
            var mistaken = seat(Evenstep.join(proxy.invite(), other, Sum.KEYS, new Options(), network("guest")));
            assertRefused(mistaken, Refusal.Reason.GAME_MISMATCH, "sum");
            mistaken.close();

            var again = join(proxy.invite());
            until(() ->
                    again.phase() == Netplay.Phase.PLAYING || again.refusal().isPresent());
            assertThat(again.seats()).as("%s", again.refusal()).containsExactly(1);
            again.close();
            assertThat(tokens()).isEmpty();
        }
    }

    @Test
    void onlyOldTokensThatNobodyHoldsArePurged() throws IOException {
        Home home = Home.at(folder.resolve("guest"));
        var dayOld = FileTime.from(Instant.now().minus(Duration.ofHours(25)));
        TokenFile.create(home, at("old.test", 1), SeatToken.random()).release(false);
        Path old = tokens().get(0);
        TokenFile held = TokenFile.create(home, at("held.test", 1), SeatToken.random());
        for (Path token : tokens()) {
            Files.setLastModifiedTime(token, dayOld);
        }
        TokenFile.create(home, at("recent.test", 1), SeatToken.random()).release(false);

        assertThat(TokenFile.inherit(home, at("new.test", 1))).isEmpty();

        assertThat(tokens()).hasSize(2).doesNotContain(old);
        held.release(false);
    }

    @Test
    void aDamagedTokenOrAHomeThatCannotBeWrittenDoesNotStopAJoin() throws IOException {
        Invite invite = host(Sum.endless().withSeats(4)).invite();
        TokenFile.create(Home.at(folder.resolve("guest")), invite, SeatToken.random())
                .release(false);
        Files.write(tokens().get(0), new byte[] {-1, 0, 'v'});
        Files.writeString(folder.resolve("file"), "not a folder");

        assertAdmitted(join(invite));
        assertAdmitted(join(invite, network("file")));
        assertThat(tokens()).hasSize(2);
    }
}
