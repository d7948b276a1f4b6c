package dev.evenstep.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.evenstep.Bytes;
import dev.evenstep.GameType;
import dev.evenstep.Limits;
import dev.evenstep.testkit.Determinism;
import dev.evenstep.testkit.Determinism.Finding;
import dev.evenstep.testkit.Determinism.Verdict;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "check", description = "Test a game for determinism.", sortOptions = false)
final class CheckCommand implements Callable<Integer> {
    // One library can give hundreds of findings, which would bury the rest.
    private static final int MAX_OF_A_KIND = 5;

    @Parameters(paramLabel = "GAME", description = "A bundled game, or one from --games.")
    private String game = "";

    @Mixin
    private final GameOptions games = new GameOptions();

    @Option(
            names = "--ticks",
            paramLabel = "N",
            description = "Ticks for each rule and kind of input. Default: 2,000, and more for up to 10 s in all.")
    private @Nullable Integer ticks;

    @Option(
            names = "--trust",
            paramLabel = "PACKAGE",
            description = "A library whose code the lint need not read; may be repeated.")
    private String[] trusted = {};

    @Option(names = "--seed", paramLabel = "N", description = "The first match's seed. Default: ${DEFAULT-VALUE}.")
    private long seed = 1;

    @Option(names = "--setup", paramLabel = "FILE", description = "The owner's setup bytes, such as a level.")
    private @Nullable Path setup;

    @Option(names = "--java-home", paramLabel = "FOLDER", description = "The JDK of the second JVM. Default: this one.")
    private @Nullable Path javaHome;

    @Option(
            names = "--web",
            description =
                    "Repeat the matches as WebAssembly, in each of Chromium, Firefox and jsc that is on the PATH.")
    private boolean web;

    @Option(names = "--browser", paramLabel = "PROGRAM", description = "As --web, in this browser; may be repeated.")
    private List<String> namedBrowsers = new ArrayList<>();

    @Option(names = "--all", description = "Show every finding, and not only the first few of each kind.")
    private boolean all;

    @Mixin
    private final Output output = new Output();

    @Override
    public Integer call() throws IOException {
        PrintStream out = System.out;
        var guard = new Thread(this::failIfTheGameExits);
        // What the game prints is no part of the verdict.
        System.setOut(System.err);
        Runtime.getRuntime().addShutdownHook(guard);
        try {
            return check();
        } finally {
            System.setOut(out);
            Runtime.getRuntime().removeShutdownHook(guard);
        }
    }

    /** The lint does not see every exit, such as a bot's. A signal ends the JVM without {@code Runtime.exit}. */
    private void failIfTheGameExits() {
        if (Thread.getAllStackTraces().values().stream()
                .flatMap(Stream::of)
                .anyMatch(frame -> frame.getClassName().equals(Runtime.class.getName())
                        && frame.getMethodName().equals("exit"))) {
            output.note("The game called System.exit, so the check has no verdict. Remove that call.");
            Runtime.getRuntime().halt(1);
        }
    }

    private int check() throws IOException {
        GameType<?> type = games.named(game);
        String name = type.info().name();
        List<String> browsers = web && namedBrowsers.isEmpty() ? browsersOnPath() : namedBrowsers;
        Determinism check = Determinism.of(type).seed(seed).trust(trusted).browsers(browsers.toArray(String[]::new));
        Verdict verdict = configure(ticks == null ? check : check.ticks(ticks)).run();
        verdict.findings().stream()
                .collect(Collectors.groupingBy(Finding::kind, LinkedHashMap::new, Collectors.toList()))
                .forEach(this::print);
        int count = verdict.findings().size();
        ObjectNode checked = Output.event("checked")
                .put("game", name)
                .put("matches", verdict.matches())
                .put("ticks", verdict.ticks())
                .put("findings", count);
        browsers.forEach(checked.putArray("browsers")::add);
        output.print(
                checked,
                name + (count == 0 ? " passed: " : " failed: ") + verdict.ticks() + " ticks played in "
                        + verdict.matches() + " matches"
                        + (count > 0 || browsers.isEmpty()
                                ? "."
                                : ", and again in " + String.join(", ", browsers) + "."));
        if (verdict.findings().stream().anyMatch(finding -> finding.kind().equals("throws"))) {
            throw new CommandFailure(name + " throws, so it could not be checked in full. Mend that first.");
        } else if (count > 0) {
            throw new CommandFailure(name + " is not deterministic: " + count + (count == 1 ? " finding" : " findings")
                    + ". Mend the game, or mark what cannot matter as @Harmless.");
        }
        return 0;
    }

    /** One program for each engine. */
    private static List<String> browsersOnPath() {
        List<String> found = Stream.of("chromium chromium-browser google-chrome", "firefox firefox-esr", "jsc")
                .map(names -> Stream.of(names.split(" "))
                        .filter(CheckCommand::isOnPath)
                        .findFirst())
                .flatMap(Optional::stream)
                .toList();
        if (found.isEmpty()) {
            throw new CommandFailure(
                    "None of chromium, google-chrome, firefox and jsc is on the PATH. Name a browser with --browser.");
        }
        return found;
    }

    private static boolean isOnPath(String program) {
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .anyMatch(folder -> new File(folder, program).canExecute());
    }

    private Determinism configure(Determinism check) throws IOException {
        if (setup != null) {
            Limits.check(
                    "The size of " + setup,
                    (int) Math.min(Integer.MAX_VALUE, Files.size(SimCommand.file(setup))),
                    0,
                    Limits.SETUP_BYTES);
            check.ownerBytes(Bytes.of(Files.readAllBytes(setup)));
        }
        return javaHome == null ? check : check.javaHome(javaHome);
    }

    private void print(String kind, List<Finding> findings) {
        int shown = all || output.json ? findings.size() : Math.min(MAX_OF_A_KIND, findings.size());
        for (Finding finding : findings.subList(0, shown)) {
            ObjectNode event = Output.event("finding").put("kind", kind).put("message", finding.message());
            finding.details().forEach(event.putArray("details")::add);
            output.print(event, finding.toString());
        }
        if (shown < findings.size()) {
            output.say("%s: %d more, which --all shows.", kind, findings.size() - shown);
        }
    }
}
