package dev.evenstep.presentation.input;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.math.Vector2;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GameInputTest {
    private final List<String> heard = new ArrayList<>();

    private GameInput input(int people) {
        var input = new GameInput(new Bindings(), people);
        IntStream.range(0, people)
                .forEach(n ->
                        input.people().get(n).listen((action, down) -> heard.add(n + (down ? "+" : "-") + action)));
        return input;
    }

    @Test
    void twoPeopleEachHaveASetOfKeysAndAGamepad() {
        GameInput input = input(2);
        input.open(true);
        input.keyDown(Keys.A);
        input.keyDown(Keys.ENTER);
        input.button(1, PadButton.X, true);

        assertThat(heard).containsExactly("0+LEFT", "1+PRIMARY", "1+SECONDARY");
    }

    @Test
    void anActionIsDownWhileAnyOfItsKeysIs() {
        GameInput input = input(1);
        input.open(true);
        input.keyDown(Keys.A);
        input.keyDown(Keys.LEFT);
        input.keyUp(Keys.A);
        assertThat(heard).containsExactly("0+LEFT");

        input.keyUp(Keys.LEFT);
        assertThat(heard).containsExactly("0+LEFT", "0-LEFT");
    }

    @Test
    void onlyDirectionsCarryOverFromAMessageAndAllIsReleasedUnderTheNext() {
        GameInput input = input(1);
        assertThat(input.keyDown(Keys.ENTER)).isFalse();
        input.keyDown(Keys.D);
        input.open(true);
        input.open(false);

        assertThat(heard).containsExactly("0+RIGHT", "0-RIGHT");
    }

    @Test
    void aTouchCountsBesideTheKeysAndHasNoKeyToName() {
        GameInput input = input(1);
        input.open(true);
        input.touch(Action.LEFT, true);
        input.keyDown(Keys.A);
        input.touch(Action.LEFT, false);
        assertThat(heard).containsExactly("0+LEFT");
        assertThat(input.people().get(0).label(Action.PRIMARY)).isEqualTo("Space");

        input.touch(Action.PRIMARY, true);
        assertThat(input.people().get(0).label(Action.PRIMARY)).isEmpty();
    }

    @Test
    void theStickIsAnalogOutsideItsDeadZoneAndElseFollowsTheKeys() {
        GameInput input = input(1);
        LocalPlayerInput person = input.people().get(0);
        input.open(true);
        input.keyDown(Keys.W);
        input.stick(0, new Vector2(0.1f, 0));
        assertThat(person.stick()).isEqualTo(new Vector2(0, 1));

        input.stick(0, new Vector2(0.5f, 0));
        assertThat(person.stick()).isEqualTo(new Vector2(0.5f, 0));
    }
}
