package dev.evenstep.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.Bytes;
import dev.evenstep.Dice;
import dev.evenstep.RoomCode;
import dev.evenstep.journal.JournalEntry;
import dev.evenstep.journal.JournalStore;
import dev.evenstep.lobby.Reservation;
import dev.evenstep.lobby.RoomEnvironment;
import dev.evenstep.net.Home;
import dev.evenstep.net.Network;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.backup.BackupLink;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.net.store.SeatToken;
import dev.evenstep.net.trust.AesGcmPacketCipher;
import dev.evenstep.room.Room;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A hosting player writes its room's journal itself, so its fallback server believes only what it can check. */
class ForgedJournalTest extends ServerFixture {
    private static final RoomCode CODE = new RoomCode("K7QM2");

    private final IoLoop loop = new IoLoop("evenstep-test");
    private final List<JournalEntry> entries = new ArrayList<>();
    private final Room room =
            new Room(CODE, SUM.info(), ENDLESS, new Dice(1)::nextLong, AesGcmPacketCipher::new, new RoomEnvironment() {
                @Override
                public JournalStore journal() {
                    return entries::add;
                }
            });

    @AfterEach
    void stopTheLoop() {
        IoLoop.stopAll(List.of(loop));
    }

    private void handOver(JournalEntry entry) throws IOException, InterruptedException {
        serve();
        Network network = Network.defaults().withHome(Home.at(folder.resolve("host")));
        BackupLink link = BackupLink.open(loop, ServerAddress.parse(address()), network, "", SeatToken.random());
        BackupLink.await(link.prepare(CODE, entry, Bytes.EMPTY), TIMEOUT);
        BackupLink.await(link.run(CODE), TIMEOUT);
    }

    @Test
    void anHonestOneIsTakenOver() throws Exception {
        handOver(room.handOver(0));
        assertThat(status("rooms")).isOne();
    }

    @Test
    void oneThatClaimsAReservationIsRefused() {
        var roster = List.of(new Reservation.Player("ann", Bytes.EMPTY), new Reservation.Player("bob", Bytes.EMPTY));
        room.reserve(new Reservation("final", Bytes.EMPTY, roster, 60), 0);
        assertThatThrownBy(() -> handOver(room.handOver(0))).hasMessageContaining("Only a server can reserve");
    }

    @Test
    void oneThatMayStillGrowIsNotRecovered() {
        room.advance(0);
        assertThatThrownBy(() -> handOver(entries.get(0))).hasMessageContaining("last entry");
    }
}
