package dev.evenstep.replication;

import dev.evenstep.Bytes;
import dev.evenstep.Effect;
import dev.evenstep.GameInfo;
import dev.evenstep.Rules;
import dev.evenstep.Viewable;
import dev.evenstep.entity.VisibleEntities;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.Codec;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Serializer;
import dev.evenstep.protocol.ValueCodec;
import dev.evenstep.replay.ViewStreamCodec;
import dev.evenstep.state.PartSource;
import dev.evenstep.time.Nanos;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.ObjLongConsumer;

/**
 * A delay line for the spectators of a match with views. It records the parts and effects that a spectator may see, and is
 * itself the {@link PartSource} of their views, which shows each moment once that is old enough. Parts wait as differences from
 * their previous version, and a game that changes faster than the rules' budget could ever show is recorded less often.
 */
public final class DelayedViews implements PartSource {
    private static final int MAX_BYTES = 8 << 20;
    private static final int BUDGETS_RECORDED = 4;
    private static final int FRAME_OVERHEAD_BYTES = 64;

    /** The parts that changed by one tick, on a {@link ViewStreamCodec}, and each part's priority for a spectator. */
    private record Frame(int tick, Bytes changes, Bytes priorities) {}

    private final ViewStreamCodec recorder = new ViewStreamCodec();
    private final ViewStreamCodec player = new ViewStreamCodec();
    private final Queue<Frame> frames = new ArrayDeque<>();
    private final Queue<Effect> effects = new ArrayDeque<>();
    private final double bytesPerTick;
    private final int tickRate;
    private final VisibleEntities entities = new VisibleEntities();
    private Bytes recordedPriorities = Bytes.EMPTY;
    private int recordedTick = -1;
    private int nextRecordingTick;
    private long effectsRecorded;
    private byte[] priorities = {};
    private int tick = -1;

    DelayedViews(GameInfo game, Rules rules) {
        tickRate = game.tickRate();
        bytesPerTick =
                maxBytes(rules) / Math.max(1, Nanos.toTicks(rules.spectators().delay(), tickRate));
    }

    /** The memory that its frames take at most, beside one copy of all parts. */
    public static long maxBytes(Rules rules) {
        long delayMillis = rules.mode().hasViews() ? rules.spectators().delay().toMillis() : 0;
        return Math.min(MAX_BYTES, rules.views().budget() * delayMillis * BUDGETS_RECORDED / 1000);
    }

    /** The memory that it holds beyond {@link #maxBytes}. */
    long extraBytes() {
        return 3L * player.bytes() + (long) effects.size() * ViewSender.EFFECT_BYTES;
    }

    void recordIfDue(PartSource live) {
        if (live.tick() >= nextRecordingTick) {
            recordNow(live);
        }
    }

    void recordNow(PartSource live) {
        var changes = new ByteWriter();
        var now = new byte[live.parts()];
        for (int part = 0; part < now.length; part++) {
            now[part] = (byte) live.priority(part, Viewable.SPECTATOR);
        }
        recorder.writeSpectatorView(changes, live.tick(), live);
        int cost = FRAME_OVERHEAD_BYTES + changes.size();
        if (!Bytes.of(now).equals(recordedPriorities)) {
            recordedPriorities = Bytes.of(now);
            cost += now.length;
        }
        frames.add(new Frame(live.tick(), changes.toBytes(), recordedPriorities));
        // The first frame has every part whole, which says nothing of the game's rate.
        int ticksPaidFor = recordedTick < 0 ? 0 : (int) Math.ceil(cost / bytesPerTick);
        recordedTick = live.tick();
        nextRecordingTick = recordedTick + Math.max(Math.max(1, tickRate / ViewSender.PER_SECOND), ticksPaidFor);
    }

    /** Keeps an effect that spectators hear. */
    void record(Effect effect) {
        effects.add(effect);
        effectsRecorded++;
    }

    /** How many effects it has been given. They are numbered from 0 in that order. */
    long effectsRecorded() {
        return effectsRecorded;
    }

    /** Moves on to the newest frame that is of {@code releasedTick} or before, and hands over the effects before that tick, with their numbers. */
    void release(int releasedTick, ObjLongConsumer<Effect> listener) {
        while (!frames.isEmpty() && frames.element().tick() <= releasedTick) {
            Frame frame = frames.remove();
            player.skip(frame.changes());
            priorities = frame.priorities().toArray();
            tick = frame.tick();
        }
        while (!effects.isEmpty() && effects.element().tick() < releasedTick) {
            long number = effectsRecorded - effects.size();
            listener.accept(effects.remove(), number);
        }
    }

    /** Hands over the effects that have not been released, with their numbers. */
    void forEachWithheld(ObjLongConsumer<Effect> listener) {
        long number = effectsRecorded - effects.size();
        for (Effect effect : effects) {
            listener.accept(effect, number++);
        }
    }

    /** The frames that have not been released, as a {@link ViewStreamCodec} and the items that go on from it. */
    Bytes remaining() {
        ByteWriter out = Serializer.write(new ByteWriter(), player::serialize);
        frames.forEach(frame -> out.raw(frame.changes.toArray(), frame.changes.size()));
        return out.toBytes();
    }

    /** -1 until the first frame is released. */
    @Override
    public int tick() {
        return tick;
    }

    @Override
    public int parts() {
        return priorities.length;
    }

    @Override
    public byte[] part(int part) {
        return player.latest(part);
    }

    @Override
    public int priority(int part, int seat) {
        return Byte.toUnsignedInt(priorities[part]);
    }

    @Override
    public VisibleEntities entities(List<Integer> seats) {
        return player.latestEntities(entities.clear());
    }

    void serialize(Serializer io) throws MalformedException {
        recorder.serialize(io);
        player.serialize(io);
        tick = io.number(tick);
        recordedTick = io.number(recordedTick);
        priorities = io.bytes(priorities);
        effectsRecorded = io.number(effectsRecorded);
        io.elements(
                frames,
                Codec.record(f -> new Frame(
                        f.next(Frame::tick, Codec.VARINT),
                        f.next(Frame::changes, Codec.BYTES),
                        f.next(Frame::priorities, Codec.BYTES))));
        io.elements(effects, ValueCodec.EFFECT);
    }
}
