package dev.evenstep.presentation.games;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Effect;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.presentation.games.RecentCues.Cue;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RecentCuesTest {
    private final RecentCues<String> cues = new RecentCues<>();
    private final List<String> stopped = new ArrayList<>();

    private void cue(int tick, int seat, String name) {
        cues.add(new Effect(tick, Blocks.LOCK, seat, 0), name, () -> stopped.add(name));
    }

    @Test
    void aCueRunsItsCourseOnce() {
        cue(10, 0, "lock");
        cues.advance(0.25f);
        assertThat(cues.of(Blocks.LOCK, 1)).extracting(Cue::progress).containsExactly(0.25f);
        assertThat(cues.of(Blocks.CLEAR, 1)).isEmpty();
        assertThat(cues.strength(Blocks.LOCK, 1, 1)).isZero();

        cues.advance(0.75f);
        assertThat(cues.of(Blocks.LOCK, 1)).isEmpty();
        assertThat(stopped).isEmpty();
    }

    @Test
    void aRetractionTakesOnlyItsOwnPictureAndSound() {
        cue(10, 0, "kept");
        cue(12, 0, "wrong");
        cue(12, 1, "rival's");

        cues.retract(new Effect(12, Blocks.LOCK, 0, 0));
        cues.retract(new Effect(99, Blocks.LOCK, 0, 0));

        assertThat(stopped).containsExactly("wrong");
        assertThat(cues.of(Blocks.LOCK, 1)).extracting(Cue::place).containsExactly("kept", "rival's");
        assertThat(cues.latest(Blocks.LOCK, 0, 1).map(Cue::place)).contains("kept");
    }

    @Test
    void twoEqualCuesNeedTwoRetractions() {
        cue(10, 0, "first");
        cue(10, 0, "second");
        cues.retract(new Effect(10, Blocks.LOCK, 0, 0));

        assertThat(cues.of(Blocks.LOCK, 1)).hasSize(1);
    }

    @Test
    void aFloodKeepsOnlyTheNewest() {
        IntStream.range(0, 2 * RecentCues.MOST).forEach(tick -> cue(tick, 0, "lock"));

        assertThat(cues.of(Blocks.LOCK, 1))
                .hasSize(RecentCues.MOST)
                .allMatch(cue -> cue.effect().tick() >= RecentCues.MOST);
    }

    @Test
    void aSeekSilencesWhatWasPlaying() {
        cue(10, 0, "lock");
        cues.clear();

        assertThat(stopped).containsExactly("lock");
        assertThat(cues.of(Blocks.LOCK, 1)).isEmpty();
    }
}
