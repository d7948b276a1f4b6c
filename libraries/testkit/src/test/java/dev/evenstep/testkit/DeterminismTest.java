package dev.evenstep.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.Bytes;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Text;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.games.bomber.Bomber;
import dev.evenstep.games.counter.Counter;
import dev.evenstep.games.football.Football;
import dev.evenstep.testkit.determinism.DeterminismChecker;
import dev.evenstep.testkit.determinism.DeterminismFault;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeterminismTest {
    private static GameType<?> type(Class<?> games, String name) {
        return GameType.builder("planted", setup -> {
                    try {
                        return Class.forName(games.getName() + "$" + name)
                                .asSubclass(Game.class)
                                .getDeclaredConstructor()
                                .newInstance();
                    } catch (ReflectiveOperationException e) {
                        throw new IllegalArgumentException(name, e);
                    }
                })
                .build();
    }

    /** All of the check but the second JVM, which is slow to start. */
    private static List<String> findings(GameType<?> type, int ticks) {
        var checker = new DeterminismChecker<>(type);
        checker.play(ticks, 1, Bytes.EMPTY);
        checker.read();
        return checker.faults().stream().map(DeterminismTest::text).toList();
    }

    private static String text(DeterminismFault fault) {
        return Text.slug(fault.kind()) + ": " + fault.message() + " " + String.join(" > ", fault.details());
    }

    private static List<String> planted(String name) {
        return findings(type(Planted.class, name), 40);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ClockBehindAnInterface       | clock: Instant.now
            ClockInFields                | clock: System.currentTimeMillis
            BlankReason                  | clock: System.nanoTime
            Unseeded                     | randomness: new Random
            RandomByReference            | randomness: Math.random
            StaticArray                  | mutable-static: Planted.StaticArray.GRID
            StaticGenerator              | mutable-static: Planted.StaticGenerator.SHARED
            StaticObject                 | mutable-static: Planted.StaticObject.WIND
            Threaded                     | threads: new Thread
            Parallel                     | threads: IntStream.parallel
            ReadsAFile                   | io: Files.exists
            PrintsInAStoredLambda        | io: System.out
            IteratesAHashMap             | hash-order: Planted.IteratesAHashMap.prices
            CopiesAHashSet               | hash-order: A set or map
            IteratesANestedSet           | hash-order: A set or map
            IteratesSetOf                | hash-order: Planted.IteratesSetOf.PRIMES
            IteratesMapOf                | hash-order: A set or map
            IdentityHash                 | hash-code: The identity hashCode of Planted.Unit
            EnumHash                     | hash-code: The enum hashCode of Planted.Suit
            EnumInObjectsHash            | hash-code: The enum hashCode of Planted.Suit
            RecordHash                   | hash-code: The record hashCode of Planted.Card
            Sine                         | math: Math.sin
            TableOfPowers                | math: Math.pow
            AngleInAnotherJar            | math: Math.atan2
            Throws                       | throws: step threw java.lang.ArithmeticException: / by zero on tick 5
            IsNeverSaved                 | unsaved: canBeSaved has been false for over a second on tick 60
            ForgetsInAList               | left-out: Planted.Unit.health (at units[0].health)
            ForgetsInAListThatStaysEmpty | left-out: Planted.Unit.health
            ForgetsARareFlag             | left-out: Planted.ForgetsARareFlag.armed
            ForgetsAPendingFlag          | left-out: Planted.ForgetsAPendingFlag.pending
            ForgetsWhatIsOnlyDrawn       | left-out: Planted.ForgetsWhatIsOnlyDrawn.winner
            ForgetsARareArray            | left-out: Planted.ForgetsARareArray.goals
            ForgetsAHistory              | left-out: Planted.ForgetsAHistory.history
            ForgetsItsMemory             | left-out: Planted.ForgetsItsMemory.ram
            MaxOfAHashMap                | hash-order: A set or map
            QueuesASet                   | hash-order: A set or map
            FlattensSets                 | hash-order: A set or map
            SuppliesAHashSet             | hash-order: A set or map
            RemovesAtRandom              | hash-order: A set or map
            PrintsASet                   | hash-order: A set or map
            ConcatenatesASet             | hash-order: A set or map
            ConcatenatesAnObject         | hash-code: The identity toString of Planted.Unit
            Formats                      | locale: String.format
            LowersCase                   | locale: String.toLowerCase
            PrintsATrace                 | io: Exception.printStackTrace
            CountsInALambda              | left-out: Planted.CountsInALambda.ids
            ForgetsARareEdge             | left-out: Planted.ForgetsARareEdge.previous
            Exits                        | io: System.exit ends the JVM
            SwapsMemories                | fields: front is not the Memory
            MakesAMemory                 | fields: chunk is not the Memory
            ShowsABossAtTimes            | fields: boss is visited by a restore
            GrowsAnArray                 | fields: trail is saved with length
            ListsSubclasses              | fields: things[0] is saved from class Dice
            ShowsANullString             | fields: winner is null
            ShowsAFixedList              | fields: units is a list that
            """)
    void aFaultThatNoHashShowsIsNamedAndNothingElseIs(String game, String finding) {
        String kind = finding.substring(0, finding.indexOf(':'));

        assertThat(findings(type(Planted.class, game), 70))
                .anyMatch(found -> found.startsWith(finding))
                .allMatch(found -> found.startsWith(kind));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            NanoTime                | same input differ on tick 0       | sum: here      | clock: System.nanoTime
            ClockInConstructor      | differ before the first tick      | sum: here      | clock: System.nanoTime
            StaticCounter           | same input differ on tick 0       | sum: here      | mutable-static: Planted.StaticCounter.nextId
            ForgetsLastInput        | restored into a fresh object      | sum: here      | left-out: Planted.ForgetsLastInput.last
            ForgetsNested           | was rolled back differs on tick 0 | sum: here      | left-out: Planted.Unit.health (at hero.health)
            ForgetsAGenerator       | fresh object differs on tick 1    | sum: here      | left-out: Planted.ForgetsAGenerator.seeded
            ForgetsItsDice          | restored into a fresh object      | sum: here      | left-out: Planted.ForgetsItsDice.dice
            ForgetsALibrarysObject  | fresh object differs on tick 1    | sum: here      | left-out: Planted.ForgetsALibrarysObject.ball (at ball.x)
            EmitsFromForgottenState | fresh object differs on tick 1    | 1 of value 1,  | left-out: Planted.EmitsFromForgottenState.beat
            DoesNotAssign           | does not bring back               | sum: here      | left-out: Planted.Base.sum
            KeepsHalfAFrame         | was rolled back differs           | sum: here      | left-out: Planted.KeepsHalfAFrame.latch
            """)
    void aDifferenceComesWithItsTickItsFieldAndItsOneCause(String game, String when, String field, String cause) {
        List<String> findings = planted(game);

        assertThat(findings)
                .anySatisfy(found -> assertThat(found).startsWith("differs").contains(when, field));
        assertThat(findings)
                .filteredOn(found -> !found.startsWith("differs"))
                .singleElement()
                .asString()
                .startsWith(cause);
    }

    @Test
    void aTrialThatHangsIsGivenUpAndItsCauseIsNamed() {
        var checker =
                new DeterminismChecker<>(type(Planted.class, "HangsWhenRestored"), List.of(), Duration.ofSeconds(1));
        checker.play(40, 1, Bytes.EMPTY);
        checker.read();

        assertThat(checker.faults().stream().map(DeterminismTest::text))
                .anyMatch(finding -> finding.startsWith("hangs:") && finding.contains("HangsWhenRestored.step"))
                .anyMatch(finding -> finding.startsWith("left-out: Planted.HangsWhenRestored.head"));
    }

    @Test
    void aSaveThatChangesAFieldIsBlamedOnThatField() {
        assertThat(planted("CountsItsSaves"))
                .singleElement()
                .asString()
                .startsWith("fields: Saving twice")
                .contains("saves: here");
    }

    @Test
    void aSecondReferenceToAListedObjectIsBlamedAndNotThatObjectsFields() {
        assertThat(planted("ForgetsASecondReference"))
                .filteredOn(finding -> finding.startsWith("left-out"))
                .singleElement()
                .asString()
                .startsWith("left-out: Planted.ForgetsASecondReference.leader ");
    }

    @Test
    void aLibraryThatIsVouchedForIsNotRead() {
        var checker = new DeterminismChecker<>(
                type(Planted.class, "AngleInAnotherJar"), List.of("org.dyn4j"), DeterminismChecker.HANG_TIMEOUT);
        checker.play(5, 1, Bytes.EMPTY);
        checker.read();

        assertThat(checker.faults()).isEmpty();
        assertThat(checker.ticks()).isEqualTo(10);
    }

    @Test
    void aSaveThatChangesTheStateIsFound() {
        assertThat(planted("SavesTheWrongField"))
                .singleElement()
                .asString()
                .contains("never saved differs", "sum: here");
    }

    @Test
    void theTraceOfAThrowInFieldsReachesTheGamesOwnMethod() {
        assertThat(planted("ThrowsInFields")).singleElement().asString().contains("throws", "ThrowsInFields.fields(");
    }

    @Test
    void theChainOfCallsLeadsFromStepIntoAnotherJar() {
        assertThat(planted("AngleInAnotherJar").get(0))
                .containsSubsequence(
                        "Base.step(Planted.java:",
                        "Dormant.value(",
                        "Jar.fault(",
                        "org.dyn4j.geometry.Vector2.getDirection(");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "OrdinaryJava",
                "Scratch",
                "Bullets",
                "Caches",
                "Orderless",
                "KeyedCache",
                "DoubleBuffer",
                "Suppressed",
                "Emulator"
            })
    void anInnocentGamePasses(String game) {
        assertThat(findings(type(Innocent.class, game), 100)).isEmpty();
    }

    @Test
    void theSecondJvmHasOtherIdentityHashes() {
        assertThatThrownBy(() -> Determinism.of(Planted.EnumHash.TYPE).ticks(20).check())
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll(
                        "second-jvm: A second JVM differs on tick 7", "sum: here", "hash-code: The enum");
    }

    @Test
    void aGameThatTheSecondJvmCannotFindDoesNotPass() {
        assertThatThrownBy(() ->
                        Determinism.of(type(Innocent.class, "Caches")).ticks(1).check())
                .hasMessageContaining("Keep its GameType in a static field");
    }

    @Test
    void footballFails() {
        assertThat(findings(Football.TYPE, 1))
                .anyMatch(found -> found.startsWith("math: Math.sin") && found.contains("org.dyn4j"))
                .anyMatch(found -> found.startsWith("left-out: Physics.world"));
    }

    static List<GameType<?>> deterministicGames() {
        return List.of(Counter.TYPE, Bomber.TYPE, Blocks.TYPE);
    }

    @ParameterizedTest
    @MethodSource("deterministicGames")
    void aBundledGamePassesABriefCheck(GameType<?> type) {
        assertThat(findings(type, 60)).isEmpty();
    }

    @Tag("system")
    @Tag("clockless")
    @ParameterizedTest
    @MethodSource("deterministicGames")
    void aBundledGamePassesTheWholeCheck(GameType<?> type) {
        Determinism.check(type);
    }
}
