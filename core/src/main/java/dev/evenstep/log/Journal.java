package dev.evenstep.log;

import dev.evenstep.Ending;
import dev.evenstep.Setup;
import java.util.List;

/** Hears of a match's confirmed history as it is made, in order. Replays and the simulator's checks are journals. */
public interface Journal {
    Journal NONE = new Journal() {};

    default void begin(Setup setup) {}

    /** Row {@code tick} of {@code log} is confirmed. */
    default void row(int tick, Log log) {}

    /** The confirmed state after {@code tick} ticks has this hash. */
    default void hash(int tick, long hash) {}

    /** The game was replaced by a snapshot, and rows go on from its tick. Hashes after {@code trusted} were wrong. */
    default void restored(Snapshot snapshot, int trusted) {}

    /** The room has set aside the input that {@code seats} gave so far, and takes it again from {@code tick}. */
    default void seated(List<Integer> seats, int tick) {}

    default void end(Ending ending) {}

    default Journal and(Journal second) {
        Journal first = this;
        return new Journal() {
            @Override
            public void begin(Setup setup) {
                first.begin(setup);
                second.begin(setup);
            }

            @Override
            public void row(int tick, Log log) {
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
            public void end(Ending ending) {
                first.end(ending);
                second.end(ending);
            }
        };
    }
}
