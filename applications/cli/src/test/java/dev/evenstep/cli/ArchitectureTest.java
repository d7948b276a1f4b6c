package dev.evenstep.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.Slice;
import dev.evenstep.entity.EntityBase;
import dev.evenstep.entity.EntityStore;
import dev.evenstep.graph.ObjectGraph;
import dev.evenstep.smoothing.SceneSmoother;
import dev.evenstep.state.GameCallGuard;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses ALL = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.evenstep");
    private static final String[] OUTSIDE_CORE = {
        "..net..",
        "..server..",
        "..htttp..",
        "..logging..",
        "..shell..",
        "..testkit..",
        "..weaver..",
        "..session..",
        "dev.evenstep.gdx..",
        "..presentation..",
        "..desktop..",
        "dev.evenstep.web",
        "..page",
        "..browsercheck",
        "..cli.."
    };

    /** What TeaVM 0.16 or Android 26 lacks, as a class or a method's full name. */
    private static final String NOT_PORTABLE = String.join(
            "|",
            "javax\\..*",
            "java\\.security\\..*",
            "java\\.util\\.(HexFormat|SplittableRandom|random\\.).*",
            "java\\.lang\\.System(\\$Logger|\\.getLogger).*",
            "java\\.lang\\.String\\.(lines|formatted)\\(.*",
            ".*\\.(writeBytes|readNBytes|getMimeEncoder|getMimeDecoder)\\(.*",
            "java\\.time\\.Duration\\.toSeconds\\(.*",
            "java\\.nio\\.\\w+Buffer\\.(slice\\(int, int|(get|put)\\(int, (\\[|java\\.nio)).*");

    /** Each package may use only those before it. One that ends in two dots takes its subpackages with it. */
    @ParameterizedTest
    @CsvSource({
        "dev.evenstep., internal smoothing time protocol transport input graph entity state replay journal lobby transport.p2p match rollback.. replication.. replay.playback room client",
        "dev.evenstep.net., address netty store trust lan web connect backup host",
        "dev.evenstep.server., metrics http config replays journals results certificates rooms cluster admission admin",
        "dev.evenstep.testkit., invariants network"
    })
    void eachPackageUsesOnlyThoseBeforeIt(String module, String order) {
        String[] layers = Stream.of(order.split(" ")).map(name -> module + name).toArray(String[]::new);
        for (int i = 1; i < layers.length; i++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(Arrays.copyOf(layers, i))
                    .should()
                    .dependOnClassesThat()
                    .resideInAPackage(layers[i])
                    .check(ALL);
        }
    }

    @Test
    void theApiUsesOfTheEngineOnlyTheGuardTheAutomaticStateTheEntityStoreAndTheSmoother() {
        classes()
                .that()
                .resideInAPackage("dev.evenstep")
                .should()
                .onlyDependOnClassesThat(
                        resideInAnyPackage("dev.evenstep", "dev.evenstep.internal", "java..", "org.jspecify..")
                                .or(belongToAnyOf(
                                        GameCallGuard.class,
                                        ObjectGraph.class,
                                        EntityBase.class,
                                        EntityStore.class,
                                        SceneSmoother.class)))
                .check(ALL);
    }

    @Test
    void theServersRootOnlyWiresItsPackages() {
        noClasses()
                .that()
                .resideInAPackage("dev.evenstep.server.*")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.evenstep.server")
                .check(ALL);
    }

    @Test
    void theApplicationsAndGamesHaveNoCycles() {
        slices().matching("dev.evenstep.(**)")
                .that(DescribedPredicate.<Slice>describe(
                        "are no part of the engine",
                        slice -> slice.getNamePart(1)
                                .matches("(games|session|gdx|presentation|desktop|page|cli|shell|htttp|logging).*")))
                .should()
                .beFreeOfCycles()
                .check(ALL);
    }

    @Test
    void theServerKnowsNoGameAndNoGateway() {
        noClasses()
                .that()
                .resideInAPackage("dev.evenstep.server..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.evenstep.games..", "dev.evenstep.htttp..")
                .check(ALL);
    }

    /** The headers of datagrams are reused, so that a packet allocates nothing, and have no logic but their layout. */
    @Test
    void aFieldOfTheEngineThatChangesIsPrivate() {
        fields().that()
                .areDeclaredInClassesThat()
                .resideOutsideOfPackages(
                        "..protocol",
                        "..games..",
                        "..testkit..",
                        "..presentation..",
                        "..session..",
                        "..desktop..",
                        "..cli..",
                        "..shell..",
                        "..htttp..",
                        "..logging..")
                .and()
                .areDeclaredInClassesThat()
                .areNotPrivate()
                .and()
                .areNotFinal()
                .should()
                .bePrivate()
                .check(ALL);
    }

    @Test
    void coreCallsOnlyWhatTeaVmAndAndroidHave() {
        noClasses()
                .that()
                .resideOutsideOfPackages(OUTSIDE_CORE)
                .and()
                .resideOutsideOfPackage("..games..")
                .should()
                .accessTargetWhere(DescribedPredicate.describe(
                        "is not portable",
                        access -> access.getTarget().getFullName().matches(NOT_PORTABLE)))
                .check(ALL);
    }

    @Test
    void aMemberKnowsItsRoomOnlyByTheProtocol() {
        noClasses()
                .that()
                .resideInAPackage("dev.evenstep.client")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.evenstep.room")
                .check(ALL);
    }

    @Test
    void theLibrariesForClientsKnowNoBundledGameOrApplication() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.evenstep.session", "dev.evenstep.gdx..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..games..", "..presentation..", "..desktop..")
                .check(ALL);
    }

    @Test
    void aSessionKnowsNoTerminalOrCommandLine() {
        noClasses()
                .that()
                .resideInAPackage("..session..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..cli", "..cli.terminal..", "org.jline..", "picocli..")
                .check(ALL);
    }

    @Test
    void thePresentationsUseNoPlatformOfLibGdx() {
        noClasses()
                .that()
                .resideInAPackage("..presentation..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "com\\.badlogic\\.(?!gdx\\.(math\\..*|graphics\\.Color|utils\\.Align|Input\\$Keys|Input)$).*|org\\.lwjgl\\..*")
                .check(ALL);
    }

    @Test
    void onlyTheGraphicalClientsKnowLibGdx() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.evenstep.gdx..", "..desktop..", "..presentation..", "..page")
                // The weaver never loads it, and only copies it into a libGDX game.
                .and()
                .doNotHaveSimpleName("StepKeyboard")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("com.badlogic..", "org.lwjgl..")
                .check(ALL);
    }

    @Test
    void onlyTheCommandsThatOpenAWindowKnowTheDesktopClient() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..desktop..")
                .and()
                .doNotBelongToAnyOf(PlayCommand.class, MemberRunner.class)
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..desktop..")
                .check(ALL);
    }

    @Test
    void gamesUseOnlyThePublicApi() {
        classes()
                .that()
                .resideInAPackage("dev.evenstep.games..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("dev.evenstep", "dev.evenstep.games..", "java..", "org.jspecify..", "org.dyn4j..")
                .check(ALL);
    }

    @Test
    void onlyFootballUsesThePhysicsEngine() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.evenstep.games.football")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.dyn4j..")
                .check(ALL);
    }

    @Test
    void coreAndGamesHaveNoLibraryClockThreadSocketReflectionOrUnseededRandomness() {
        requireNoPlatformServices(resideOutsideOfPackages(OUTSIDE_CORE).and(resideOutsideOfPackage("..graph")), "");
        // It makes arrays of any type, saves these containers, and is shared by a server's rooms. None of them starts a
        // thread.
        requireNoPlatformServices(
                resideInAPackage("..graph"),
                "java\\.lang\\.reflect\\.Array|java\\.util\\.concurrent\\.(atomic\\..*|ConcurrentHashMap|CopyOnWriteArrayList)");
    }

    private static void requireNoPlatformServices(DescribedPredicate<JavaClass> checked, String allowed) {
        noClasses()
                .that(checked)
                .should()
                .dependOnClassesThat()
                .resideOutsideOfPackages("dev.evenstep..", "java..", "org.jspecify..", "org.dyn4j..")
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching(
                        "(?!(" + allowed
                                + ")$)(java\\.(net|nio\\.(channels|file)|util\\.concurrent|lang\\.reflect)\\..*|java\\.lang\\.Thread|java\\.time\\.(Clock|Instant)|java\\..*Random)")
                .orShould()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(Math.class, "random")
                .check(ALL);
    }
}
