package dev.evenstep.testkit.network;

import dev.evenstep.Dice;
import dev.evenstep.Limits;
import dev.evenstep.Stats;
import dev.evenstep.testkit.Conditions;
import dev.evenstep.testkit.Direction;
import dev.evenstep.testkit.Violation;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One direction of one member's link. It carries datagrams itself, and the segments of the {@link SimTcpStream}. */
public final class SimLink {
    private static final long PERFECT = 0;

    /** The far end. */
    @FunctionalInterface
    public interface Receiver {
        void arrived(Datagram datagram);
    }

    /** What was sent, of which any number of copies may arrive. */
    public static final class Datagram {
        public final byte[] bytes;
        private boolean acceptable;

        Datagram(byte[] bytes, boolean acceptable) {
            this.bytes = bytes;
            this.acceptable = acceptable;
        }

        /** The engine took it for authentic and fresh. */
        void accepted() {
            if (!acceptable) {
                throw new Violation(Violation.Invariant.NOISE_IGNORED, "a forged or repeated datagram was accepted");
            }
            acceptable = false;
        }
    }

    private final SimulationContext world;
    private final Direction way;
    private final List<Integer> seats;
    private final Receiver receiver;
    private final Dice dice;
    private final Dice noiseDice;
    private @Nullable Conditions conditions;
    private Conditions.Channel channel = now -> PERFECT;

    private UnaryOperator<byte[]> tap = UnaryOperator.identity();
    private long outUntil;
    private long blockedUntil;
    private Stats.Traffic sent = Stats.Traffic.NONE;
    private long deliveredBytes;

    /** Without conditions it is the way between a hosting player and the room in its own process. */
    public SimLink(
            SimulationContext world,
            Direction way,
            List<Integer> seats,
            @Nullable Conditions conditions,
            Receiver receiver) {
        this.world = world;
        this.way = way;
        this.seats = seats;
        this.receiver = receiver;
        dice = world.newDice();
        noiseDice = world.newDice();
        if (conditions != null) {
            conditions(conditions);
        }
    }

    public void conditions(Conditions conditions) {
        this.conditions = conditions;
        channel = conditions.open(dice);
    }

    public boolean isLocal() {
        return conditions == null;
    }

    public List<Integer> seats() {
        return seats;
    }

    public Direction direction() {
        return way;
    }

    /** Delivers nothing until {@code time}, not even what is on its way. */
    public void outUntil(long time) {
        outUntil = time;
    }

    /** Delivers no datagram until {@code time}, while the control stream passes. */
    public void blockUntil(long time) {
        blockedUntil = time;
    }

    boolean passesDatagrams() {
        return !isOut() && (isLocal() || world.now() >= blockedUntil);
    }

    /** Lets a test replace each datagram as it leaves its sender, or drop it by returning no bytes. */
    public void tap(UnaryOperator<byte[]> tap) {
        this.tap = tap;
    }

    public Stats.Traffic sent() {
        return sent;
    }

    public long deliveredBytes() {
        return deliveredBytes;
    }

    boolean isOut() {
        return !isLocal() && (world.now() < outUntil || world.faults.isOut(seats, way, world.now()));
    }

    /** How long a segment of the control stream takes if it is sent now, or {@link Conditions#LOST}. */
    long segmentDelay() {
        return isOut() ? Conditions.LOST : channel.delayNanos(world.now());
    }

    public void send(byte[] bytes, int length) {
        byte[] datagram = tap.apply(Arrays.copyOf(bytes, length));
        if (datagram.length == 0) {
            return;
        }
        world.datagramChecker.sent(datagram, way);
        world.trace(datagram);
        sent = new Stats.Traffic(sent.sentBytes() + datagram.length, sent.sentPackets() + 1, 0);
        if (conditions == null) {
            carry(datagram, 1);
            return;
        }
        world.faults.send(this, datagram, world.now());
        if (noiseDice.nextDouble() < world.noise) {
            inject(damaged(datagram));
        }
    }

    public void carry(byte[] bytes, int copies) {
        var datagram = new Datagram(bytes, true);
        boolean doubled =
                conditions != null && conditions.duplicates() > 0 && dice.nextDouble() < conditions.duplicates();
        for (int left = doubled ? copies + 1 : copies; left > 0; left--) {
            long delay = channel.delayNanos(world.now());
            if (delay != Conditions.LOST && passesDatagrams()) {
                world.scheduler.after(delay, () -> deliver(datagram));
            }
        }
    }

    private void deliver(Datagram datagram) {
        if (passesDatagrams()) {
            deliveredBytes += datagram.bytes.length;
            receiver.arrived(datagram);
        }
    }

    /** Delivers bytes that the engine must refuse. */
    public void inject(byte[] bytes) {
        world.scheduler.after(0, () -> receiver.arrived(new Datagram(bytes, false)));
    }

    /** A copy with one bit flipped, or of another length. */
    public byte[] damaged(byte[] datagram) {
        int length = noiseDice.nextInt(2) == 0 ? datagram.length : noiseDice.nextInt(2 * Limits.DATAGRAM_BYTES);
        byte[] copy = Arrays.copyOf(datagram, length);
        if (length == datagram.length) {
            copy[noiseDice.nextInt(length)] ^= (byte) (1 << noiseDice.nextInt(8));
        }
        return copy;
    }
}
