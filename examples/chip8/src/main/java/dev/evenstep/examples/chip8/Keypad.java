package dev.evenstep.examples.chip8;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import java.util.function.IntPredicate;

/** Maps a keyboard to the machine's sixteen keys. Each method returns a mask, in which bit N is set while key N is down. */
final class Keypad {
    /** The keys that stand for 0 to F. They make the block from 1 to V look like the VIP's keypad. */
    private static final String BLOCK = "X123QWEASDZC4RFV";

    private static final int[] ARROWS = {Keys.UP, Keys.DOWN, Keys.LEFT, Keys.RIGHT};
    private static final int[][] ARROW_KEYS_BY_SEAT = {{0x5, 0x8, 0x7, 0x9}, {0xC, 0xD, 0xE, 0xF}};

    private final IntPredicate isDown;

    /** {@code isDown} is asked about libGDX's key codes. */
    Keypad(IntPredicate isDown) {
        this.isDown = isDown;
    }

    /** The window's keyboard. A key that went down and up again within one frame counts too. */
    static Keypad ofWindow() {
        return new Keypad(key -> Gdx.input.isKeyPressed(key) || Gdx.input.isKeyJustPressed(key));
    }

    int block() {
        int mask = 0;
        for (int key = 0; key < BLOCK.length(); key++) {
            if (isDown.test(Keys.valueOf(BLOCK.substring(key, key + 1)))) {
                mask |= 1 << key;
            }
        }
        return mask;
    }

    int arrows(int seat) {
        int mask = 0;
        for (int arrow = 0; arrow < ARROWS.length; arrow++) {
            if (isDown.test(ARROWS[arrow])) {
                mask |= 1 << ARROW_KEYS_BY_SEAT[seat][arrow];
            }
        }
        return mask;
    }
}
