package dev.evenstep.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses ALL = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.evenstep");
    private static final String[] OUTSIDE_CORE = {
        "..net..", "..server..", "..testkit..", "..session..", "..desktop..", "..cli.."
    };

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.(**)").should().beFreeOfCycles().check(ALL);
    }

    @Test
    void eachPackageOfCoreUsesOnlyThoseBeforeIt() {
        String[] layers = Stream.of("time protocol transport input rollback replication replay room client".split(" "))
                .map(name -> "dev.evenstep." + name)
                .toArray(String[]::new);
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
    void onlyTheDesktopClientKnowsLibGdx() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..desktop..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("com.badlogic..", "org.lwjgl..")
                .check(ALL);
    }

    @Test
    void onlyThePlayCommandKnowsTheDesktopClient() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..desktop..")
                .and()
                .doNotBelongToAnyOf(PlayCommand.class)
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
        noClasses()
                .that()
                .resideOutsideOfPackages(OUTSIDE_CORE)
                .should()
                .dependOnClassesThat()
                .resideOutsideOfPackages("dev.evenstep..", "java..", "javax.crypto..", "org.jspecify..", "org.dyn4j..")
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching(
                        "java\\.(net|nio\\.(channels|file)|util\\.concurrent|lang\\.reflect)\\..*|java\\.lang\\.Thread|java\\.time\\.(Clock|Instant)|java\\..*Random")
                .orShould()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(Math.class, "random")
                .check(ALL);
    }
}
