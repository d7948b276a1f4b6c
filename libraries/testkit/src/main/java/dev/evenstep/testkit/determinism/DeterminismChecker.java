package dev.evenstep.testkit.determinism;

import dev.evenstep.Bytes;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Intermittent;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.Variant;
import dev.evenstep.graph.Woven;
import dev.evenstep.state.GameCallGuard;
import dev.evenstep.state.GameException;
import dev.evenstep.testkit.determinism.DeterminismFault.Kind;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.objectweb.asm.tree.FieldInsnNode;

/** Runs every part of the determinism check on one game. */
public final class DeterminismChecker<G extends Game> {
    public static final Duration HANG_TIMEOUT = Duration.ofSeconds(10);

    private static final int MAX_MATCHES = 4;
    private static final int MANY_SEATS = 8;

    /** Half an hour at 60 Hz. */
    private static final int MAX_TICKS_IN_A_BUDGET = 108_000;

    private final GameType<G> type;
    private final Map<String, DeterminismFault> faults = new LinkedHashMap<>();
    private final UnrestoredFieldTracker unrestoredFields = new UnrestoredFieldTracker(this::add);
    private final List<RecordedMatch> repeatable = new ArrayList<>();
    private final List<RecordedMatch> played = new ArrayList<>();

    /** Each rule may have a class of its own. */
    private final Map<Class<?>, ReachabilityAnalysis> games = new LinkedHashMap<>();

    private final Set<Class<?>> unplayed = new HashSet<>();
    private final Set<Class<?>> automatic = new HashSet<>();

    private final List<String> trustedPackages;
    private final Duration hangTimeout;

    public DeterminismChecker(GameType<G> type) {
        this(type, List.of(), HANG_TIMEOUT);
    }

    /** {@code hangTimeout} is how long one call into the game may take. */
    public DeterminismChecker(GameType<G> type, List<String> trustedPackages, Duration hangTimeout) {
        this.type = type;
        this.trustedPackages = trustedPackages;
        this.hangTimeout = hangTimeout;
    }

    /** Plays each rule for {@code ticks} with its usual seats and the bot, and as long with many seats at random. */
    public void play(int ticks, long seed, Bytes ownerBytes) {
        play(ticks, Duration.ZERO, seed, ownerBytes);
    }

    /** As the other, but each plays beyond its {@code ticks} until it has had its share of the {@code budget}. */
    public void play(int ticks, Duration budget, long seed, Bytes ownerBytes) {
        long shareNanos = budget.toNanos() / 2 / type.info().variants().size();
        for (Variant variant : type.info().variants()) {
            Rules usual = type.rules(variant.name());
            Rules rules = type.info().modes(variant).stream()
                    .filter(mode -> !mode.hasViews())
                    .findFirst()
                    .map(usual::withMode)
                    .orElse(usual);
            int many = Math.max(variant.minSeats(), Math.min(variant.maxSeats(), MANY_SEATS));
            play(rules, length(ticks, shareNanos), seed, ownerBytes, type.hasBot());
            play(rules.withSeats(many), length(ticks, shareNanos), seed + MAX_MATCHES, ownerBytes, false);
        }
    }

    /** Whether to go on after so many ticks. Its time starts now. */
    private static IntPredicate length(int ticks, long nanos) {
        long start = System.nanoTime();
        return done -> done < ticks || (done < MAX_TICKS_IN_A_BUDGET && System.nanoTime() - start < nanos);
    }

    /** A match that ends early is followed by another. */
    private void play(Rules rules, IntPredicate goesOn, long seed, Bytes ownerBytes, boolean bots) {
        for (int match = 0, done = 0; match < MAX_MATCHES && goesOn.test(done) && !has(Kind.HANGS); match++) {
            int before = done;
            var recordedMatch = new RecordedMatch(new Setup(
                    rules, seed + match, ownerBytes, Setup.of(rules, seed).players()));
            try {
                if (exits(GameCallGuard.get(() -> type.create(recordedMatch.setup)))) {
                    return;
                }
                played.add(recordedMatch);
                if (!trial(recordedMatch, ticks -> goesOn.test(before + ticks), bots)) {
                    return;
                }
            } catch (RuntimeException e) {
                // Not only a GameException: a trial also walks the game's own collections by reflection.
                Throwable thrown = GameException.unwrap(e);
                if (games.isEmpty()) {
                    wovenGameIn(thrown).ifPresent(game -> {
                        analyze(game);
                        automatic.add(game);
                    });
                }
                String when = recordedMatch.when(recordedMatch.rows.size());
                add(
                        thrown instanceof FieldsMisuseException misuse
                                ? misuse.fault(when)
                                : DifferentialTrial.threw(bots ? "The game or its bot" : "The game", thrown, when));
                return;
            }
            repeatable.add(recordedMatch);
            done += recordedMatch.rows.size();
        }
    }

