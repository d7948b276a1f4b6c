package dev.evenstep.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Dice;
import dev.evenstep.Effect;
import dev.evenstep.GameType;
import dev.evenstep.Mode;
import dev.evenstep.Rules;
import dev.evenstep.Viewable;
import dev.evenstep.entity.VisibleEntities;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.ViewAck;
import dev.evenstep.replication.election.AuthorityUpload;
import dev.evenstep.replication.election.RelayedPartSource;
import dev.evenstep.state.DeltaCodec;
import dev.evenstep.state.PartListener;
import dev.evenstep.state.PartNumbers;
import dev.evenstep.state.PartSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ViewCodingTest {
    @Property(seed = "1", tries = 300)
    void aDeltaGivesBackTheBytesAndCostsLittleForFewChanges(@ForAll long seed) throws MalformedException {
        var dice = new Dice(seed);
        byte[] baseline = noise(dice, dice.nextInt(1 << dice.nextInt(14)));
        byte[] bytes = Arrays.copyOf(baseline, dice.nextInt(2) == 0 ? baseline.length : dice.nextInt(5000));
        int changes = bytes.length == 0 ? 0 : dice.nextInt(6);
        IntStream.range(0, changes).forEach(i -> bytes[dice.nextInt(bytes.length)]++);
        var out = new ByteWriter();
        DeltaCodec.write(out, baseline, bytes);

        assertThat(ByteReader.<byte[]>whole(out.toArray(), in -> DeltaCodec.read(in, baseline, bytes.length)))
                .isEqualTo(bytes);
        assertThat(out.size()).isLessThanOrEqualTo(1 + 5 * changes);
    }

    private static byte[] noise(Dice dice, int length) {
        var bytes = new byte[length];
        IntStream.range(0, length).forEach(i -> bytes[i] = (byte) dice.nextLong());
        return bytes;
    }

    /** Parts that change, grow and shrink, with every version that each has had. */
    private static final class Changing implements PartSource, PartListener {
        final List<byte[][]> history = new ArrayList<>();
        final byte[][] received = new byte[12][];
        final List<Effect> effects = new ArrayList<>();

        void step(Dice dice, boolean still) {
            byte[][] parts = history.isEmpty()
                    ? new byte[parts()][0]
                    : history.get(tick()).clone();
            for (int left = still ? 0 : dice.nextInt(5); left > 0; left--) {
                int part = dice.nextInt(parts());
                parts[part] = Arrays.copyOf(parts[part], 1 + dice.nextInt(80));
                parts[part][dice.nextInt(parts[part].length)]++;
            }
            history.add(parts);
        }

        @Override
        public int tick() {
            return history.size() - 1;
        }

        @Override
        public int parts() {
            return received.length;
        }

        @Override
        public byte[] part(int part) {
            return history.get(tick())[part];
        }

        @Override
        public int priority(int part, int seat) {
            return part == 0 ? Viewable.PREDICTED : part;
        }

        @Override
        public void part(int tick, int part, byte[] bytes) {
            assertThat(bytes).isEqualTo(history.get(tick)[part]);
            received[part] = bytes;
        }

        @Override
        public void effect(Effect effect) {
            effects.add(effect);
        }
    }

    @Property(seed = "1", tries = 60)
    void everyViewDecodesAloneWhateverIsLostOrReordered(@ForAll long seed) throws MalformedException {
        var dice = new Dice(seed);
        var game = new Changing();
        var sender = new ViewSender();
        var receiver = new ViewReceiver(game.parts());
        var down = new ArrayList<byte[]>();
        var up = new ArrayList<byte[]>();
        var emitted = new ArrayList<Effect>();
        for (int tick = 0; tick < 700; tick++) {
            boolean calm = tick >= 600;
            game.step(dice, calm);
            if (!calm && dice.nextInt(9) == 0) {
                emitted.add(new Effect(tick, (int) dice.nextLong(), -1, dice.nextLong()));
                sender.add(emitted.get(emitted.size() - 1));
            }
            var view = new ByteWriter();
            sender.update(game, List.of(0));
            sender.write(view, 40, 1000);
            for (byte[] arrived : carry(down, view, dice, calm ? 0 : (seed + tick / 100) % 4 == 0 ? 10 : 3)) {
                if (receiver.read(new ByteReader(arrived), game)) {
                    assertThat(game.received[0]).isEqualTo(game.history.get(receiver.tick())[0]);
                }
            }
            var ack = new ByteWriter();
            receiver.acknowledge().write(ack);
            for (byte[] arrived : carry(up, ack, dice, calm ? 0 : (seed + tick / 100) % 3 == 0 ? 10 : 3)) {
                sender.acknowledge(ViewAck.read(new ByteReader(arrived)));
            }
        }

        assertThat(game.received).isDeepEqualTo(game.history.get(game.tick()));
        assertThat(game.effects).isEqualTo(emitted);
    }

    /** Entities that come, change, go and come back. */
    private static final class Crowd implements PartSource, PartListener {
        final Map<Integer, byte[]> seen = new LinkedHashMap<>();
        final Map<Integer, byte[]> received = new HashMap<>();
        int tick;

        void step(Dice dice, boolean still) {
            tick++;
            for (int left = still ? 0 : dice.nextInt(4); left > 0; left--) {
                seen.compute(
                        1 + dice.nextInt(30),
                        (id, before) -> dice.nextInt(3) == 0 ? null : noise(dice, 4 + 4 * dice.nextInt(3)));
            }
        }

        @Override
        public int tick() {
            return tick;
        }

        @Override
        public int parts() {
            return 0;
        }

        @Override
        public byte[] part(int part) {
            throw new AssertionError();
        }

        @Override
        public void part(int tick, int part, byte[] bytes) {
            received.compute(PartNumbers.entityId(part), (id, before) -> bytes.length == 0 ? null : bytes);
        }

        @Override
        public int priority(int part, int seat) {
            throw new AssertionError();
        }

        @Override
        public VisibleEntities entities(List<Integer> seats) {
            var visible = new VisibleEntities();
            seen.forEach((id, version) -> visible.add(id, version, id % 5 == 0 ? Viewable.PREDICTED : id));
            return visible;
        }
    }

    @Property(seed = "1", tries = 100)
    void aReceiverIsLeftWithJustTheEntitiesThatItSeesWhateverWasLost(@ForAll long seed) throws MalformedException {
        var dice = new Dice(seed);
        var crowd = new Crowd();
        var sender = new ViewSender();
        var receiver = new ViewReceiver(0);
        var down = new ArrayList<byte[]>();
        var up = new ArrayList<byte[]>();
        boolean hasNews = true;
        for (int tick = 0; tick < 500; tick++) {
            boolean calm = tick >= 400;
            crowd.step(dice, tick >= 390);
            var view = new ByteWriter();
            hasNews = sender.update(crowd, List.of(0));
            sender.write(view, 30, 1000);
            for (byte[] arrived : carry(down, view, dice, calm ? 0 : (seed + tick / 100) % 4 == 0 ? 10 : 3)) {
                receiver.read(new ByteReader(arrived), crowd);
            }
            for (byte[] arrived : carry(
                    up,
                    receiver.acknowledge().write(new ByteWriter()),
                    dice,
                    calm ? 0 : (seed + tick / 100) % 3 == 0 ? 10 : 3)) {
                sender.acknowledge(ViewAck.read(new ByteReader(arrived)));
            }
        }
        assertThat(crowd.received).containsExactlyInAnyOrderEntriesOf(crowd.seen);
        assertThat(hasNews).isFalse();
    }

    @Property(seed = "1", tries = 2000)
    void aRoomRefusesADamagedUploadOrCanPassItOn(@ForAll long seed) throws MalformedException {
        var dice = new Dice(seed);
        var crowd = new Crowd();
        IntStream.range(0, 10).forEach(tick -> crowd.step(dice, false));
        Rules rules = GameType.builder("crowd", setup -> tick -> {})
                .modes(Mode.ELECTED)
                .build()
                .rules();
        var upload = new ByteWriter();
        var sender = new ViewSender();
        sender.update(new AuthorityUpload(crowd, rules), List.of());
        sender.write(upload, 0, 0);
        upload.array()[dice.nextInt(upload.size())] = (byte) dice.nextLong();
        var relayed = new RelayedPartSource(rules);
        try {
            relayed.read(new ByteReader(upload.toArray()), 100);
        } catch (MalformedException e) {
            assertThat(relayed.entities(List.of(0)).size()).isZero();
            return;
        }
        var view = new ByteWriter();
        sender = new ViewSender();
        sender.update(relayed, List.of(0));
        sender.write(view, 10_000, 10_000);
        new ViewReceiver(relayed.parts()).read(new ByteReader(view.toArray()), crowd);
        assertThat(crowd.received.keySet())
                .filteredOn(id -> id >= 0)
                .hasSize(relayed.entities(List.of(0)).size());
    }

    /** Loses that many tenths of the packets, and unless that is none, holds a few back. */
    private static List<byte[]> carry(List<byte[]> held, ByteWriter packet, Dice dice, int tenthsLost) {
        if (dice.nextInt(10) >= tenthsLost) {
            held.add(dice.nextInt(held.size() + 1), packet.toArray());
        }
        List<byte[]> due = held.subList(0, tenthsLost == 0 ? held.size() : dice.nextInt(held.size() + 1) / 2);
        List<byte[]> arrived = List.copyOf(due);
        due.clear();
        return arrived;
    }
}
