package dev.evenstep.bench;

import dev.evenstep.Events;
import dev.evenstep.Fields;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Memory;
import dev.evenstep.Setup;
import dev.evenstep.Tick;
import dev.evenstep.input.InputCell;
import dev.evenstep.input.InputLog;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.rollback.RollbackSimulation;
import dev.evenstep.state.Snapshot;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * A predicted tick, with its checkpoint, of a game that has 48 MiB and writes to 1% of the pages. The fork's heap is twice
 * the state, so the paged runs also show that a full window of 8 ticks fits in that.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(
        value = 1,
        jvmArgs = {"-XX:+UseSerialGC", "-Xmx96m", "-Xmn8m"})
@Warmup(iterations = 3, time = 2)
@Measurement(iterations = 5, time = 2)
public class LargeState {
    private static final int BYTES = 48 << 20;
    private static final int PAGES = BYTES / Memory.PAGE_BYTES;
    private static final int WINDOW = 8;

    private static final class Scribbler implements Game {
        private final Memory memory = new Memory(BYTES);

        @Override
        public void step(Tick tick) {
            // A stride that shares no factor with the number of pages visits each once.
            for (int i = 0, page = tick.random().nextInt(PAGES);
                    i < (PAGES + 99) / 100;
                    i++, page = (page + 101) % PAGES) {
                memory.putLong(
                        page * Memory.PAGE_BYTES, tick.number() + tick.input(1).getByte());
            }
        }

        @Override
        public void fields(Fields f) {
            f.memory("memory", memory);
        }
    }

    /** A simulation that is always a whole window ahead of the other seat's input. */
    @State(Scope.Thread)
    public static class Paged {
        private final GameType<Scribbler> type =
                GameType.builder("scribbler", setup -> new Scribbler()).build();
        private final InputLog log = new InputLog(type.info(), 2);
        private final InputCell cell = log.newCell();
        private final RollbackSimulation<Scribbler> rollbackSimulation = new RollbackSimulation<>(
                type,
                Setup.of(type.rules().withWindow(WINDOW).withHashInterval(3600), 1),
                Snapshot.START,
                log,
                new HistoryListener() {},
                Events.NONE);

        private int tick(boolean mispredicted) {
            while (rollbackSimulation.canStep()) {
                rollbackSimulation.step();
            }
            cell.clear();
            cell.put((byte) (mispredicted ? log.end() : 0));
            log.column(0).append(cell);
            log.column(1).append(cell);
            rollbackSimulation.reconcile();
            return rollbackSimulation.simulated();
        }
    }

    /** The state, and one copy of it. */
    @State(Scope.Thread)
    public static class Flat {
        private final byte[] state = new byte[BYTES];
        private final byte[] copy = new byte[BYTES];

        public Flat() {
            // Pages that were never written would all be read from one page of zeros.
            Arrays.fill(state, (byte) 1);
        }
    }

    @Benchmark
    public int pagedCheckpoint(Paged paged) {
        return paged.tick(false);
    }

    /** The same, after going back 8 ticks and simulating them again. */
    @Benchmark
    public int pagedRollback(Paged paged) {
        return paged.tick(true);
    }

    @Benchmark
    @Fork(value = 1, jvmArgs = "-XX:+UseSerialGC")
    public byte[] fullCopy(Flat flat) {
        System.arraycopy(flat.state, 0, flat.copy, 0, BYTES);
        return flat.copy;
    }
}
