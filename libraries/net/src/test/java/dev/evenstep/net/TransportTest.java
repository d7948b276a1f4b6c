package dev.evenstep.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Delivery;
import dev.evenstep.Mode;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Refusal;
import dev.evenstep.RoomCode;
import dev.evenstep.Transport;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Guests that reach a host through a relay of the game's own. */
class TransportTest extends SocketFixture {
    private final AtomicInteger unreliable = new AtomicInteger();
    private final AtomicInteger connections = new AtomicInteger();
    private Runnable breakConnection = () -> {};

    /** Loses every third message that may be lost. */
    private Transport.Sender lossy(Transport.Sender to) {
        return new Transport.Sender() {
            @Override
            public void send(byte[] message, Delivery delivery) {
                if (delivery == Delivery.RELIABLE || unreliable.incrementAndGet() % 3 != 0) {
                    to.send(message, delivery);
                }
            }

            @Override
            public void close() {
                to.close();
            }
        };
    }

    private Netplay<Sum> joinByRelay(Hosted<Sum> host, RoomCode code) {
        Transport relay = incoming -> {
            connections.incrementAndGet();
            Transport.Sender toRoom = host.transport().orElseThrow().connect(lossy(incoming));
            breakConnection = toRoom::close;
            return lossy(toRoom);
        };
        return seat(Evenstep.join(relay, code, Sum.TYPE, Sum.KEYS, new Options(), Home.at(folder.resolve("relayed"))));
    }

    @ParameterizedTest
    @EnumSource(Mode.class)
    void aRelayedGuestPlaysInEveryMode(Mode mode) throws IOException {
        Hosted<Sum> host = host(Sum.ticks(30).withMode(mode));

        Netplay<Sum> guest = joinByRelay(host, host.invite().code());

        assertAgreeAt(30, host.netplay(), guest);
        assertThat(guest.game().totals).isEqualTo(host.netplay().game().totals);
    }

    /** With views nobody waits for a slow guest, so this match has no tick limit. */
    @ParameterizedTest
    @EnumSource(Mode.class)
    void eachSideGetsTheOthersInputThroughALossyRelay(Mode mode) throws IOException {
        Hosted<Sum> host = host(Sum.endless().withMode(mode));

        Netplay<Sum> guest = joinByRelay(host, host.invite().code());

        until(() -> host.netplay().game().totals[1] > 0 && guest.game().totals[0] > 0 && unreliable.get() > 10);
        assertThat(guest.ending()).isEmpty();
        assertThat(connections).hasValue(1);
    }

    @Test
    void aBrokenConnectionIsOpenedAgainAndNothingIsLost() throws IOException {
        Hosted<Sum> host = host(Sum.ticks(40));
        Netplay<Sum> guest = joinByRelay(host, host.invite().code());
        until(() -> guest.tick() > 10);

        breakConnection.run();

        assertAgreeAt(40, host.netplay(), guest);
        assertThat(connections).hasValue(2);
    }

    @Test
    void datagramsThatStillPassDoNotHideAStreamThatHasStopped() throws IOException {
        Hosted<Sum> host = host(Sum.endless());
        var stopped = new AtomicBoolean();
        Transport relay = incoming -> {
            boolean first = connections.incrementAndGet() == 1;
            Transport.Sender toRoom = host.transport().orElseThrow().connect(incoming);
            return new Transport.Sender() {
                @Override
                public void send(byte[] message, Delivery delivery) {
                    if (!first || !stopped.get() || delivery == Delivery.UNRELIABLE) {
                        toRoom.send(message, delivery);
                    }
                }

                @Override
                public void close() {
                    toRoom.close();
                }
            };
        };
        Netplay<Sum> guest = seat(Evenstep.join(
                relay, host.invite().code(), Sum.TYPE, Sum.KEYS, new Options(), Home.at(folder.resolve("relayed"))));
        until(() -> guest.tick() > 10);

        stopped.set(true);
        guest.pause();

        until(() -> host.netplay().paused().isPresent());
        assertThat(connections).hasValue(2);
    }

    @Test
    void aRelayedGuestNeedsTheRoomsCode() throws IOException {
        Hosted<Sum> host = host(Sum.endless());
        var wrong = new RoomCode(host.invite().code().text().equals("AAAAA") ? "BBBBB" : "AAAAA");

        assertRefused(joinByRelay(host, wrong), Refusal.Reason.NO_SUCH_ROOM, wrong.text());
    }

    @Test
    void aKickedGuestStaysOut() throws IOException {
        Hosted<Sum> host = host(Sum.endless());
        Netplay<Sum> guest = joinByRelay(host, host.invite().code());
        until(() -> guest.me().isPresent());

        host.netplay().kick(guest.me().orElseThrow().id());
        assertRefused(guest, Refusal.Reason.KICKED, "removed you");

        assertRefused(joinByRelay(host, host.invite().code()), Refusal.Reason.KICKED, "does not let you in again");
    }
}
