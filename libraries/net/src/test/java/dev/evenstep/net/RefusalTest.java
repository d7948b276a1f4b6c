package dev.evenstep.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.Bytes;
import dev.evenstep.GameType;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.RoomCode;
import dev.evenstep.net.store.InstallationId;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.ForeignHello;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.MessageCodec;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RefusalTest extends SocketFixture {
    @Test
    void aPortInUseIsNamed() throws IOException {
        try (var tcp = new ServerSocket(0, 1, LOOPBACK)) {
            assertCannotHost("TCP", tcp.getLocalPort());
        }
        try (var udp = new DatagramSocket(0, LOOPBACK)) {
            assertCannotHost("UDP", udp.getLocalPort());
            new ServerSocket(udp.getLocalPort(), 1, LOOPBACK).close();
        }
    }

    private void assertCannotHost(String protocol, int port) {
        assertThatThrownBy(() -> host(Sum.endless(), network("host").withPort(port)))
                .isInstanceOf(IOException.class)
                .hasMessageContainingAll(protocol + " port " + port, "already in use")
                .message()
                .hasLineCount(1);
    }

    @Test
    void aWrongCodeFindsNoRoom() throws IOException {
        Invite real = host(Sum.endless()).invite();
        var code = real.code().equals(CODE) ? new RoomCode("AAAAA") : CODE;
        var wrong = new Invite(real.host(), real.port(), code, real.pin());

        assertRefused(join(wrong), Reason.NO_SUCH_ROOM, code.text());
        assertThatThrownBy(() -> Evenstep.ask(wrong, network("guest")))
                .isInstanceOfSatisfying(
                        RefusedException.class,
                        e -> assertThat(e.refusal().reason()).isEqualTo(Reason.NO_SUCH_ROOM));
    }

    @Test
    void aFullRoomSaysSo() throws IOException {
        var host = host(Sum.endless());
        assertAdmitted(join(host.invite()));

        assertRefused(join(host.invite()), Reason.ROOM_FULL, "no free seat");
    }

    @Test
    void anotherGameIsRefused() throws IOException {
        GameType<Sum> other = GameType.builder("other", Sum::new).build();
        var guest = Evenstep.join(host(Sum.endless()).invite(), other, Sum.KEYS, new Options(), network("guest"));

        assertRefused(seat(guest), Reason.GAME_MISMATCH, "sum");
    }

    @Test
    void anotherProtocolVersionIsRefused() throws Exception {
        try (var client = RawClient.open(host(Sum.endless()).invite().port())) {
            client.frame(
                    RawClient.FINAL | RawClient.BINARY, MessageCodec.encode(new ForeignHello(Message.VERSION + 1)));

            var refused = (Refused) MessageCodec.decode(client.nextPayload());
            assertThat(refused.refusal().reason()).isEqualTo(Reason.VERSION_MISMATCH);
        }
    }

    @Test
    void anUnknownNameIsUnreachable() {
        assertThat(System.getProperty("jdk.net.hosts.file"))
                .as("no test may ask a DNS server")
                .isNotNull();

        assertRefused(join(at("nowhere.test", 7420)), Reason.UNREACHABLE, "nowhere.test is unknown");
    }

    @Test
    void aClosedPortIsUnreachable() throws IOException {
        var host = host(Sum.endless());
        host.close();

        assertRefused(
                join(host.invite()),
                Reason.UNREACHABLE,
                "Nothing is listening",
                ":" + host.invite().port());
    }

    @Test
    void aSilentPortTimesOut() throws IOException {
        try (var silent = new ServerSocket(0, 1, LOOPBACK)) {
            var guest = join(
                    at("127.0.0.1", silent.getLocalPort()), network("guest").withTimeout(Duration.ofMillis(200)));

            assertRefused(guest, Reason.UNREACHABLE, "No answer", "200 ms");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "HTTP/1.1 400 Bad Request\r\n\r\n"})
    void somethingElseOnThePortIsNotAHost(String greeting) throws IOException {
        try (var other = new ServerSocket(0, 1, LOOPBACK)) {
            var guest = join(at("127.0.0.1", other.getLocalPort()));
            try (Socket accepted = other.accept()) {
                accepted.getOutputStream().write(greeting.getBytes(UTF_8));
                accepted.shutdownOutput();

                assertRefused(guest, Reason.UNREACHABLE, "not an Evenstep host");
            }
        }
        assertThat(folder.resolve("guest")).doesNotExist();
    }

    @Test
    void aKickedPlayerCannotComeBackAtAnyAddressOfTheHostButItsNeighbourCan() throws IOException {
        Hosted<Sum> host = host(Sum.endless());
        Netplay<Sum> kicked = join(host.invite());
        assertAdmitted(kicked);
        host.netplay().kick(kicked.me().orElseThrow().id());
        until(() -> kicked.phase() == Netplay.Phase.CLOSED);
        kicked.close();

        assertRefused(join(host.invite()), Refusal.Reason.KICKED, "does not let you in again");
        assertRefused(join(unpinned("localhost", host.invite())), Refusal.Reason.KICKED, "does not let you in again");
        assertAdmitted(join(host.invite(), network("neighbour")));
    }

    @Test
    void theIdsThatAKickBansAreNoUseToAnotherServerOrRoom() {
        Home home = Home.at(folder);
        Invite invite = Invite.parse("one.example/K7QM2");
        List<Bytes> ids = InstallationId.forRoom(home, invite, "A".repeat(26));

        assertThat(InstallationId.forRoom(home, invite, "A".repeat(26)))
                .hasSize(2)
                .isEqualTo(ids);
        assertThat(InstallationId.forRoom(home, Invite.parse("two.example/K7QM2"), "B".repeat(26)))
                .doesNotContainAnyElementsOf(ids);
        assertThat(InstallationId.forRoom(home, Invite.parse("one.example/K7QM3"), "A".repeat(26)))
                .doesNotContainAnyElementsOf(ids);
    }

    @Test
    void wrongCodesFromOneAddressKeepOutNoInvite() throws Exception {
        Invite invite = host(Sum.endless()).invite();
        var wrong = new RoomCode(invite.code().equals(CODE) ? "AAAAA" : "K7QM2");
        for (int guess = 0; guess < 12; guess++) {
            refusalOf(join(invite.server().invite(wrong), network("guesser")));
        }

        assertRefused(join(invite.server().invite(invite.code())), Refusal.Reason.RATE_LIMITED, "whole invite");
        assertRefused(
                join(new Invite(invite.server(), invite.code(), Optional.of("A".repeat(16)))),
                Refusal.Reason.NO_SUCH_ROOM,
                "invite");
        assertThat(Evenstep.ask(invite, network("guest"))).isEqualTo(Sum.TYPE.info());
        assertAdmitted(join(invite));
    }
}
