package dev.evenstep.bench;

import static java.util.Objects.requireNonNull;

import com.esotericsoftware.kryo.Kryo;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.state.CheckpointRing;
import dev.evenstep.state.GameStepper;
import dev.evenstep.testkit.GameClassLoader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;

/** Saves, restores and steps a woven game, beside the same game as it was compiled. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 4, time = 1)
@Fork(value = 1, jvmArgsAppend = "-Xms2g")
@SuppressWarnings("NullAway.Init") // JMH calls the setup.
public class AutomaticSave {
    private static final Path FOLDER = Main.root().resolve("bench/target");

    /** The JIT's choices move the time of a physics step by a twentieth from one JVM to the next. */
    private static final int PILE_STEP_FORKS = 8;

    @Param("2000")
    public String state;

    @Param("true")
    public boolean woven;

    private final Kryo kryo = new Kryo();
    private Game game;
    private GameStepper stepper;
    private CheckpointRing checkpoints;
    private int tick;

    @Setup
    public void settle() throws ReflectiveOperationException {
        var loader =
                woven ? new GameClassLoader(List.of(FOLDER.resolve(WovenBenchmarks.JAR))) : WovenBenchmarks.unwoven();
        GameType<?> type = WovenBenchmarks.call(loader, WovenStates.class, "type", state);
        var setup = dev.evenstep.Setup.of(type.rules(), 1);
        game = type.create(setup);
        stepper = new GameStepper(type.info(), setup);
        while (tick < 300) {
            step();
        }
        kryo.setRegistrationRequired(false);
        if (woven) {
            checkpoints = new CheckpointRing(game, 11);
            save();
        }
    }

    @Benchmark
    public void step() {
        stepper.step(game, tick++);
    }

    /** With three ticks unconfirmed, so that it goes round several checkpoints. */
    @Benchmark
    public void save() {
        tick++;
        checkpoints.save(tick, tick - 3);
    }

    @Benchmark
    public int restore() {
        return checkpoints.restore(tick);
    }

    @Benchmark
    public Game kryoCopy() {
        return kryo.copy(game);
    }

    static void measure(Page page) throws IOException, RunnerException {
        WovenBenchmarks.weave(FOLDER).close();
        var table = new Table(
                "State",
                "Save, µs",
                "Bytes allocated",
                "Restore, µs",
                "Kryo's `copy`, µs",
                "A step: woven / as compiled, µs");
        for (int units : new int[] {2_000, 33_333, 100_000, 333_333}) {
            String state = "" + units;
            addRow(
                    table,
                    Table.number(units, 0) + " units",
                    state,
                    units == 2_000 ? micros(options("kryoCopy", state, false)) : "",
                    1);
        }
        addRow(table, "The dyn4j pile", "pile", "", PILE_STEP_FORKS);
        page.put("automatic-state", table);
    }

    private static void addRow(Table table, String name, String state, String kryo, int stepForks)
            throws RunnerException {
        RunResult save = new Runner(options("save", state, true)
                        .addProfiler(GCProfiler.class)
                        .build())
                .runSingle();
        table.row(
                name,
                Table.number(save.getPrimaryResult().getScore(), 0),
                Table.number(
                        requireNonNull(save.getSecondaryResults().get("gc.alloc.rate.norm"))
                                .getScore(),
                        0),
                micros(options("restore", state, true)),
                kryo,
                micros(options("step", state, true).forks(stepForks)) + " / "
                        + micros(options("step", state, false).forks(stepForks)));
    }

    private static ChainedOptionsBuilder options(String benchmark, String state, boolean woven) {
        return Timings.options("AutomaticSave." + benchmark)
                .param("state", state)
                .param("woven", "" + woven);
    }

    private static String micros(ChainedOptionsBuilder options) throws RunnerException {
        return Table.number(Timings.run(options).getMean(), 0);
    }
}
