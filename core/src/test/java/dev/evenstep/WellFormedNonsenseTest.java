package dev.evenstep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.log.Snapshot;
import dev.evenstep.wire.Message;
import dev.evenstep.wire.Message.Assign;
import dev.evenstep.wire.Message.Begin;
import dev.evenstep.wire.Message.Cargo;
import dev.evenstep.wire.Message.Chunk;
import dev.evenstep.wire.Message.Claim;
import dev.evenstep.wire.Message.Delay;
import dev.evenstep.wire.Message.Differs;
import dev.evenstep.wire.Message.Digest;
import dev.evenstep.wire.Message.Ended;
import dev.evenstep.wire.Message.Hash;
import dev.evenstep.wire.Message.Load;
import dev.evenstep.wire.Message.LobbyEdit;
import dev.evenstep.wire.Message.LobbyState;
import dev.evenstep.wire.Message.Note;
import dev.evenstep.wire.Message.Ready;
import dev.evenstep.wire.Message.Rows;
import dev.evenstep.wire.Message.Simulate;
import dev.evenstep.wire.Message.Start;
import dev.evenstep.wire.Message.Want;
import dev.evenstep.wire.Messages;
import dev.evenstep.wire.Writer;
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
        var rig = new Rig(type.info(), rules);
        var ends = new ArrayList<>(Stream.generate(
                        () -> rig.join(type, Rig.CODE, new Options().record(ByteArrayOutputStream::new)))
                .limit(3)
                .toList());
        // A match of over five seconds is joined by snapshot.
        rig.run(any(2, 30, 330));
        ends.add(rig.join(type, Rig.CODE, new Options().spectate(Duration.ofSeconds(dice.nextInt(2)))));
        Rig.End bystander = ends.get(2);
        for (int step = 0; step < 30; step++) {
            rig.run(any(1, 1, 2, 8));
            tick = bystander.client.tick();
            Rig.End end = any(ends.get(0), ends.get(1), ends.get(3));
            switch (dice.nextInt(8)) {
                case 0, 1, 2 -> end.tellRoom(Messages.encode(forRoom()));
                case 3, 4, 5 -> end.tellClient(Messages.encode(forClient()));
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
                new Claim(number(), number(), any(true, false)));
    }

    private Message forClient() {
        var member = new Lobby.Member(1 + dice.nextInt(4), "x", "", seats(), true, true, number());
        return any(
                new Want(number(), any(true, false)),
                new Load(number(), any(0, number()), any(Bytes.EMPTY, new Snapshot(0, Bytes.of(new byte[8])).digest())),
                state(),
                new Rows(Bytes.of(new Writer()
                        .varint(number())
                        .varint(2L * dice.nextInt(40))
                        .varint(2L * dice.nextInt(40))
                        .varint(2)
                        .toArray())),
                new Differs(new Desync(number(), number(), any(OptionalInt.empty(), OptionalInt.of(number())))),
                new Delay(OptionalInt.of(number())),
                new Ended(any(Ending.Reason.values()), "x", number(), any(OptionalLong.empty(), OptionalLong.of(1))),
                new Begin(number(), 1, number(), number()),
                new Claim(number(), number(), any(true, false)),
                new Simulate(number(), 1),
                new LobbyEdit(
                        number(), number(), List.of(member), List.of(number()), List.of(dice.nextInt(5)), List.of("d")),
                new LobbyState(new Lobby(
                        number(), number(), rules, Lobby.Access.PRIVATE, List.of(member), List.of("a", "b", "c"))));
    }

    private Message state() {
        Bytes bytes = any(bytes(), Bytes.of(numbers().toArray()).slice(1, 3 + dice.nextInt(12)));
        return new Chunk(any(Cargo.STATE, Cargo.VIEW, Cargo.CHECKPOINT), number(), bytes.size(), 0, bytes);
    }

    /** A packet of the match's run, whose fields are all plausible numbers. */
    private Writer numbers() {
        Writer out = new Writer().u8(0).varint(rules.mode().hasViews() ? any(2, 2, 5, 7) : 1);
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
