package dev.evenstep.weaver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.sun.management.ThreadMXBean;
import dev.evenstep.Bytes;
import dev.evenstep.Dice;
import dev.evenstep.GameType;
import dev.evenstep.Mode;
import dev.evenstep.state.CheckpointRing;
import dev.evenstep.state.GameException;
import dev.evenstep.state.GameFailureFormatter;
import dev.evenstep.state.StateFieldDump;
import dev.evenstep.testkit.GameClassLoader;
import dev.evenstep.testkit.Simulation;
import dev.evenstep.testkit.determinism.DeterminismChecker;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import samples.Oddities;

/** Saving, restoring, hashing and loading the state of woven games. */
class AutomaticStateTest {
    @TempDir
    static Path folder;

    private static WovenSamples wovenSamples;

    @BeforeAll
    static void weave() throws IOException {
        wovenSamples = WovenSamples.weave(folder);
    }

    private static SampleRun run(String game, long seed) {
        return new SampleRun(woven(game), seed);
    }

    @ParameterizedTest
    @CsvSource({"ROLLBACK", "LOCKSTEP"})
    void libGdxsKeysComeFromASharedKeyboard(Mode mode) throws Throwable {
        wovenSamples.play("HotSeatScenes", "eachPlayersKeysPressTheirOwnSeats", mode);
    }

    @ParameterizedTest
    @CsvSource({
        "Menagerie, 30, 200",
        "AshleyShooter, 4, 100",
        "Pictures, 4, 100",
        "Skirmish, 2, 150",
        "Oddities.MOVED_KEY, 1, 50",
        "Dyn4jStack, 1, 220",
        "Box2dStack, 1, 220"
    })
    void aGameThatIsRolledBackAndLoadedAtRandomDoesWhatAPlainOneDoes(String game, int seeds, int ticks) {
        for (int seed = 1; seed <= seeds; seed++) {
            var random = new Random(seed);
            SampleRun plain = run(game, seed);
            SampleRun disturbed = run(game, seed);
            var checkpoints = new CheckpointRing(disturbed.game, 4);
            for (int tick = 0; tick < ticks; tick++) {
                if (random.nextInt(20) == 0) {
                    disturbed = run(game, seed).load(disturbed.snapshot());
                    checkpoints = new CheckpointRing(disturbed.game, 4);
                }
                checkpoints.save(tick, tick);
                for (int wrong = 0, depth = random.nextInt(4); wrong < depth; wrong++) {
                    disturbed.step(tick + wrong, random.nextLong());
                }
                checkpoints.restore(tick);
                long input = random.nextLong();

                assertThat(disturbed.step(tick, input))
                        .as("seed %d, tick %d", seed, tick)
                        .isEqualTo(plain.step(tick, input));
            }
            assertThat(disturbed.snapshot()).as("seed %d", seed).isEqualTo(plain.snapshot());
            assertThat(disturbed.hash())
                    .isEqualTo(plain.hash())
                    .isNotEqualTo(run(game, seed).hash());
            assertThat(!(disturbed.game instanceof BooleanSupplier stands) || stands.getAsBoolean())
                    .as("a stack stands")
                    .isTrue();
        }
    }

