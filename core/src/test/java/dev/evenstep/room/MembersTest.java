package dev.evenstep.room;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Adder;
import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.GameType;
import dev.evenstep.Limits;
import dev.evenstep.Mode;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.Rig;
import dev.evenstep.Rules;
import dev.evenstep.link.Link;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message;
import dev.evenstep.wire.Message.Assign;
import dev.evenstep.wire.Message.Beat;
import dev.evenstep.wire.Message.Hello;
import dev.evenstep.wire.Message.LobbyState;
import dev.evenstep.wire.Message.Refused;
import dev.evenstep.wire.Message.Welcome;
import dev.evenstep.wire.Messages;
import dev.evenstep.wire.Nanos;
import dev.evenstep.wire.Resumable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.SplittableRandom;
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
        return new Room(Rig.CODE, game, rules, new SplittableRandom(1), Keeper.NONE);
    }

    private static Bytes token(int number) {
        return Bytes.of(ByteBuffer.allocate(Messages.KEY_BYTES).putInt(number).array());
    }

    /** Says hello, and leaves in {@link #heard} all that the room answers. */
    private Connection hello(Room room, GameInfo game, int token, Pass pass, String name, List<String> seats) {
        heard.clear();

        var own = new AtomicBoolean(true);
        Connection connection = room.connect(
                Rig.lineTo(bytes -> {
                    if (own.get()) {
                        heard.add(decode(bytes));
                    }
                }),
                pass);
        room.receive(
                connection,
                Messages.encode(new Hello(Rig.CODE, game, name, seats, OptionalInt.empty(), token(token), "")),
                now);
        own.set(false);
        return connection;
    }

    private static Message decode(byte[] bytes) {
        try {
            return Messages.decode(bytes);
        } catch (Malformed e) {
            throw new AssertionError(e);
        }
    }

    private Reason refusal() {
        return ((Refused) heard.get(0)).refusal().reason();
    }

    @Test
    void aTokenGivesBackTheNameAndSeatsThatItHadAndNoMore() {
        Room room = room(GAME, Adder.HELD.rules());
        hello(room, GAME, 1, Pass.verified("user-1", "Ada"), "", List.of());

        hello(room, GAME, 1, Pass.ANYONE, "Admin", List.of("Admin", "Admin"));
        assertThat(room.lobby().orElseThrow().members()).singleElement().satisfies(member -> {
            assertThat(member.seats()).isEmpty();
            assertThat(List.of(member.name(), member.identity())).containsExactly("Ada", "user-1");
        });

        Connection owner = hello(room, GAME, 1, Pass.ANYONE, "Admin", List.of("Admin"));
        room.receive(owner, Messages.encode(new Assign(1, List.of(0))), now);
        assertThat(room.lobby().orElseThrow().players()).containsExactly("Ada", "");
    }

    @Test
    void aTicketsSubjectHasOneMemberAndAKickBansIt() {
        Room room = room(GAME, Adder.HELD.rules());
        Pass ada = Pass.verified("user-1", "");
        hello(room, GAME, 1, ada, "", List.of(""));

        hello(room, GAME, 2, ada, "", List.of(""));
        assertThat(refusal()).isEqualTo(Reason.UNAUTHORISED);
        room.kick(1, "Out.");
        hello(room, GAME, 3, ada, "", List.of(""));
        assertThat(refusal()).isEqualTo(Reason.KICKED);
        hello(room, GAME, 4, Pass.verified("user-2", ""), "", List.of(""));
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
            Pass pass = Pass.verified(
                    member + wide.repeat(Limits.IDENTITY_CHARACTERS - 3), wide.repeat(Limits.NAME_CHARACTERS));
            hello(room, crowd.info(), member, pass, "", member < Limits.SEATS ? List.of("") : List.of());
        }

        assertThat(refusal()).isEqualTo(Reason.ROOM_FULL);
        assertThat(decode(Messages.encode(new LobbyState(room.lobby().orElseThrow()))))
                .isInstanceOf(LobbyState.class);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aMemberThatKeepsSendingDatagramsMustAlsoAcknowledge(boolean acknowledges) {
        Room room = room(GAME, Adder.HELD.rules());
        Connection connection = hello(room, GAME, 1, Pass.ANYONE, "", List.of(""));
        if (acknowledges) {
            room.receive(connection, Messages.encode(new Beat(heard.size())), now);
        }
        Link link = Link.toRoom(
                (Welcome) heard.get(0),
                (datagram, length) -> room.receive((bytes, size) -> {}, datagram, length, now),
                new Resumable(null),
                (rtt, local, peer) -> {});

        for (; now < 125 * Nanos.SECOND; now += 100 * Nanos.MILLI) {
            link.idle(now);
            room.advance(now);
            assertThat(room.members()).as("after %d ns", now).isGreaterThanOrEqualTo(now < 119 * Nanos.SECOND ? 1 : 0);
        }

        assertThat(room.members()).isEqualTo(acknowledges ? 1 : 0);
    }
}
