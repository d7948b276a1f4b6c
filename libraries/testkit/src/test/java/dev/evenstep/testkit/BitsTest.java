package dev.evenstep.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Fields;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Input;
import dev.evenstep.InputFormat;
import dev.evenstep.Tick;
import org.junit.jupiter.api.Test;

class BitsTest {
    /** It keeps the latest input of the first seat. */
    static final class Buttons implements Game {
        boolean[] pressed = new boolean[11];
        int next;

        @Override
        public void step(Tick tick) {
            Input input = tick.input(0);
            pressed = input.getBits(pressed.length);
            next = input.getByte();
        }

        @Override
        public void fields(Fields f) {
            f.bools("pressed", pressed);
            next = f.int32("next", next);
        }
    }

    @Test
    void bitsComeOutAsTheyWentInAndTakeWholeBytes() {
        boolean[] pressed = {true, false, false, true, true, false, false, true, false, true, true};
        var match = Simulation.of(GameType.builder("buttons", setup -> new Buttons())
                        .input(InputFormat.held(3))
                        .build())
                .everyPlayer(machine -> machine.controls((game, input) -> {
                    input.putBits(pressed);
                    input.putByte(42);
                }))
                .start();
        match.runUntilTick(30);
        assertThat(match.player(1).game().pressed).isEqualTo(pressed);
        assertThat(match.player(1).game().next).isEqualTo(42);
    }
}
