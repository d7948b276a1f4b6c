package dev.evenstep.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Bytes;
import dev.evenstep.Delivery;
import dev.evenstep.Ending;
import dev.evenstep.Events;
import dev.evenstep.Late;
import dev.evenstep.Lobby;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ReconnectTest extends SocketFixture {
    private static final class Notes implements Events {
        final List<Integer> heard = new ArrayList<>();

        @Override
        public void note(Lobby.Member from, Bytes bytes) {
            heard.add((int) bytes.toArray()[0]);
        }
    }

    @Test
    void playGoesOnWhileTheStreamIsCutAndNoNoteIsLostOrDoubled() throws IOException {
        var absences = new AtomicInteger();
        var type = GameQuirk.type((sum, tick) -> absences.addAndGet(tick.present(0) && tick.present(1) ? 0 : 1));
        var atHost = new Notes();
        var atGuest = new Notes();
        var host = Evenstep.host(
                type, Sum.endless().withLate(Late.FILL), GameQuirk.KEYS, new Options().events(atHost), network("host"));
        seat(host.netplay());
        try (var proxy = Proxy.to(host.invite())) {
            var guest = seat(Evenstep.join(
                    proxy.invite(), type, GameQuirk.KEYS, new Options().events(atGuest), network("guest")));
            until(() -> guest.tick() > 3);
            everyoneSends(1);
            until(() -> atHost.heard.size() == 1 && atGuest.heard.size() == 1);

            proxy.blockStreams(true);
            everyoneSends(2);
            until(() -> proxy.swallowedBytes.get() > 0);
            proxy.cutStreams();
            everyoneSends(3);
            int cutAt = guest.tick();
            long sentAtCut = guest.stats().traffic().sentPackets();
            // Longer than FILL waits for a silent seat.
            until(() -> guest.tick() > cutAt + 150 && proxy.connections.get() > 1);
            assertThat(atHost.heard).containsExactly(1);
            proxy.blockStreams(false);
            until(() -> atHost.heard.contains(3));
            everyoneSends(4);
            until(() -> atHost.heard.contains(4) && atGuest.heard.contains(4));

            assertThat(atHost.heard).containsExactly(1, 2, 3, 4).isEqualTo(atGuest.heard);
            assertThat(absences).hasValue(0);
            assertThat(guest.stats().traffic().sentPackets()).isGreaterThan(sentAtCut);
            guest.close();
            assertThat(endingOf(host.netplay()).reason()).isEqualTo(Ending.Reason.LEFT);
        }
    }

    private void everyoneSends(int note) {
        members.forEach(member -> member.send(Netplay.EVERYONE, Bytes.of((byte) note), Delivery.RELIABLE));
    }

    @Test
    void theRoomFollowsAGuestToANewUdpAddress() throws IOException {
        var host = host(Sum.ticks(60));
        try (var proxy = Proxy.to(host.invite())) {
            var guest = join(proxy.invite());
            until(() -> guest.tick() > 3);

            proxy.changeSource();

            assertAgreeAt(60, host.netplay(), guest);
        }
    }

    @Test
    void aRedialAcceptsOnlyTheKeyThatTheFirstConnectionShowed() throws IOException {
        try (var proxy = Proxy.to(host(Sum.endless()).invite())) {
            var guest = join(unpinned("127.0.0.1", proxy.invite()));
            until(() -> guest.tick() > 3);
            // With no pin and no known host, a first connection would accept any key.
            Files.delete(folder.resolve("guest/known-hosts"));

            proxy.leadTo(host(Sum.endless(), network("other")).invite());
            proxy.cutStreams();

            assertRefused(guest, Refusal.Reason.HOST_LOST, "another key");
            assertThat(endingOf(guest).reason()).isEqualTo(Ending.Reason.HOST_LOST);
            assertThat(folder.resolve("guest/known-hosts")).doesNotExist();
        }
    }
}
