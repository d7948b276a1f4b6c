package dev.evenstep.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Fields;
import dev.evenstep.State;
import dev.evenstep.session.StateTree.Change;
import dev.evenstep.session.StateTree.Node;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class StateTreeTest {
    private static final class Unit implements State {
        int hp = 10;

        @Override
        public void fields(Fields f) {
            hp = f.int32("hp", hp);
        }
    }

    private final List<Unit> units = new ArrayList<>(List.of(new Unit(), new Unit()));
    private final int[] scores = new int[2];
    private final State world = f -> {
        f.list("units", units, Unit::new);
        f.ints("scores", scores);
    };
    private final StateTree tree = new StateTree();

    private List<String> lines() {
        return tree.rows().stream()
                .map(node -> (" ".repeat(node.depth()) + node.name() + " " + node.value()).stripTrailing()
                        + (node.before().isEmpty() ? "" : " was " + node.before())
                        + (node.change() == Change.NONE ? "" : " " + node.change()))
                .toList();
    }

    private void open(String... names) {
        for (String name : names) {
            tree.rows().stream()
                    .filter(node -> node.name().equals(name))
                    .findFirst()
                    .orElseThrow()
                    .toggle();
        }
    }

    @Test
    void aChangeMarksItsValueAndAllAboveItUntilTheNextReading() {
        tree.read(world, Change.TICK);
        assertThat(lines()).containsExactly("units", "scores");

        units.get(1).hp = 7;
        tree.read(world, Change.TICK);
        assertThat(lines()).containsExactly("units TICK", "scores");
        open("units", "[1]");
        assertThat(lines())
                .containsExactly("units TICK", " size 2", " [0]", " [1] TICK", "  hp 7 was 10 TICK", "scores");

        scores[0]++;
        tree.read(world, Change.ROLLBACK);
        assertThat(tree.rows()).last().extracting(Node::preview).isEqualTo("1,  0");
        assertThat(lines()).containsExactly("units", " size 2", " [0]", " [1]", "  hp 7", "scores ROLLBACK");
    }

    @Test
    void whatIsGoneLeavesTheTreeAndWhatIsNewIsMarked() {
        tree.read(world, Change.TICK);
        open("units");

        units.remove(1);
        tree.read(world, Change.TICK);
        assertThat(lines()).containsExactly("units TICK", " size 1 was 2 TICK", " [0]", "scores");

        units.add(new Unit());
        tree.read(world, Change.ROLLBACK);
        assertThat(lines())
                .containsExactly("units ROLLBACK", " size 2 was 1 ROLLBACK", " [0]", " [1] ROLLBACK", "scores");
    }

    @Test
    void aHugeStateIsCutShortAndPlayersTextIsCleaned() {
        tree.read(
                f -> {
                    f.string("name", "Ada\u001b\n");
                    f.bytes("ram", new byte[64 << 20]);
                },
                Change.TICK);
        open("ram");

        assertThat(tree.isCutShort()).isTrue();
        assertThat(tree.rows())
                .hasSize(1 + StateTree.MAX_VALUES)
                .first()
                .extracting(Node::value)
                .isEqualTo("Ada");
    }
}
