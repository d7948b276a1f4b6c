package dev.evenstep.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.spi.ToolProvider;
import java.util.stream.IntStream;

/** The commands with which a developer works on a game. */
final class CommandJobs {
    private static final int CLASSES = 100;

    private CommandJobs() {}

    static void measure(int scale, Path folder, InterfaceTimings timings) throws Exception {
        if (scale == 1) {
            timings.timeCommand("`--version`", folder, "--version");
            var projects = new AtomicInteger();
            timings.time("`new`", 3, () -> InterfaceTimings.run(folder, "new game" + projects.incrementAndGet()));
        }
        timings.timeCommand("`sim counter`, 36,000 ticks", folder, "sim counter --net wifi --ticks " + 36_000 * scale);
        timings.timeCommand("`check bomber`, 2,000 ticks", folder, "check bomber --ticks " + 2000 * scale);
        writeGame(folder, CLASSES * scale);
        timings.timeCommand("`weave`, 100 classes of state", folder, "weave --out woven.jar game.jar");
    }

    /** Compiles {@code game.jar}: a game with one unit of each of so many classes. */
    private static void writeGame(Path folder, int classes) throws IOException {
        var source = new StringBuilder("""
                package army;
                import java.util.*;
                abstract class Unit { double x; Unit target; abstract void move(); }
                public final class Army implements dev.evenstep.Game {
                    final List<Unit> units = new ArrayList<>();
                    public void step(dev.evenstep.Tick tick) { units.forEach(Unit::move); }
                    public Army() {
                """);
        IntStream.range(0, classes).forEach(kind -> source.append("units.add(new Unit%d());".formatted(kind)));
        source.append("}}");
        IntStream.range(0, classes).forEach(kind -> source.append("""
                final class Unit%d extends Unit {
                    final Map<Integer, Unit> seen = new HashMap<>();
                    void move() { x += Math.sin(x); seen.put(seen.size() %% 8, target); }
                }
                """.formatted(kind)));
        Path file = Files.writeString(folder.resolve("Army.java"), source);
        String compiled = folder.resolve("classes").toString();
        runTool("javac", "-proc:none", "-cp", System.getProperty("java.class.path"), "-d", compiled, file.toString());
        runTool("jar", "-cf", folder.resolve("game.jar").toString(), "-C", compiled, ".");
    }

    private static void runTool(String name, String... arguments) throws IOException {
        if (ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments) != 0) {
            throw new IOException(name + " has failed.");
        }
    }
}
