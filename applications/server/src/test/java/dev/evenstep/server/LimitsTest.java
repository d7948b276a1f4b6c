package dev.evenstep.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;
import dev.evenstep.Lobby;
import dev.evenstep.Options;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.RoomCode;
import dev.evenstep.net.Evenstep;
import dev.evenstep.net.Hosted;
import dev.evenstep.net.Network;
import dev.evenstep.protocol.Credentials;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Ack;
import dev.evenstep.protocol.Message.Ask;
import dev.evenstep.protocol.Message.ChangeAccess;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.Create;
import dev.evenstep.protocol.Message.Created;
import dev.evenstep.protocol.Message.ForeignHello;
import dev.evenstep.protocol.Message.Hello;
import dev.evenstep.protocol.Message.Leave;
import dev.evenstep.protocol.Message.Playing;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.Message.Resume;
import dev.evenstep.protocol.Message.Start;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.protocol.Message.Welcome;
import dev.evenstep.server.config.EffectiveLimits;
import io.netty.channel.epoll.Epoll;
import java.net.DatagramSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest extends ServerFixture {
    @Test
    void aBadFirstMessageGetsItsReason() throws Exception {
        serve();

        assertThat(refusal(new ForeignHello(99))).isEqualTo(Reason.VERSION_MISMATCH);
        assertThat(refusal(new Start(1))).isEqualTo(Reason.BAD_MESSAGE);
        assertThat(peer().send(new byte[] {-1}).next(Refused.class).refusal().reason())
                .isEqualTo(Reason.BAD_MESSAGE);
        assertThat(refusal(new Create(SUM.info(), ENDLESS.withSeats(9), "", "", false)))
                .isEqualTo(Reason.BAD_RULES);
        assertThat(refusal(hello(new RoomCode("AAAAA"), ""))).isEqualTo(Reason.NO_SUCH_ROOM);
        assertThat(status("rooms")).isZero();
    }

    @ParameterizedTest
    @CsvSource({"rooms, SERVER_FULL", "rooms_per_address, RATE_LIMITED"})
    void roomsAreLimitedUntilOneCloses(String limit, Reason reason) throws Exception {
        serve("limits." + limit + " = 1");
        create(ENDLESS);

        assertThat(refusal(CREATE)).isEqualTo(reason);

        ctl.post("close", Map.of("room", "1"));
        until(() -> status("rooms") == 0);
        assertThat(answer(CREATE)).isInstanceOf(Created.class);
    }

    @ParameterizedTest
    @CsvSource({"members, SERVER_FULL", "members_per_address, RATE_LIMITED"})
    void theLimitOnMembersBarsOnlyNewcomers(String limit, Reason reason) throws Exception {
        serve("limits." + limit + " = 3");
        RoomCode first = create(ENDLESS);
        RoomCode second = create(ENDLESS);
        Hello member = hello(first, "");
        enter(member);
        enter(hello(first, ""));
        assertThat(refusal(hello(first, ""))).isEqualTo(Reason.ROOM_FULL);
        enter(hello(second, ""));

        assertThat(refusal(hello(second, ""))).isEqualTo(reason);

        enter(member).send(new Leave());
        untilLogged("member 1 left");
        enter(hello(second, ""));
    }

    @Test
    void aKeyIsNeededToCreateButNotToJoinAndCannotBeGuessedWithoutLimit() throws Exception {
        serve("rooms.create_key = 'sesame'", "limits.wrong_codes_per_minute_per_address = 1");
        var right = new Create(SUM.info(), ENDLESS, "sesame", "", false);

        assertThat(refusal(CREATE)).isEqualTo(Reason.UNAUTHORISED);
        enter(hello(create(right), ""));
        assertThat(refusal(new Create(SUM.info(), ENDLESS, "barley", "", false)))
                .isEqualTo(Reason.UNAUTHORISED);
        assertThat(refusal(right)).isEqualTo(Reason.RATE_LIMITED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"wrong_codes_per_minute", "wrong_codes_per_minute_per_address"})
    void aSpentBudgetHidesEveryPrivateRoomButLocksNoMemberOut(String limit) throws Exception {
        serve("limits." + limit + " = 1");
        RoomCode code = create(ENDLESS);
        RoomCode listed = create(ENDLESS);
        RoomCode wrong = otherThan(code);
        RoomCode unentered = create(ENDLESS);
        enter(hello(listed, "")).send(new ChangeAccess(Lobby.Access.LISTED));
        untilLogged("room 2 is now listed");
        Hello member = hello(code, "");
        int link = peer().send(member).next(Welcome.class).link();
        Bytes stranger = hello(code, "").token();
        assertThat(answer(new Resume(code, stranger, link, 0, 0, 0)))
                .isEqualTo(answer(new Resume(wrong, stranger, link, 0, 0, 0)));

        assertThat(refusal(ask(wrong))).isEqualTo(Reason.NO_SUCH_ROOM);

        for (Message guess : List.of(ask(wrong), ask(code), hello(wrong, ""), hello(code, ""))) {
            assertThat(refusal(guess)).isEqualTo(Reason.RATE_LIMITED);
        }
        assertThat(peer().send(new Resume(code, member.token(), link, 0, 0, 0)).next())
                .isInstanceOf(Ack.class);
        assertThat(answer(ask(code, member.token()))).isInstanceOf(Playing.class);
        enter(member);
        enter(hello(listed, ""));
        enter(hello(unentered, ""));
    }

    @Test
    void aHostedRoomLimitsWrongCodesToo() throws Exception {
        Network network = Network.defaults().withHome(home()).withBind(LOOPBACK).withPort(0);
        try (Hosted<Sum> host = Evenstep.host(SUM, ENDLESS.withSeats(4), (game, input) -> {}, new Options(), network)) {
            port = host.invite().port();
            RoomCode code = host.invite().code();
            Hello member = hello(code, "");
            enter(member);

            int guesses = 0;
            while (refusal(ask(otherThan(code))) == Reason.NO_SUCH_ROOM) {
                guesses++;
            }

            assertThat(guesses).isBetween(10, 20);
            assertThat(refusal(ask(code))).isEqualTo(Reason.RATE_LIMITED);
            assertThat(answer(ask(code, member.token()))).isInstanceOf(Playing.class);
            enter(member);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"connections", "connections_per_address", "handshakes", "handshakes_per_address"})
    void aConnectionTooManyIsToldSoOrCutWhileCtlStillAnswers(String limit) throws Exception {
        serve("limits." + limit + " = 1", "limits.handshake_seconds = 600");
        try (var first = new Socket(LOOPBACK, port);
                var second = new Socket(LOOPBACK, port)) {
            assertThat(refusal(CREATE)).isEqualTo(Reason.RATE_LIMITED);
            RawWebSocket.awaitEnd(second);
            until(() -> status("connections") == 1);
            first.shutdownOutput();
            until(() -> status("connections") == 0);
        }
        assertThat(answer(CREATE)).isInstanceOf(Created.class);
    }

    @Test
    void spectatorsAreLimited() throws Exception {
        serve("limits.spectators_per_room = 0");

        assertThat(refusalOf(join(create(ENDLESS), new Options().spectate(Duration.ZERO)))
                        .reason())
                .isEqualTo(Reason.ROOM_FULL);
    }

    @Test
    void aMemberThatSendsTooManyMessagesIsPutOut() throws Exception {
        serve("limits.messages_per_second = 1");
        RawWebSocket chatty = enter(hello(create(ENDLESS), ""));

        for (int i = 0; i < 2000; i++) {
            chatty.send(new Ack(0));
        }

        assertThat(chatty.next(Refused.class).refusal().reason()).isEqualTo(Reason.RATE_LIMITED);
    }

    @Test
    void aMemberThatSendsTooManyBytesIsPutOut() throws Exception {
        serve("limits.bytes_per_second = 1", "limits.messages_per_second = 100000");
        RawWebSocket bulky = enter(hello(create(ENDLESS), ""));
        Bytes piece = Bytes.of(new byte[16 << 10]);

        for (int sent = 0; sent < 7 << 19; sent += piece.size()) {
            bulky.send(new Chunk(TransferKind.SETUP, 1, Limits.SETUP_BYTES, sent % Limits.SETUP_BYTES, piece));
        }

        assertThat(bulky.next(Refused.class).refusal().reason()).isEqualTo(Reason.RATE_LIMITED);
    }

    @Test
    void anInviteIsNeverAGuessAndAWrongOneTellsNothing() throws Exception {
        String key = "a key that nobody could ever guess";
        serve("[rooms]", "create_key = '" + key + "'");
        var create = new Create(SUM.info(), ENDLESS, key, "", false);
        var created = (Created) answer(create);
        enter(hello(created.code(), ""));
        Bytes token = hello(created.code(), "").token();
        var forged = new Credentials("A".repeat(16), "", List.of());
        for (int guess = 0; guess < 12; guess++) {
            assertThat(refusal(new Ask(created.code(), token, forged))).isEqualTo(Reason.NO_SUCH_ROOM);
        }
        assertThat(answer(ask(created.code()))).isInstanceOf(Playing.class);

        while (refusal(ask(otherThan(created.code()))) == Reason.NO_SUCH_ROOM) {
            // A neighbour spends the address's budget.
        }

        assertThat(refusal(ask(created.code()))).isEqualTo(Reason.RATE_LIMITED);
        enter(hello(created.code(), "").with(token, new Credentials(created.secret(), "", List.of())));
        assertThat(answer(create)).isInstanceOf(Created.class);
    }

    @Test
    void theUdpQueueGrowsWithTheMembersAndPastThatTheMembersFollowTheQueue() throws Exception {
        assumeTrue(Epoll.isAvailable());
        serve("[limits]", "members = 100000000", "connections = 100000000");
        int oneSocket;
        try (var probe = new DatagramSocket(0, LOOPBACK)) {
            probe.setReceiveBufferSize(4 << 20);
            oneSocket = probe.getReceiveBufferSize();
        }

        assertThat(status("udpQueueBytes")).isEqualTo(oneSocket * EffectiveLimits.maxUdpSockets());
        assertThat(status("memberLimit"))
                .isLessThanOrEqualTo(status("udpQueueBytes") / 512)
                .isLessThan(status("connectionLimit"));
        assertAgree(duel(create(ENDLESS.withTickLimit(60))), 60);
    }
}
