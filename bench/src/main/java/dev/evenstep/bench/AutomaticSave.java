package dev.evenstep.bench;

import com.esotericsoftware.kryo.Kryo;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.state.CheckpointRing;
import dev.evenstep.state.GameStepper;
import dev.evenstep.testkit.GameClassLoader;
import dev.evenstep.weaver.Weaver;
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
import org.openjdk.jmh.runner.RunnerException;

/** Saves, restores and steps a woven game, beside the same game as it was compiled. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 4, time = 1)
@Fork(value = 1, jvmArgsAppend = "-Xms2g")
@SuppressWarnings("NullAway.Init") // JMH calls the setup.
public class AutomaticSave {
    private static final Path JAR = Main.root().resolve("bench/target/benchmarks.jar");
    private static final Path WOVEN = Main.root().resolve("bench/target/woven");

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
        var loader = new GameClassLoader(woven ? List.of(WOVEN, JAR) : List.of(JAR));
        var type = (GameType<?>) loader.loadClass(WovenStates.class.getName())
                .getMethod("type", String.class)
                .invoke(null, state);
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
        stepper.run(tick++, Game::step, game);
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
        new Weaver(List.of(JAR), List.of()).weaveToFolder(WOVEN);
        var table = new Table("State", "Save, µs", "Restore", "Kryo's `copy`", "A step: woven / as compiled");
        table.row(
                "2,000 units",
                micros("save", "2000", true),
                micros("restore", "2000", true),
                micros("kryoCopy", "2000", false),
                "");
        table.row("333,333 units", micros("save", "333333", true), micros("restore", "333333", true), "", "");
        table.row(
                "The dyn4j pile",
                micros("save", "pile", true),
                micros("restore", "pile", true),
                "",
                micros("step", "pile", true) + " / " + micros("step", "pile", false));
        page.put("automatic-state", table);
    }

    private static String micros(String benchmark, String state, boolean woven) throws RunnerException {
        return Table.number(
                Timings.run(Timings.options("AutomaticSave." + benchmark)
                                .param("state", state)
                                .param("woven", "" + woven))
                        .getMean(),
                0);
    }
}
