package dev.evenstep.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.spi.ToolProvider;

/** The commands with which a developer works on a game. */
final class CommandJobs {

    private CommandJobs() {}

    static void measure(int scale, Path folder, InterfaceTimings timings) throws Exception {
        if (scale == 1) {
            timings.timeCommand("`--version`", folder, "--version");
            var projects = new AtomicInteger();
            timings.time("`new`", 3, () -> InterfaceTimings.run(folder, "new game" + projects.incrementAndGet()));
        }
        timings.timeCommand("`sim counter`, 36,000 ticks", folder, "sim counter --net wifi --ticks " + 36_000 * scale);
        timings.timeCommand("`check bomber`, 2,000 ticks", folder, "check bomber --ticks " + 2000 * scale);
        compileGameJar(GeneratedGame.write(folder, scale), folder);
        timings.timeCommand("`weave`, 100 classes of state", folder, "weave --out woven.jar game.jar");
    }

    private static void compileGameJar(Path file, Path folder) throws IOException {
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
