package dev.evenstep.testkit;

import dev.evenstep.Bytes;
import dev.evenstep.GameType;
import dev.evenstep.Limits;
import dev.evenstep.Text;
import dev.evenstep.testkit.determinism.DeterminismChecker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tests whether a game is deterministic, and says why not. One line makes a test:
 *
 * <pre>{@code Determinism.check(Pong.TYPE);}</pre>
 *
 * <p>It plays each rule with the bot and with random input, rolls back and restores on every tick, repeats the matches in
 * a second JVM, and reads the bytecode that the game can reach. That JVM must be able to find the type: in a static field
 * of the game's or the caller's class, or through a {@link dev.evenstep.GameProvider}. {@link dev.evenstep.Harmless} suppresses a finding.
 */
public final class Determinism {
    /** How many ticks each rule is played for at least, with each kind of input, unless {@link #ticks} says otherwise. */
    public static final int DEFAULT_TICKS = 2000;

    /** How long play goes on in all, if that is longer. */
    private static final Duration DEFAULT_BUDGET = Duration.ofSeconds(10);

    private final GameType<?> type;
    private int ticks = DEFAULT_TICKS;
    private Duration budget = DEFAULT_BUDGET;
    private final List<String> trustedPackages = new ArrayList<>();
    private List<String> browsers = List.of();
    private long seed = 1;
    private Bytes ownerBytes = Bytes.EMPTY;
    private Path javaHome = Path.of(System.getProperty("java.home"));

    /**
     * One reason why the game is not deterministic.
     *
     * @param kind a word for scripts, such as {@code left-out} or {@code clock}
     * @param details the fields that differ, or the chain of calls, the outermost first
     */
    public record Finding(String kind, String message, List<String> details) {
        @Override
        public String toString() {
            return Stream.concat(Stream.of(kind + ": " + message), details.stream())
                    .collect(Collectors.joining(System.lineSeparator() + "    "));
        }
    }

    /** How much was played, and what was found. The game passes if there are no findings. */
    public record Verdict(int matches, int ticks, List<Finding> findings) {}

    private Determinism(GameType<?> type) {
        this.type = type;
    }

    /** Throws an {@link AssertionError} that lists the findings, if there are any. */
    public static void check(GameType<?> type) {
        of(type).check();
    }

    /** Starts a check whose settings can be changed. */
    public static Determinism of(GameType<?> type) {
        return new Determinism(type);
    }

    /** Vouches for a library's packages or classes, and for their subpackages. The lint does not read them, but play still tests them. */
    public Determinism trust(String... packages) {
        Stream.of(packages)
                .map(name -> name.strip().replaceFirst("\\.\\*$", ""))
                .forEach(trustedPackages::add);
        return this;
    }

    /** Exactly how many ticks to play each rule for, with each kind of input, in place of a time budget. */
    public Determinism ticks(int ticks) {
        budget = Duration.ZERO;
        this.ticks = Limits.check("The number of ticks", ticks, 1, 1_000_000);
        return this;
    }

    /** The seed of the first match, from which the others' follow. Default: 1. */
    public Determinism seed(long seed) {
        this.seed = seed;
        return this;
    }

    /** What the room's owner gives each match, such as a level. Default: nothing. */
    public Determinism ownerBytes(Bytes ownerBytes) {
        this.ownerBytes = ownerBytes;
        return this;
    }

    /** The folder of the JDK that runs the second JVM. Default: this JVM's own. */
    public Determinism javaHome(Path javaHome) {
        if (Stream.of("java", "java.exe")
                .noneMatch(name -> Files.isExecutable(javaHome.resolve("bin").resolve(name)))) {
            throw new IllegalArgumentException(javaHome + " is no JDK's folder: it has no bin/java.");
        }
        this.javaHome = javaHome;
        return this;
    }

    /**
     * Also compiles the game with TeaVM, and repeats the matches in these programs: any of {@code chromium} or {@code google-chrome},
     * {@code firefox} and {@code jsc}, by name or path. It needs {@code dev.evenstep:evenstep-browser-check} on the class path.
     */
    public Determinism browsers(String... programs) {
        browsers = List.of(programs);
        return this;
    }

    /** Throws an {@link AssertionError} that lists the findings, if there are any. */
    public void check() {
        List<Finding> findings = run().findings();
        if (!findings.isEmpty()) {
            throw new AssertionError(Stream.concat(
                            Stream.of(type.info().name() + " is not deterministic."),
                            findings.stream().map(Finding::toString))
                    .collect(Collectors.joining(System.lineSeparator())));
        }
    }

    /** Runs the check, and returns what it found. */
    public Verdict run() {
        var checker = new DeterminismChecker<>(type, trustedPackages, DeterminismChecker.HANG_TIMEOUT);
        checker.play(ticks, budget, seed, ownerBytes);
        checker.read();
        try {
            checker.repeat(javaHome, browsers);
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("The check was interrupted.", e);
        }
        return new Verdict(
                checker.matches(),
                checker.ticks(),
                checker.faults().stream()
                        .map(fault -> new Finding(Text.slug(fault.kind()), fault.message(), fault.details()))
                        .toList());
    }
}