    /** Returns whether the match can be played again. */
    private boolean trial(RecordedMatch match, IntPredicate goesOn, boolean bots) {
        var canBeRepeated = new AtomicBoolean();
        Runnable trial = () ->
                canBeRepeated.set(new DifferentialTrial<>(type, match, unrestoredFields, this::add).play(goesOn, bots));
        Optional<List<StackTraceElement>> hung = StepWatchdog.run(trial, match.steps::get, hangTimeout);
        hung.ifPresent(stack -> add(new DeterminismFault(
                Kind.HANGS,
                "",
                "A copy of the game has not returned for " + hangTimeout.toSeconds() + " s "
                        + match.when(match.rows.size())
                        + ". If plain play never does that, a restore has left a loop's variables wrong.",
                stack.stream()
                        .map(StackTraceElement::toString)
                        .takeWhile(frame -> !frame.contains(GameCallGuard.class.getName()))
                        .limit(8)
                        .toList())));
        return hung.isEmpty() && canBeRepeated.get();
    }

    private boolean has(Kind kind) {
        return faults().stream().anyMatch(fault -> fault.kind() == kind);
    }

    /** Whether playing it might end this JVM, and the check with it. */
    private boolean exits(G game) {
        analyze(game.getClass());
        if (SavedObjectIndex.isAutomatic(game)) {
            automatic.add(game.getClass());
        }
        return unplayed.contains(game.getClass());
    }

    private void analyze(Class<?> game) {
        if (!games.containsKey(game)) {
            var reach = new ReachabilityAnalysis(game, GameTypeReference.neighbours(game), trustedPackages);
            games.put(game, reach);
            if (new BytecodeLint(reach, this::add).findsExit()) {
                unplayed.add(game);
            }
        }
    }

    /** A woven game whose constructor throws can still be read, and what is found there is often the cause. */
    private static Optional<Class<?>> wovenGameIn(Throwable thrown) {
        var classes = new ClassFileReader(Thread.currentThread().getContextClassLoader(), name -> false);
        return Stream.of(thrown.getStackTrace())
                .flatMap(frame -> classes.type(frame.getClassName()).stream())
                .filter(type -> Game.class.isAssignableFrom(type) && Woven.class.isAssignableFrom(type))
                .reduce((inner, outer) -> outer);
    }

    /** Repeats what was played in a second JVM. */
    public void repeat(Path javaHome) throws IOException, InterruptedException {
        repeat(javaHome, List.of());
    }

    /** Repeats it in each of the {@code browsers} too. */
    public void repeat(Path javaHome, List<String> browsers) throws IOException, InterruptedException {
        if (repeatable.isEmpty() || has(Kind.CLOSED)) {
            return;
        }
        Optional<GameTypeReference> place =
                GameTypeReference.find(type, games.keySet().iterator().next());
        if (place.isEmpty()) {
            add(new DeterminismFault(
                    Kind.SECOND_JVM,
                    "",
                    "A second JVM cannot find this game. Keep its GameType in a static field of the game or of the"
                            + " test, in an open package, or offer it with a GameProvider.",
                    List.of()));
        } else {
            SecondJvm.repeat(type, place.get(), repeatable, javaHome).ifPresent(this::add);
            if (!browsers.isEmpty()) {
                BrowserComparison.run(type, place.get(), repeatable, browsers).forEach(this::add);
            }
        }
    }

    /** Reads the game's bytecode, in the light of what was played. */
    public void read() {
        games.forEach((game, reach) -> {
            reach.include(unrestoredFields.held());
            new BytecodeLint(reach, this::add).run();
            // Between two ticks on which it can be saved, such a game may rightly carry anything.
            if (!Intermittent.class.isAssignableFrom(game) && !unplayed.contains(game) && !automatic.contains(game)) {
                new UnsavedStateAnalysis(reach, unrestoredFields).report(this::add);
            } else if (automatic.contains(game) && has(Kind.DIFFERS)) {
                reach.uses().forEach(use -> suspectTransientField(reach, use));
            }
        });
    }

    /** A transient field is rightly used for scratch, so it is named only once copies of the game have been seen to differ. */
    private void suspectTransientField(ReachabilityAnalysis reach, ReachableInstruction use) {
        if (use.phase() == ReachableInstruction.Phase.STEP
                && use.instruction() instanceof FieldInsnNode access
                && !use.changed().isEmpty()
                && !use.visit().harmless()) {
            ValueOrigin field = reach.classes.field(access);
            if (reach.classes
                    .suspect(field)
                    .filter(node -> Modifier.isTransient(node.access))
                    .isPresent()) {
                String message = DeterminismFault.shorten(field.name())
                        + " is transient, so it is not restored, and step changes it. If a later tick reads it, it must not be transient.";
                add(new DeterminismFault(Kind.LEFT_OUT, field.name(), message, use.chain()));
            }
        }
    }

    private synchronized void add(DeterminismFault fault) {
        faults.merge(fault.kind() + fault.subject(), fault, DeterminismFault::withSiteOf);
    }

    public int matches() {
        return played.size();
    }

    public int ticks() {
        return played.stream()
                .mapToInt(recordedMatch -> recordedMatch.rows.size())
                .sum();
    }

    public synchronized List<DeterminismFault> faults() {
        return faults.values().stream()
                .sorted(Comparator.comparing(DeterminismFault::kind))
                .toList();
    }
}
