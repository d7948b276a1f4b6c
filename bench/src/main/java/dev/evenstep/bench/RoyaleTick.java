package dev.evenstep.bench;

import dev.evenstep.games.blocks.Blocks;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** One tick of a server's room with a royale of 100 clients, in the first minute, while nearly all are still playing. */
@State(Scope.Thread)
@BenchmarkMode(Mode.SampleTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(value = 1, jvmArgs = "-XX:+UseSerialGC")
@Warmup(iterations = 3, time = 5)
@Measurement(iterations = 5, time = 5)
public class RoyaleTick {
    private static final int TICKS = 3600;

    private long seed;
    private Bench<Blocks> bench = newMatch();

    private Bench<Blocks> newMatch() {
        return new Bench<>(Blocks.TYPE, Blocks.TYPE.rules("royale").withSeats(100), ++seed);
    }

    /** The clients' work is not timed. A tick is long enough for a timer around each. */
    @Setup(Level.Invocation)
    public void runClients() {
        bench = bench.tick() < 0 || bench.tick() >= TICKS ? newMatch() : bench;
        bench.runClients();
    }

    @Benchmark
    public long tick() {
        return bench.runRoom();
    }
}
