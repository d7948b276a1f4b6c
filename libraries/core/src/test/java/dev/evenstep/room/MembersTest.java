package dev.evenstep.room;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Adder;
import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.GameType;
import dev.evenstep.Limits;
import dev.evenstep.Mode;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.RoomFixture;
import dev.evenstep.Rules;
import dev.evenstep.lobby.AuthResult;
import dev.evenstep.lobby.RoomEnvironment;
import dev.evenstep.protocol.Credentials;
import dev.evenstep.protocol.DatagramHeader;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Ack;
import dev.evenstep.protocol.Message.Assign;
import dev.evenstep.protocol.Message.Hello;
import dev.evenstep.protocol.Message.LobbyState;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.Message.Welcome;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.time.Nanos;
import dev.evenstep.transport.DatagramLink;
import dev.evenstep.transport.ResumableStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Members that speak to a room directly, and say only what a test has them say. */
class MembersTest {
    private static final GameInfo GAME = Adder.HELD.info();

    private final List<Message> heard = new ArrayList<>();
    private long now;

    private static Room room(GameInfo game, Rules rules) {
        return RoomFixture.newRoom(game, rules, RoomEnvironment.NONE);
    }

    private static Bytes token(int number) {
        return Bytes.of(
                ByteBuffer.allocate(MessageCodec.KEY_BYTES).putInt(number).array());
    }

    /** Says hello, and leaves in {@link #heard} all that the room answers. */
    private ControlConnection hello(
            Room room, GameInfo game, int token, AuthResult pass, String name, List<String> seats) {
        heard.clear();

        var own = new AtomicBoolean(true);
        ControlConnection connection = room.connect(
                RoomFixture.lineTo(bytes -> {
                    if (own.get()) {
                        heard.add(decode(bytes));
                    }
                }),
                pass);
        room.receive(connection, MessageCodec.encode(RoomFixture.hello(game, name, seats, token(token))), now);
        own.set(false);
        return connection;
    }

    private static Message decode(byte[] bytes) {
        try {
            return MessageCodec.decode(bytes);
        } catch (MalformedException e) {
            throw new AssertionError(e);
        }
    }

    private Reason refusal() {
        return ((Refused) heard.get(0)).refusal().reason();
    }

    @Test
    void aTokenGivesBackTheNameAndSeatsThatItHadAndNoMore() {
        Room room = room(GAME, Adder.HELD.rules());
        hello(room, GAME, 1, AuthResult.verified("user-1", "Ada"), "", List.of());

        hello(room, GAME, 1, AuthResult.ANYONE, "Admin", List.of("Admin", "Admin"));
        assertThat(room.lobby().orElseThrow().members()).singleElement().satisfies(member -> {
            assertThat(member.seats()).isEmpty();
            assertThat(List.of(member.name(), member.identity())).containsExactly("Ada", "user-1");
        });

        ControlConnection owner = hello(room, GAME, 1, AuthResult.ANYONE, "Admin", List.of("Admin"));
        room.receive(owner, MessageCodec.encode(new Assign(1, List.of(0))), now);
        assertThat(room.lobby().orElseThrow().players()).containsExactly("Ada", "");
    }

    @Test
    void aTicketsSubjectHasOneMemberAndAKickBansIt() {
        Room room = room(GAME, Adder.HELD.rules());
        AuthResult ada = AuthResult.verified("user-1", "");
        hello(room, GAME, 1, ada, "", List.of(""));

        hello(room, GAME, 2, ada, "", List.of(""));
        assertThat(refusal()).isEqualTo(Reason.UNAUTHORISED);
        room.kick(1, "Out.");
        hello(room, GAME, 3, ada, "", List.of(""));
        assertThat(refusal()).isEqualTo(Reason.KICKED);
        hello(room, GAME, 4, AuthResult.verified("user-2", ""), "", List.of(""));
        assertThat(heard.get(0)).isInstanceOf(Welcome.class);
    }

    @Test
    void theLargestLobbyCanStillBeDecoded() {
        GameType<Adder> crowd = GameType.builder("crowd", setup -> new Adder())
                .modes(Mode.ELECTED)
                .seats(1, Limits.SEATS)
                .build();
        Room room = room(crowd.info(), crowd.rules().withSeats(Limits.SEATS));
        String wide = "\uD83C\uDFAE";

        for (int member = 0; member < Limits.MEMBERS; member++) {
            AuthResult pass = AuthResult.verified(
                    member + wide.repeat(Limits.IDENTITY_CHARACTERS - 3), wide.repeat(Limits.NAME_CHARACTERS));
            hello(room, crowd.info(), member, pass, "", member < Limits.SEATS ? List.of("") : List.of());
        }

        assertThat(refusal()).isEqualTo(Reason.ROOM_FULL);
        assertThat(decode(MessageCodec.encode(new LobbyState(room.lobby().orElseThrow()))))
                .isInstanceOf(LobbyState.class);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aMemberThatKeepsSendingDatagramsMustAlsoAcknowledge(boolean acknowledges) {
        Room room = room(GAME, Adder.HELD.rules());
        ControlConnection connection = hello(room, GAME, 1, AuthResult.ANYONE, "", List.of(""));
        if (acknowledges) {
            room.receive(connection, MessageCodec.encode(new Ack(heard.size())), now);
        }
        DatagramLink link = DatagramLink.toRoom(
                (Welcome) heard.get(0),
                key -> RoomFixture.PLAIN,
                (datagram, length) -> room.receive((bytes, size) -> {}, datagram, length, now),
                new ResumableStream(null),
                (rtt, local, peer) -> {});

        for (; now < 125 * Nanos.SECOND; now += 100 * Nanos.MILLI) {
            link.idle(now);
            room.advance(now);
            assertThat(room.members()).as("after %d ns", now).isGreaterThanOrEqualTo(now < 119 * Nanos.SECOND ? 1 : 0);
        }

        assertThat(room.members()).isEqualTo(acknowledges ? 1 : 0);
    }

    @Test
    void aMemberWhoseLinkHasNoCipherIsNeverHeardOverUdp() throws MalformedException {
        Room room = RoomFixture.newRoom(Adder.HELD.info(), Adder.HELD.rules(), RoomEnvironment.NONE);
        var answers = new ArrayList<byte[]>();
        ControlConnection connection = room.connect(RoomFixture.lineTo(answers::add), AuthResult.ANYONE);
        var hello = new Hello(
                RoomFixture.CODE,
                Adder.HELD.info(),
                "",
                List.of(""),
                OptionalInt.empty(),
                token(1),
                Credentials.NONE,
                true);
        room.receive(connection, MessageCodec.encode(hello), 0);
        var datagram = new byte[64];
        DatagramHeader.write(datagram, ((Welcome) MessageCodec.decode(answers.get(0))).link(), 0);

        assertThat(room.receive((bytes, length) -> {}, datagram, datagram.length, 0))
                .isFalse();
    }
}
