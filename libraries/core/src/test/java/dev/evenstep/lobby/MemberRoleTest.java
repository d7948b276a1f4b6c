package dev.evenstep.lobby;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Adder;
import dev.evenstep.Bytes;
import dev.evenstep.Events;
import dev.evenstep.Lobby;
import dev.evenstep.Options;
import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.RoomFixture;
import dev.evenstep.Samples;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Ack;
import dev.evenstep.protocol.Message.Ask;
import dev.evenstep.protocol.Message.Assign;
import dev.evenstep.protocol.Message.AuthorityClaim;
import dev.evenstep.protocol.Message.Browse;
import dev.evenstep.protocol.Message.ChangeAccess;
import dev.evenstep.protocol.Message.ChangeRules;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.Create;
import dev.evenstep.protocol.Message.Delay;
import dev.evenstep.protocol.Message.Digest;
import dev.evenstep.protocol.Message.ForeignHello;
import dev.evenstep.protocol.Message.Hash;
import dev.evenstep.protocol.Message.Hello;
import dev.evenstep.protocol.Message.Kick;
import dev.evenstep.protocol.Message.Leave;
import dev.evenstep.protocol.Message.Note;
import dev.evenstep.protocol.Message.PeerOffer;
import dev.evenstep.protocol.Message.PeerRoundTrip;
import dev.evenstep.protocol.Message.Ready;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.Message.Resume;
import dev.evenstep.protocol.Message.Start;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.protocol.Message.Tunnelled;
import dev.evenstep.protocol.MessageCodec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Walks the whole table of who may send what, through a real room. */
class MemberRoleTest {
    private static final Set<Class<?>> FIRST = Set.of(
            Hello.class,
            ForeignHello.class,
            Ask.class,
            Resume.class,
            Create.class,
            Browse.class,
            Message.OpenBackup.class);
    private static final Set<Class<?>> ANY_MEMBER = Set.of(
            Ready.class,
            Hash.class,
            Delay.class,
            AuthorityClaim.class,
            Digest.class,
            Note.class,
            Ack.class,
            Tunnelled.class,
            PeerOffer.class,
            PeerRoundTrip.class,
            Message.Loaded.class,
            Message.PauseRequest.class,
            Message.SlowFrames.class,
            Message.BotInput.class,
            Message.ResultClaim.class,
            Message.SuccessorOffer.class);
    private static final Set<Class<?>> OWNER_ONLY =
            Set.of(Start.class, ChangeRules.class, ChangeAccess.class, Kick.class, Assign.class);

    static Stream<Arguments> table() {
        Stream<Message> chunks = Stream.of(
                new Chunk(TransferKind.SETUP, 2, 0, 0, Bytes.EMPTY),
                new Chunk(TransferKind.STATE, 2, 0, 0, Bytes.EMPTY),
                new Chunk(TransferKind.MATCH, 0, 0, 0, Bytes.EMPTY));
        return Stream.concat(Samples.MESSAGES.stream(), chunks)
                .flatMap(message ->
                        Stream.of("stranger", "spectator", "player", "owner").map(who -> Arguments.of(who, message)));
    }

    private static boolean isAllowed(String who, Message message) {
        boolean member = !who.equals("stranger");
        if (message instanceof Chunk chunk) {
            return chunk.transferKind() != TransferKind.MATCH
                    && (chunk.key() == Chunk.OF_MATCH ? who.equals("owner") : member);
        }
        Class<?> kind = message.getClass();
        return kind == Leave.class
                || (member ? ANY_MEMBER.contains(kind) : FIRST.contains(kind))
                || (who.equals("owner") && OWNER_ONLY.contains(kind));
    }

    @ParameterizedTest
    @MethodSource("table")
    void aMessageIsRefusedForItsRoleExactlyWhenTheTableSaysSo(String who, Message message) {
        var rig = new RoomFixture(Adder.HELD.info(), Adder.HELD.rules());
        var ends = new HashMap<String, RoomFixture.End>();
        var refusals = new ArrayList<Refusal>();
        for (String name : List.of("owner", "player", "spectator")) {
            Options options = new Options().autoStart(false).events(new Events() {
                @Override
                public void refused(Refusal refusal) {
                    if (name.equals(who)) {
                        refusals.add(refusal);
                    }
                }
            });
            ends.put(
                    name,
                    rig.join(
                            Adder.HELD,
                            RoomFixture.CODE,
                            name.equals("spectator") ? options.spectate(Duration.ZERO) : options));
        }
        rig.run(10);
        Lobby before = rig.room.lobby().orElseThrow();

        if (who.equals("stranger")) {
            rig.room.receive(
                    rig.room.connect(RoomFixture.lineTo(bytes -> refusals.addAll(refusalIn(bytes))), AuthResult.ANYONE),
                    MessageCodec.encode(message),
                    0);
        } else {
            ends.get(who).tellRoom(MessageCodec.encode(message));
            rig.run(2);
        }

        Reason forRole = who.equals("stranger") ? Reason.BAD_MESSAGE : Reason.NOT_ALLOWED;
        assertThat(refusals.stream().anyMatch(refusal -> refusal.reason() == forRole))
                .isEqualTo(!isAllowed(who, message));
        if (!isAllowed(who, message)) {
            assertThat(rig.room.lobby()).contains(before);
        }
    }

    private static List<Refusal> refusalIn(byte[] bytes) {
        try {
            return MessageCodec.decode(bytes) instanceof Refused refused ? List.of(refused.refusal()) : List.of();
        } catch (MalformedException e) {
            throw new AssertionError(e);
        }
    }
}
