package dev.evenstep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Assign;
import dev.evenstep.protocol.Message.AuthorityClaim;
import dev.evenstep.protocol.Message.Begin;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.Delay;
import dev.evenstep.protocol.Message.DesyncNotice;
import dev.evenstep.protocol.Message.Digest;
import dev.evenstep.protocol.Message.Ended;
import dev.evenstep.protocol.Message.GrantLease;
import dev.evenstep.protocol.Message.Hash;
import dev.evenstep.protocol.Message.LoadSnapshot;
import dev.evenstep.protocol.Message.LobbyEdit;
import dev.evenstep.protocol.Message.LobbyState;
import dev.evenstep.protocol.Message.Note;
import dev.evenstep.protocol.Message.Ready;
import dev.evenstep.protocol.Message.Rows;
import dev.evenstep.protocol.Message.SnapshotRequest;
import dev.evenstep.protocol.Message.Start;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.state.Snapshot;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Messages that decode, but make no sense where they come. The room and the client must refuse them, and never throw. */
class WellFormedNonsenseTest {
    private Dice dice;
    private int tick;
    private Rules rules;

    @Property(seed = "1", tries = 400)
    void aRoomAndItsMembersOutliveEachOthersNonsense(@ForAll long seed) {
        dice = new Dice(seed);
        outlive(
                Adder.HELD,
                Adder.HELD
                        .rules()
                        .withSeats(3)
                        .withLate(any(Late.WAIT, Late.FILL))
                        .withMode(any(Mode.ROLLBACK, Mode.LOCKSTEP))
                        .withHashInterval(any(1, 60)));
    }

    @Property(seed = "1", tries = 400)
    void soTheyDoWithViews(@ForAll long seed) {
        dice = new Dice(seed);
        outlive(Adder.VIEWED, Adder.VIEWED.rules().withSeats(3).withMode(any(Mode.AUTHORITATIVE, Mode.ELECTED)));
    }

    private void outlive(GameType<Adder> type, Rules rules) {
        this.rules = rules;
        var rig = new RoomFixture(type.info(), rules);
        var ends = new ArrayList<>(Stream.generate(
                        () -> rig.join(type, RoomFixture.CODE, new Options().record(ByteArrayOutputStream::new)))
                .limit(3)
                .toList());
        // A match of over five seconds is joined by snapshot.
        rig.run(any(2, 30, 330));
        ends.add(rig.join(type, RoomFixture.CODE, new Options().spectate(Duration.ofSeconds(dice.nextInt(2)))));
        RoomFixture.End bystander = ends.get(2);
        for (int step = 0; step < 30; step++) {
            rig.run(any(1, 1, 2, 8));
            tick = bystander.client.tick();
            RoomFixture.End end = any(ends.get(0), ends.get(1), ends.get(3));
            switch (dice.nextInt(8)) {
                case 0, 1, 2 -> end.tellRoom(MessageCodec.encode(forRoom()));
                case 3, 4, 5 -> end.tellClient(MessageCodec.encode(forClient()));
                default -> end.forge(any(true, false), numbers().toArray());
            }
        }
        rig.run(30);

        assertThat(bystander.client.refusal().map(Refusal::reason))
                .isNotEqualTo(Optional.of(Refusal.Reason.BAD_MESSAGE));
        ends.forEach(end -> end.client.close());
    }

    private Message forRoom() {
        return any(
                new Hash(
                        any(1, 2),
                        number(),
                        dice.nextLong(),
                        any(Optional.empty(), Optional.of(any(Ending.Reason.values())))),
                new Digest(number(), bytes()),
                state(),
                new Assign(number(), seats()),
                new Delay(OptionalInt.of(number())),
                new Note(number(), bytes()),
                new Ready(number(), true),
                new Start(number()),
                new AuthorityClaim(number(), number(), any(true, false)));
    }

    private Message forClient() {
        var member = new Lobby.Member(1 + dice.nextInt(4), "x", "", seats(), true, true, number());
        return any(
                new SnapshotRequest(number(), any(true, false)),
                new LoadSnapshot(
                        number(), any(0, number()), any(Bytes.EMPTY, new Snapshot(0, Bytes.of(new byte[8])).digest())),
                state(),
                new Rows(Bytes.of(new ByteWriter()
                        .varint(number())
                        .varint(2L * dice.nextInt(40))
                        .varint(2L * dice.nextInt(40))
                        .varint(2)
                        .toArray())),
                new DesyncNotice(new Desync(number(), number(), any(OptionalInt.empty(), OptionalInt.of(number())))),
                new Delay(OptionalInt.of(number())),
                new Ended(new Ending(
                        any(Ending.Reason.values()), number(), any(OptionalLong.empty(), OptionalLong.of(1)), "x")),
                new Begin(number(), 1, number(), number()),
                new AuthorityClaim(number(), number(), any(true, false)),
                new GrantLease(number(), 1),
                new LobbyEdit(
                        number(), number(), List.of(member), List.of(number()), List.of(dice.nextInt(5)), List.of("d")),
                new LobbyState(new Lobby(
                        number(), number(), rules, Lobby.Access.PRIVATE, List.of(member), List.of("a", "b", "c"))));
    }

    private Message state() {
        Bytes bytes = any(bytes(), Bytes.of(numbers().toArray()).slice(1, 3 + dice.nextInt(12)));
        return new Chunk(
                any(TransferKind.STATE, TransferKind.VIEW, TransferKind.CHECKPOINT), number(), bytes.size(), 0, bytes);
    }

    /** A packet of the match's run, whose fields are all plausible numbers. */
    private ByteWriter numbers() {
        ByteWriter out = new ByteWriter().u8(0).varint(rules.mode().hasViews() ? any(2, 2, 5, 7) : 1);
        IntStream.range(0, 4 + dice.nextInt(12)).forEach(i -> out.varint(number()));
        return out;
    }

    private List<Integer> seats() {
        return any(List.of(), List.of(dice.nextInt(3)), List.of(2, 0));
    }

    private Bytes bytes() {
        return Bytes.of(new byte[any(0, 3, 8, 32)]);
    }

    private int number() {
        return any(
                0,
                dice.nextInt(5),
                dice.nextInt(5),
                Math.max(0, tick + dice.nextInt(12) - 6),
                dice.nextInt(Rules.NO_LIMIT),
                Rules.NO_LIMIT);
    }

    @SafeVarargs
    private <T> T any(T... choices) {
        return choices[dice.nextInt(choices.length)];
    }
}
