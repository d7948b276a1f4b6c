package dev.evenstep.room;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Adder;
import dev.evenstep.Bytes;
import dev.evenstep.Events;
import dev.evenstep.Lobby;
import dev.evenstep.Options;
import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.Rig;
import dev.evenstep.Samples;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message;
import dev.evenstep.wire.Message.Ask;
import dev.evenstep.wire.Message.Assign;
import dev.evenstep.wire.Message.Beat;
import dev.evenstep.wire.Message.Browse;
import dev.evenstep.wire.Message.Cargo;
import dev.evenstep.wire.Message.ChangeAccess;
import dev.evenstep.wire.Message.ChangeRules;
import dev.evenstep.wire.Message.Chunk;
import dev.evenstep.wire.Message.Claim;
import dev.evenstep.wire.Message.Create;
import dev.evenstep.wire.Message.Delay;
import dev.evenstep.wire.Message.Digest;
import dev.evenstep.wire.Message.Direct;
import dev.evenstep.wire.Message.ForeignHello;
import dev.evenstep.wire.Message.Hash;
import dev.evenstep.wire.Message.Hello;
import dev.evenstep.wire.Message.Kick;
import dev.evenstep.wire.Message.Leave;
import dev.evenstep.wire.Message.Note;
import dev.evenstep.wire.Message.Offer;
import dev.evenstep.wire.Message.Ready;
import dev.evenstep.wire.Message.Refused;
import dev.evenstep.wire.Message.Resume;
import dev.evenstep.wire.Message.Start;
import dev.evenstep.wire.Message.Tunnelled;
import dev.evenstep.wire.Messages;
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
class RoleTest {
    private static final Set<Class<?>> FIRST =
            Set.of(Hello.class, ForeignHello.class, Ask.class, Resume.class, Create.class, Browse.class);
    private static final Set<Class<?>> ANY_MEMBER = Set.of(
            Ready.class,
            Hash.class,
            Delay.class,
            Claim.class,
            Digest.class,
            Note.class,
            Beat.class,
            Tunnelled.class,
            Offer.class,
            Direct.class);
    private static final Set<Class<?>> OWNER_ONLY =
            Set.of(Start.class, ChangeRules.class, ChangeAccess.class, Kick.class, Assign.class);

    static Stream<Arguments> table() {
        Stream<Message> chunks = Stream.of(
                new Chunk(Cargo.SETUP, 2, 0, 0, Bytes.EMPTY),
                new Chunk(Cargo.STATE, 2, 0, 0, Bytes.EMPTY),
                new Chunk(Cargo.MATCH, 0, 0, 0, Bytes.EMPTY));
        return Stream.concat(Samples.MESSAGES.stream(), chunks)
                .flatMap(message ->
                        Stream.of("stranger", "spectator", "player", "owner").map(who -> Arguments.of(who, message)));
    }

    private static boolean isAllowed(String who, Message message) {
        boolean member = !who.equals("stranger");
        if (message instanceof Chunk chunk) {
            return chunk.cargo() != Cargo.MATCH && (chunk.key() == Chunk.OF_MATCH ? who.equals("owner") : member);
        }
        Class<?> kind = message.getClass();
        return kind == Leave.class
                || (member ? ANY_MEMBER.contains(kind) : FIRST.contains(kind))
                || (who.equals("owner") && OWNER_ONLY.contains(kind));
    }

    @ParameterizedTest
    @MethodSource("table")
    void aMessageIsRefusedForItsRoleExactlyWhenTheTableSaysSo(String who, Message message) {
        var rig = new Rig(Adder.HELD.info(), Adder.HELD.rules());
        var ends = new HashMap<String, Rig.End>();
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
                            Rig.CODE,
                            name.equals("spectator") ? options.spectate(Duration.ZERO) : options));
        }
        rig.run(10);
        Lobby before = rig.room.lobby().orElseThrow();

        if (who.equals("stranger")) {
            rig.room.receive(
                    rig.room.connect(Rig.lineTo(bytes -> refusals.addAll(refusalIn(bytes))), Pass.ANYONE),
                    Messages.encode(message),
                    0);
        } else {
            ends.get(who).tellRoom(Messages.encode(message));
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
            return Messages.decode(bytes) instanceof Refused refused ? List.of(refused.refusal()) : List.of();
        } catch (Malformed e) {
            throw new AssertionError(e);
        }
    }
}
