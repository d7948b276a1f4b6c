package dev.evenstep.gdx;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.InputAdapter;
import dev.evenstep.Controls;
import dev.evenstep.Game;
import dev.evenstep.InputWriter;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class GatedControlsTest {
    private static final class ListeningControls extends InputAdapter implements Controls<Game> {
        final Set<Integer> held = new HashSet<>();
        int reads;

        @Override
        public boolean keyDown(int key) {
            return held.add(key);
        }

        @Override
        public boolean keyUp(int key) {
            return held.remove(key);
        }

        @Override
        public void read(Game game, InputWriter input) {
            reads++;
        }
    }

    private final ListeningControls controls = new ListeningControls();
    private final GatedControls<Game> gate =
            new GatedControls<>(List.of(new GatedControls.Person<Game>(controls, "")), false);

    @Test
    void aKeyThatIsHeldThroughTheCountdownCountsOnceItEndsAndIsReleasedForAMenu() {
        assertThat(gate.processor().keyDown(Keys.RIGHT)).isFalse();
        gate.processor().keyDown(Keys.UP);
        gate.processor().keyUp(Keys.UP);
        assertThat(controls.held).isEmpty();

        gate.enable(true);
        assertThat(controls.held).containsExactly(Keys.RIGHT);

        gate.enable(false);
        assertThat(controls.held).isEmpty();
    }

    @Test
    void escapeIsLeftToTheMenus() {
        gate.enable(true);

        assertThat(gate.processor().keyDown(Keys.ESCAPE)).isFalse();
        assertThat(gate.processor().keyDown(Keys.SPACE)).isTrue();
        assertThat(controls.held).containsExactly(Keys.SPACE);
    }

    @Test
    void theControlsAreNotReadWhileAMenuHasTheKeys() {
        gate.controls(0).read(null, null);
        gate.enable(true);
        gate.controls(0).read(null, null);

        assertThat(controls.reads).isEqualTo(1);
    }
}
