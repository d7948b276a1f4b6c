package dev.evenstep.bench;

import dev.evenstep.games.counter.Counter;
import dev.evenstep.testkit.Profile;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** A guest's tick on {@code broadband}: a new client plays a whole recorded match, from its hello on. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(value = 1, jvmArgs = "-XX:+UseSerialGC")
@Warmup(iterations = 5, time = 1)
@Measurement(iterations = 5, time = 1)
@SuppressWarnings("NullAway.Init")
public class GuestTick {
    @Param({"2", "4", "8"})
    public int seats;

    /** Whether to leave out the cipher and the game. */
    @Param({"true", "false"})
    public boolean bare;

    private Recording recording;

    @Setup
    public void record() {
        if (bare) {
            NoCipher.install();
        }
        recording = new Recording(bare ? Workload.IDLE : Counter.TYPE, seats, Profile.BROADBAND, 1, Workload.TICKS);
    }

    @Benchmark
    @OperationsPerInvocation(Workload.TICKS)
    public void tick() {
        Recording.Playback guest = recording.guest();
        guest.runUntil(Workload.TICKS);
        guest.check();
    }
}
