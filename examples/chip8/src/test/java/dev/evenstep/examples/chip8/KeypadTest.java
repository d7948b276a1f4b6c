package dev.evenstep.examples.chip8;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.Input.Keys;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KeypadTest {
    private static Keypad holding(String name) {
        return new Keypad(key -> key == Keys.valueOf(name));
    }

    private static String digit(int mask) {
        assertThat(Integer.bitCount(mask)).isOne();
        return "%X".formatted(Integer.numberOfTrailingZeros(mask));
    }

    @Test
    void theBlockIsLaidOutLikeTheVipsKeypad() {
        assertThat("1234QWERASDFZXCV".chars().mapToObj(Character::toString))
                .map(name -> digit(holding(name).block()))
                .containsExactly("1", "2", "3", "C", "4", "5", "6", "D", "7", "8", "9", "E", "A", "0", "B", "F");
    }

    @Test
    void eachSeatsArrowsAreFourKeysOfItsOwn() {
        assertThat(Stream.of("Up", "Down", "Left", "Right").map(KeypadTest::holding))
                .map(keypad -> digit(keypad.arrows(0)) + digit(keypad.arrows(1)))
                .containsExactly("5C", "8D", "7E", "9F");
    }
}
