package dev.evenstep.examples.chip8;

import dev.evenstep.Controls;
import dev.evenstep.InputWriter;
import java.awt.event.KeyAdapter;
import java.awt.event.KeyEvent;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Plays the sixteen keys from a keyboard. */
final class Keypad extends KeyAdapter implements Controls<Chip8> {
    /** What stands for 0 to F. It makes the block from 1 to V look like the VIP's keypad. */
    private static final String BLOCK = "X123QWEASDZC4RFV";

    private static final List<Integer> ARROWS =
            List.of(KeyEvent.VK_UP, KeyEvent.VK_DOWN, KeyEvent.VK_LEFT, KeyEvent.VK_RIGHT);
    private static final int[][] ARROWS_BY_SEAT = {{0x5, 0x8, 0x7, 0x9}, {0xC, 0xD, 0xE, 0xF}};

    private final Set<Integer> held = new HashSet<>();
    private final boolean shared;

    /** When two players share the keyboard, the arrows are the second's alone. */
    Keypad(boolean shared) {
        this.shared = shared;
    }

    @Override
    public void keyPressed(KeyEvent event) {
        held.add(event.getKeyCode());
    }

    @Override
    public void keyReleased(KeyEvent event) {
        held.remove(event.getKeyCode());
    }

    void releaseAll() {
        held.clear();
    }

    @Override
    public void read(Chip8 game, InputWriter input) {
        int keys = 0;
        for (int code : held) {
            if (BLOCK.indexOf(code) >= 0) {
                keys |= 1 << BLOCK.indexOf(code);
            } else if (ARROWS.contains(code)) {
                keys |= 1 << ARROWS_BY_SEAT[shared ? 1 : input.seat()][ARROWS.indexOf(code)];
            }
        }
        input.putShort(keys);
    }
}