    @Test
    void aRollbackKeepsIdentitiesAndARenderersOwnMapStillFindsThem() throws ReflectiveOperationException {
        SampleRun run = run("Oddities.DRAWN", 1).play(3);
        var latest = (Supplier<?>) run.game;
        Object token = latest.get();
        Class<?> map = wovenSamples.loader().loadClass("com.badlogic.gdx.utils.ObjectMap");
        Object sprites = map.getConstructor(int.class).newInstance(10_000);
        map.getMethod("put", Object.class, Object.class).invoke(sprites, token, "sprite");
        var checkpoints = new CheckpointRing(run.game, 3);
        checkpoints.save(3, 3);
        run.step(3, 0);

        assertThat(latest.get()).isNotSameAs(token);
        assertThat(map.getMethod("get", Object.class).invoke(sprites, token)).isEqualTo("sprite");
        checkpoints.restore(3);
        assertThat(latest.get()).isSameAs(token);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Box2dStack", "Dyn4jStack"})
    void savingAWorldAgainAllocatesNothing(String game) {
        var checkpoints = new CheckpointRing(run(game, 1).play(200).game, 3);
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        var allocated = new long[50];
        for (int tick = 0; tick < allocated.length; tick++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            checkpoints.save(tick, tick);
            allocated[tick] = threads.getCurrentThreadAllocatedBytes() - before;
        }

        // The JVM itself allocates now and then, as it compiles a method.
        assertThat(Arrays.stream(allocated).filter(bytes -> bytes == 0).count()).isGreaterThan(40);
    }

    @Test
    void theStepThatSetsOffAnInitializerDrawsWhatAnyOtherDoes() {
        assertThat(run("Oddities.LATE_INITIALIZER", 1).play(1).hash())
                .isEqualTo(run("Oddities.LATE_INITIALIZER", 1).play(1).hash());
    }

    @Test
    void noWalkRecurses() {
        SampleRun deep = run("Oddities.CHAIN", 1).play(2);
        var checkpoints = new CheckpointRing(deep.game, 3);
        checkpoints.save(2, 2);
        checkpoints.restore(2);

        assertThat(run("Oddities.CHAIN", 1).load(deep.snapshot()).hash()).isEqualTo(deep.hash());
    }

    @Test
    void aDifferenceIsNamedByItsPath() {
        SampleRun here = run("Oddities.CHAIN", 1);
        SampleRun there = run("Oddities.CHAIN", 1);
        here.step(0, 1);
        there.step(0, 2);

        assertThat(new StateFieldDump(here.game).differences(new StateFieldDump(there.game)))
                .containsExactly("heads[0].hp: here " + (byte) Dice.mix(1) + ", there " + (byte) Dice.mix(2));
    }

    @Test
    void whatCannotBeSavedIsRefusedWithItsPath() {
        assertThatThrownBy(() -> run("Oddities.UNSAVABLE", 1).play(1).hash())
                .hasMessageContaining("'things[0]' is a java.util.concurrent.ConcurrentHashMap")
                .satisfies(thrown ->
                        assertThat(GameFailureFormatter.describe(thrown)).contains("mark it transient."));
    }

    @Test
    void aGameWithNeitherFieldsNorWeavingIsToldWhichLineToAdd() {
        var match = Simulation.of(Oddities.CHAIN)
                .everyPlayer(machine -> machine.controls((game, input) -> {}))
                .start();

        assertThat(match.player(0).ending().tick()).isZero();
        assertThat(match.player(0).ending().message()).contains("id(\"dev.evenstep\")", "evenstep-maven-plugin");
    }

    @Test
    void theCheckNamesATransientFieldThatMakesCopiesDiffer() {
        var checker = new DeterminismChecker<>(woven("Oddities.BONUS"));
        checker.play(20, 1, Bytes.EMPTY);
        checker.read();

        assertThat(checker.faults())
                .anySatisfy(fault -> assertThat(fault.message()).contains("Bonus.sinceBonus is transient"));
    }

    @Test
    void aStackTraceHasTheLinesThatItHadBefore() {
        List<List<String>> traces = Stream.<GameType<?>>of(Oddities.FAILING, woven("Oddities.FAILING"))
                .map(type ->
                        catchThrowable(() -> new SampleRun(type, 1).step(0, 0)).getCause())
                .map(thrown -> Stream.of(thrown.getStackTrace())
                        .filter(frame -> frame.getClassName().startsWith("samples.") && frame.getLineNumber() > 0)
                        .map(frame -> thrown + " " + frame.getMethodName() + frame.getLineNumber())
                        .toList())
                .toList();

        assertThat(traces.get(1)).hasSize(2).isEqualTo(traces.get(0));
    }

    @Test
    void theLayoutJoinsTheFingerprint() {
        assertThat(woven("Oddities.CHAIN").info().fingerprint()).matches("own\\+\\p{XDigit}{16}");
    }

    @Test
    void theLintReportsWhatTheAuthorMustChangeWithEverySiteAndNothingOfTheLibraries() {
        var checker = new DeterminismChecker<>(woven("Oddities.HAZARDS"));
        checker.play(20, 1, Bytes.EMPTY);
        checker.read();

        assertThat(checker.faults())
                .extracting(fault -> fault.message().replaceFirst(" (reads|is) .*", "") + " "
                        + fault.details().size())
                .containsExactly(
                        "System.nanoTime 2",
                        "UUID.randomUUID 1",
                        "borrowed 0",
                        "Oddities.Hazards.shared 1",
                        "Oddities.Hazards.POOL 1",
                        "Oddities.Hazards.WIND 1");
    }

    @Test
    void theLintHasNothingAgainstAssetsSettingsAndScratchObjectsInStatics() {
        var checker = new DeterminismChecker<>(woven("Pictures"));
        checker.play(20, 1, Bytes.EMPTY);
        checker.read();
        assertThat(checker.faults()).isEmpty();
    }

    /** A copy of the classes with statics of its own, as another process has. */
    private static SampleRun memberWithPictures(String... names) throws ReflectiveOperationException {
        var process = new WovenSamples(new GameClassLoader(wovenSamples.loader().classPath()));
        process.loader()
                .loadClass("samples.Pictures")
                .getMethod("loadAssets", List.class)
                .invoke(null, List.of(names));
        return new SampleRun(process.type("Pictures"), 1);
    }

    private static List<Object> picturesOf(SampleRun run) {
        return new ArrayList<>((List<?>) ((Supplier<?>) run.game).get());
    }

    @Test
    void aRollbackAndALateJoinerGiveEachObjectItsPictureAndAServerWithNoneAgrees() throws ReflectiveOperationException {
        SampleRun player = memberWithPictures("hurt", "other").play(150);
        List<Object> pictures = picturesOf(player);
        assertThat(pictures).contains("calm", "hurt", "hurt mood", "boss").doesNotContainNull();

        var checkpoints = new CheckpointRing(player.game, 3);
        checkpoints.save(150, 150);
        IntStream.range(150, 300).forEach(tick -> player.step(tick, tick));
        assertThat(picturesOf(player)).isNotEqualTo(pictures);
        checkpoints.restore(150);
        assertThat(picturesOf(player)).isEqualTo(pictures);

        assertThat(picturesOf(memberWithPictures(
                                Stream.concat(IntStream.range(0, 100).mapToObj(Integer::toString), Stream.of("hurt"))
                                        .toArray(String[]::new))
                        .load(player.snapshot())))
                .isEqualTo(pictures);
        assertThat(run("Pictures", 1).play(150).hash())
                .isEqualTo(run("Pictures", 1).load(player.snapshot()).hash())
                .isEqualTo(player.hash());
    }

    @Test
    void gamesThatShareStaticScratchObjectsStepInParallel() {
        long alone = run("Pictures", 1).play(5000).hash();
        List<CompletableFuture<Long>> rooms = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> run("Pictures", 1).play(5000).hash(), task -> new Thread(task).start()))
                .limit(4)
                .toList();
        assertThat(rooms).extracting(CompletableFuture::join).containsOnly(alone);
    }

    @ParameterizedTest
    @EnumSource
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    @SuppressWarnings("EnumOrdinal")
    void keysThatWouldTakeForEverToPutInAreRefused(Oddities.Keys.Forgery forgery) {
        SampleRun forger = run("Oddities.KEYS", 1);
        forger.step(forgery.ordinal(), 0);
        assertThatThrownBy(() -> run("Oddities.KEYS", 1).load(forger.snapshot()))
                .isInstanceOf(GameException.class)
                .hasMessageContaining("would take too long");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Menagerie", "AshleyShooter"})
    @Timeout(120)
    void anyBytesGiveAStateOrATypedErrorInBoundedMemory(String game) {
        var random = new Random(1);
        var outcomes = new HashSet<Boolean>();
        for (int seed = 0; seed < 10; seed++) {
            long matchSeed = seed;
            Supplier<SampleRun> fresh = () -> run(game, matchSeed);
            byte[] whole = fresh.get().play(150).snapshot();
            for (int trial = 0; trial < 300; trial++) {
                byte[] bytes = whole.clone();
                for (int changes = 1 << random.nextInt(5); changes > 0; changes--) {
                    bytes[4 + random.nextInt(bytes.length - 4)] =
                            (byte) (random.nextBoolean() ? random.nextInt(256) : random.nextInt(12));
                }
                outcomes.add(SampleRun.acceptsUntrusted(fresh, bytes));
            }
        }
        assertThat(outcomes).hasSize(2);
    }

    private static GameType<?> woven(String name) {
        return wovenSamples.type(name);
    }
}
