package dev.evenstep.testkit.determinism;

import dev.evenstep.Bytes;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Intermittent;
import dev.evenstep.Limits;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.Variant;
import dev.evenstep.state.GameCallGuard;
import dev.evenstep.state.GameException;
import dev.evenstep.testkit.determinism.DeterminismFault.Kind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Runs every part of the determinism check on one game. */
public final class DeterminismChecker<G extends Game> {
    private static final int MAX_MATCHES = 4;

    private final GameType<G> type;
    private final Map<String, DeterminismFault> faults = new LinkedHashMap<>();
    private final UnrestoredFieldTracker unrestoredFields = new UnrestoredFieldTracker(this::add);
    private final List<RecordedMatch> repeatable = new ArrayList<>();
    private final List<RecordedMatch> played = new ArrayList<>();

    /** Each rule may have a class of its own. */
    private final Map<Class<?>, ReachabilityAnalysis> games = new LinkedHashMap<>();

    private final Set<Class<?>> unplayed = new HashSet<>();

    public DeterminismChecker(GameType<G> type) {
        this.type = type;
    }

    /** Plays each rule for {@code ticks} with its usual seats and the bot, and as long with many seats at random. */
    public void play(int ticks, long seed, Bytes ownerBytes) {
        for (Variant variant : type.info().variants()) {
            Rules usual = type.rules(variant.name());
            Rules rules = type.info().modes(variant).stream()
                    .filter(mode -> !mode.hasViews())
                    .findFirst()
                    .map(usual::withMode)
                    .orElse(usual);
            int many = Math.max(variant.minSeats(), Math.min(variant.maxSeats(), Limits.LOG_SEATS / 2));
            play(rules, ticks, seed, ownerBytes, type.hasBot());
            play(rules.withSeats(many), ticks, seed + MAX_MATCHES, ownerBytes, false);
        }
    }

    /** A match that ends early is followed by another. */
    private void play(Rules rules, int ticks, long seed, Bytes ownerBytes, boolean bots) {
        for (int match = 0, left = ticks; match < MAX_MATCHES && left > 0; match++) {
            var recordedMatch = new RecordedMatch(new Setup(
                    rules, seed + match, ownerBytes, Setup.of(rules, seed).players()));
            try {
                if (exits(GameCallGuard.get(() -> type.create(recordedMatch.setup)))) {
                    return;
                }
                played.add(recordedMatch);
                if (!new DifferentialTrial<>(type, recordedMatch, unrestoredFields, this::add).play(left, bots)) {
                    return;
                }
            } catch (RuntimeException e) {
                // Not only a GameException: a trial also walks the game's own collections by reflection.
                Throwable thrown = GameException.unwrap(e);
                String when = recordedMatch.when(recordedMatch.rows.size());
                add(
                        thrown instanceof FieldsMisuseException misuse
                                ? misuse.fault(when)
                                : DifferentialTrial.threw(bots ? "The game or its bot" : "The game", thrown, when));
                return;
            }
            repeatable.add(recordedMatch);
            left -= recordedMatch.rows.size();
        }
    }

    /** Whether playing it might end this JVM, and the check with it. */
    private boolean exits(G game) {
        if (!games.containsKey(game.getClass())) {
            var reach = new ReachabilityAnalysis(game.getClass(), GameTypeReference.neighbours(game.getClass()));
            games.put(game.getClass(), reach);
            if (new BytecodeLint(reach, this::add).findsExit()) {
                unplayed.add(game.getClass());
            }
        }
        return unplayed.contains(game.getClass());
    }

    /** Repeats what was played in a second JVM. */
    public void repeat(Path javaHome) throws IOException, InterruptedException {
        if (repeatable.isEmpty() || faults().stream().anyMatch(fault -> fault.kind() == Kind.CLOSED)) {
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
        }
    }

    /** Reads the game's bytecode, in the light of what was played. */
    public void read() {
        games.forEach((game, reach) -> {
            reach.include(unrestoredFields.held());
            new BytecodeLint(reach, this::add).run();
            // Between two ticks on which it can be saved, such a game may rightly carry anything.
            if (!Intermittent.class.isAssignableFrom(game) && !unplayed.contains(game)) {
                new UnsavedStateAnalysis(reach, unrestoredFields).report(this::add);
            }
        });
    }

    private void add(DeterminismFault fault) {
        faults.putIfAbsent(fault.kind() + fault.subject(), fault);
    }

    public int matches() {
        return played.size();
    }

    public int ticks() {
        return played.stream()
                .mapToInt(recordedMatch -> recordedMatch.rows.size())
                .sum();
    }

    public List<DeterminismFault> faults() {
        return faults.values().stream()
                .sorted(Comparator.comparing(DeterminismFault::kind))
                .toList();
    }
}
