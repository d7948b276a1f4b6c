package dev.evenstep.replay;

import dev.evenstep.Effect;
import dev.evenstep.Ending;
import dev.evenstep.Setup;
import dev.evenstep.input.InputLog;
import dev.evenstep.state.PartSource;
import dev.evenstep.state.Snapshot;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

/** Hears of a match's confirmed history as it is made, in order. Replays and the simulator's checks are history listeners. */
public interface HistoryListener {
    HistoryListener NONE = new HistoryListener() {};

    default void begin(Setup setup) {}

    /**
     * In place of {@link #begin}, at a recovered room. The rows before {@code end} stand, and any later ones that an earlier room
     * confirmed are void. Rows and effects are told again from the tick of {@code start}, whose state is empty if the room lacks it.
     */
    default void resume(Setup setup, Snapshot start, int end) {}

    /** Row {@code tick} of {@code log} is confirmed. */
    default void row(int tick, InputLog log) {}

    /** The confirmed state after {@code tick} ticks has this hash. */
    default void hash(int tick, long hash) {}

    /** The game was replaced by a snapshot, and rows go on from its tick. Hashes after {@code trusted} were wrong. */
    default void restored(Snapshot snapshot, int trusted) {}

    /** The room has set aside the input that {@code seats} gave so far, and takes it again from {@code tick}. */
    default void seated(List<Integer> seats, int tick) {}

    /** In a room with views: the parts as they now stand. It comes up to 60 times a second. */
    default void shown(PartSource source) {}

    /** At a member with views: a part has arrived, as it was after {@code tick} ticks. */
    default void part(int tick, int part, byte[] bytes) {}

    /** At a member with views: see {@link dev.evenstep.state.PartListener#onEntry}. */
    default void entry(int part, Supplier<byte[]> baseline, byte[] version, int codedBytes) {}

    /** With views: a confirmed effect, and which seats are told of it. A member has only those that it hears. */
    default void effect(Effect effect, IntPredicate hears) {}

    default void end(Ending ending) {}

    default HistoryListener and(HistoryListener second) {
        if (this == NONE) {
            return second;
        }
        HistoryListener first = this;
        return new HistoryListener() {
            @Override
            public void begin(Setup setup) {
                first.begin(setup);
                second.begin(setup);
            }

            @Override
            public void resume(Setup setup, Snapshot start, int end) {
                first.resume(setup, start, end);
                second.resume(setup, start, end);
            }

            @Override
            public void row(int tick, InputLog log) {
                first.row(tick, log);
                second.row(tick, log);
            }

            @Override
            public void hash(int tick, long hash) {
                first.hash(tick, hash);
                second.hash(tick, hash);
            }

            @Override
            public void restored(Snapshot snapshot, int trusted) {
                first.restored(snapshot, trusted);
                second.restored(snapshot, trusted);
            }

            @Override
            public void seated(List<Integer> seats, int tick) {
                first.seated(seats, tick);
                second.seated(seats, tick);
            }

            @Override
            public void shown(PartSource source) {
                first.shown(source);
                second.shown(source);
            }

            @Override
            public void part(int tick, int part, byte[] bytes) {
                first.part(tick, part, bytes);
                second.part(tick, part, bytes);
            }

            @Override
            public void entry(int part, Supplier<byte[]> baseline, byte[] version, int codedBytes) {
                first.entry(part, baseline, version, codedBytes);
                second.entry(part, baseline, version, codedBytes);
            }

            @Override
            public void effect(Effect effect, IntPredicate hears) {
                first.effect(effect, hears);
                second.effect(effect, hears);
            }

            @Override
            public void end(Ending ending) {
                first.end(ending);
                second.end(ending);
            }
        };
    }
}
