package dev.evenstep.weaver;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.Entity;
import dev.evenstep.Mode;
import dev.evenstep.Sent;
import dev.evenstep.Smooth;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A woven game of entities, through the whole engine. Each scene is a method of {@code samples.SkirmishScenes}. */
class EntitiesTest {
    @TempDir
    static Path folder;

    private static WovenSamples samples;

    @BeforeAll
    static void weave() throws IOException {
        samples = WovenSamples.weave(folder);
    }

    @ParameterizedTest
    @CsvSource({
        "fieldsGoOnlyToTheirAudience, AUTHORITATIVE",
        "fieldsGoOnlyToTheirAudience, ELECTED",
        "aMemberWithTwoSeatsGetsWhatIsForEither, AUTHORITATIVE",
        "aMemberWithTwoSeatsGetsWhatIsForEither, ELECTED",
        "eventsFollowTheCopy, AUTHORITATIVE",
        "eventsFollowTheCopy, ELECTED",
        "eventsFollowTheCopy, ROLLBACK",
        "aTeleportJumpsAndAnAngleTurnsTheShorterWay, AUTHORITATIVE",
        "aBoltIsOneObjectFromTheTriggerToItsEnd, AUTHORITATIVE",
        "aBoltIsOneObjectFromTheTriggerToItsEnd, ELECTED",
        "aMispredictionIsEasedOut, AUTHORITATIVE",
        "copiesAgreeOnceTheNetworkHeals, AUTHORITATIVE",
        "aDelayedSpectatorEndsWithWhatTheOthersSee, AUTHORITATIVE",
        "aDelayedSpectatorEndsWithWhatTheOthersSee, ELECTED",
        "replaysShowTheMatchAgain, AUTHORITATIVE",
        "replaysShowTheMatchAgain, ELECTED",
        "aSuccessorUsesNoIdThatAMemberHasSeen, ELECTED"
    })
    void scene(String name, Mode mode) throws Throwable {
        samples.play("SkirmishScenes", name, mode);
    }

    /** These are methods of {@code samples.DrawingScenes}. */
    @ParameterizedTest
    @CsvSource({
        "theBodiesOfAPhysicsEngineAreSmoothedAndForgottenWhenRemoved, ROLLBACK",
        "smoothFieldsOfEntitiesAreDrawnAsTheyAre, AUTHORITATIVE",
        "anInstantReplayHasTheStatesThatWereLive, LOCKSTEP"
    })
    void drawing(String name, Mode mode) throws Throwable {
        samples.play("DrawingScenes", name, mode);
    }

    static final class NoPrecision extends Entity {
        @Sent
        @Smooth
        float x;
    }

    static final class OnlySmooth extends Entity {
        @Smooth
        float x;
    }

    static final class WithAList extends Entity {
        @Sent
        List<String> names;
    }

    static final class OnlyWithArguments extends Entity {
        OnlyWithArguments(int owner) {
            owner(owner);
        }
    }

    static final class NoEntity {
        @Sent
        int health;
    }

    @ParameterizedTest
    @CsvSource({
        "NoPrecision, needs a precision",
        "OnlySmooth, must be @Sent too",
        "WithAList, is a java.util.List",
        "OnlyWithArguments, constructor without arguments",
        "NoEntity, does not extend"
    })
    void aMarkThatCannotBeHonouredIsNamed(String type, String advice) throws IOException {
        String name = "dev/evenstep/weaver/EntitiesTest$" + type;
        var classes = new ClassHierarchy(
                List.of(ClassPathFiles.read(WovenSamples.UNWOVEN.subList(0, 1), (name + ".class")::equals)),
                new OutsideClasses(List.of()));

        assertThatThrownBy(() -> EntityCode.addToAll(classes, Set.of(name))).hasMessageContainingAll(type, advice);
    }
}
