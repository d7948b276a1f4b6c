package dev.evenstep.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.Bytes;
import dev.evenstep.Controls;
import dev.evenstep.GameType;
import dev.evenstep.MatchResult;
import dev.evenstep.Mode;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.journal.JournalEntry;
import dev.evenstep.lobby.RoomEnvironment;
import dev.evenstep.net.Evenstep;
import dev.evenstep.net.Home;
import dev.evenstep.net.Hosted;
import dev.evenstep.net.Invite;
import dev.evenstep.net.Network;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.backup.BackupLink;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.net.store.SeatToken;
import dev.evenstep.net.trust.AesGcmPacketCipher;
import dev.evenstep.room.Room;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A hosting player quits, and its room goes on at a server or at a guest. Real kills are in the command's tests. */
class HostMigrationTest extends ServerFixture {
    private static final Controls<Sum> CONTROLS = (game, input) -> input.putByte(input.tick() / 3 + input.seat());
    private static final int TICKS = 150;

    private Network network() {
        return Network.defaults()
                .withHome(Home.at(folder.resolve("player" + players.size())))
                .withBind(LOOPBACK)
                .withPort(0);
    }

    private Hosted<Sum> host(Rules rules, Network network) throws IOException {
        Hosted<Sum> room = Evenstep.host(SUM, rules, CONTROLS, new Options().autoStart(false), network);
        players.add(room.netplay());
        return room;
    }

    private Hosted<Sum> guest(Invite invite, Options options) {
        Hosted<Sum> guest = Evenstep.enter(invite, SUM, CONTROLS, options, network());
        players.add(guest.netplay());
        return guest;
    }

    /** Returns the guests, once they know of a backup and are playing. */
    private List<Netplay<Sum>> playWithTwoGuests(Hosted<Sum> room, Options first) throws Exception {
        var guests = List.of(
                guest(room.invite(), first).netplay(),
                guest(room.invite(), new Options()).netplay());
        until(() -> guests.stream().allMatch(guest -> guest.backup().isPresent()));
        room.netplay().rematch();
        until(() -> guests.stream().allMatch(guest -> guest.tick() > 20));
        return guests;
    }

    @Test
    void theRoomGoesOnAtTheFallbackWhichGivesNoResultForIt() throws Exception {
        var results = new ConcurrentLinkedQueue<MatchResult>();
        serve(new Server.Launch(
                home(),
                Optional.empty(),
                Optional.of(LOOPBACK),
                Optional.of(0),
                List.of(SUM),
                List.of(results::add),
                Optional.empty(),
                Optional.empty(),
                Optional.empty()));
        Hosted<Sum> room =
                host(ENDLESS.withSeats(3).withTickLimit(TICKS), network().withFallback(ServerAddress.parse(address())));
        var guests = playWithTwoGuests(room, new Options());
        assertThat(guests.get(0).backup()).contains(address());

        room.close();

        assertAgree(guests, TICKS);
        var invite = new Invite(
                ServerAddress.parse(address()),
                room.invite().code(),
                room.invite().secret());
        Netplay<Sum> newcomer = guest(invite, new Options()).netplay();
        until(() -> newcomer.lobby().isPresent());
        assertThat(newcomer.lobby().orElseThrow().members()).hasSize(3);
        server.close();
        assertThat(results).isEmpty();
    }

    @Test
    void withoutAServerTheRoomGoesOnAtAGuestWhoHasOptedIn() throws Exception {
        Hosted<Sum> room = host(ENDLESS.withSeats(3).withTickLimit(TICKS), network());
        var guests = playWithTwoGuests(room, new Options().direct(true));

        room.close();

        assertAgree(guests, TICKS);
        guests.get(0).close();
        assertThat(refusalOf(guests.get(1)).message()).isEqualTo("The host closed the room.");
    }

    @Test
    void aRoomWithViewsIsGivenToNoGuest() throws Exception {
        GameType<Sum> hidden = GameType.builder("hidden", setup -> new Sum())
                .seats(2, 4)
                .modes(Mode.ROLLBACK, Mode.AUTHORITATIVE)
                .build();
        Hosted<Sum> room = Evenstep.host(hidden, hidden.rules().withSeats(4), CONTROLS, new Options(), network());
        players.add(room.netplay());
        for (int guests = 0; guests < 2; guests++) {
            players.add(Evenstep.join(room.invite(), hidden, CONTROLS, new Options().direct(true), network()));
        }
        until(() -> players.get(2).backup().isPresent());

        room.netplay().rules(hidden.rules().withSeats(4).withMode(Mode.AUTHORITATIVE));

        until(() -> players.get(2).backup().isEmpty());
    }

    @ParameterizedTest
    @CsvSource({
        "rooms.create_key = 'a key that is long enough', needs the right key",
        "limits.rooms = 10, lacks the code"
    })
    void aHostIsToldWhyTheServerWillNotHaveItsRoom(String setting, String cause) throws Exception {
        serve(setting);
        Hosted<Blocks> room = Evenstep.host(
                Blocks.TYPE,
                Blocks.TYPE.rules("royale"),
                Blocks.TYPE.bot(),
                new Options(),
                network().withFallback(ServerAddress.parse(address())));
        players.add(room.netplay());

        until(() -> room.fallbackTrouble().isPresent());

        assertThat(room.fallbackTrouble().orElseThrow()).contains(cause);
        assertThat(room.netplay().backup()).isEmpty();
    }

    @Test
    void aRoomThatOutgrowsItsHostsShareOfTheServerLosesItsFallback() throws Exception {
        serve("limits.members_per_address = 1");
        Hosted<Sum> room = host(ENDLESS.withSeats(3), network().withFallback(ServerAddress.parse(address())));
        until(() -> room.netplay().backup().isPresent());

        guest(room.invite(), new Options());

        until(() ->
                room.fallbackTrouble().isPresent() && room.netplay().backup().isEmpty());
        assertThat(room.fallbackTrouble().orElseThrow()).contains("allows one address");
    }

    /** A guest knows the room's code and its secret, and could make up the rest. */
    @Test
    void nobodyButTheHostCanReplaceItsJournal() throws Exception {
        serve();
        Hosted<Sum> room = host(ENDLESS, network().withFallback(ServerAddress.parse(address())));
        until(() -> room.netplay().backup().isPresent());
        RoomCode code = room.invite().code();
        JournalEntry forged = new Room(
                        code,
                        SUM.info(),
                        ENDLESS,
                        new SecureRandom()::nextLong,
                        AesGcmPacketCipher::new,
                        RoomEnvironment.NONE)
                .handOver(0);
        var loop = new IoLoop("test-forger");
        try {
            BackupLink link = BackupLink.open(loop, ServerAddress.parse(address()), network(), "", SeatToken.random());

            assertThatThrownBy(() -> link.prepare(code, forged, Bytes.EMPTY).get())
                    .hasMessageContaining("another room with that code");
        } finally {
            loop.stop();
        }
        assertThat(status("rooms")).isZero();
        assertThat(room.fallbackTrouble()).isEmpty();
    }
}
