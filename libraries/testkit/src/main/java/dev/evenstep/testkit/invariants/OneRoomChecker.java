package dev.evenstep.testkit.invariants;

import dev.evenstep.Effect;
import dev.evenstep.Ending;
import dev.evenstep.Setup;
import dev.evenstep.input.InputLog;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.state.PartSource;
import dev.evenstep.state.Snapshot;
import dev.evenstep.testkit.Violation;
import java.util.function.IntPredicate;

/** Joins the histories of a room's epochs into one, and checks that no room goes on beside a later one. */
public final class OneRoomChecker {
    /** Hears that the room of {@code epoch} stands behind the rows before {@code end}. */
    @FunctionalInterface
    public interface Listener {
        void onRecovery(int epoch, int end);
    }

    private final HistoryListener history;
    private final Listener listener;

    /** That of the room whose history counts. */
    private Object carrier = this;

    public OneRoomChecker(HistoryListener history, Listener listener) {
        this.history = history;
        this.listener = listener;
    }

    /** For one match of the room of that epoch. */
    public HistoryListener of(int epoch) {
        return new HistoryListener() {
            @Override
            public void begin(Setup setup) {
                carrier = this;
                history.begin(setup);
            }

            @Override
            public void resume(Setup setup, Snapshot start, int end) {
                carrier = this;
                listener.onRecovery(epoch, end);

                history.resume(setup, start, end);
            }

            @Override
            public void row(int tick, InputLog log) {
                requireCarrier("a row", tick);
                history.row(tick, log);
            }

            @Override
            public void effect(Effect effect, IntPredicate hears) {
                requireCarrier("an effect", effect.tick());
                history.effect(effect, hears);
            }

            private void requireCarrier(String what, int tick) {
                if (carrier != this) {
                    throw new Violation(
                            Violation.Invariant.ONE_ROOM,
                            "the room of epoch " + epoch + " confirmed " + what + " for tick " + tick
                                    + " after a later one had taken over");
                }
            }

            @Override
            public void hash(int tick, long hash) {
                history.hash(tick, hash);
            }

            @Override
            public void shown(PartSource source) {
                if (carrier == this) {
                    history.shown(source);
                }
            }

            @Override
            public void end(Ending ending) {
                if (carrier == this) {
                    history.end(ending);
                }
            }
        };
    }
}
