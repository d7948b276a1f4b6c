package dev.evenstep.presentation.games;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.math.Rectangle;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RivalBoardSlotsTest {
    @ParameterizedTest
    @ValueSource(floats = {1, 2 / 3f, 1.6f})
    void anyNumberOfRivalsFitBesideTheBoardWithoutTouching(float pixel) {
        var area = new Rectangle(8, 44, 1264, 668);
        var middle = new Rectangle(394, 44, 492, 668);
        for (int count = 0; count <= 100; count++) {
            List<Rectangle> fields = RivalBoardSlots.layOut(area, middle.width, count, pixel);

            assertThat(fields).hasSize(count).allMatch(area::contains).noneMatch(middle::overlaps);
            assertThat(fields)
                    .allMatch(field -> fields.stream().filter(field::overlaps).count() == 1);
        }
    }
}
