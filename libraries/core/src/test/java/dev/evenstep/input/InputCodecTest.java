package dev.evenstep.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Adder;
import dev.evenstep.Dice;
import dev.evenstep.GameInfo;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class InputCodecTest {
    @Property(seed = "1", tries = 300)
    void spansRebuildTheLogInWhateverOrderTheyArrive(@ForAll long seed, @ForAll boolean held)
            throws MalformedException {
        var dice = new Dice(seed);
        GameInfo game = (held ? Adder.HELD : Adder.ACTIONS).info();
        var sent = new InputLog(game, 3);
        InputCell cell = sent.newCell();
        for (int i = 0; i < 3 * 100; i++) {
            sent.column(i % 3).predict(cell);
            if (dice.nextInt(20) == 0) {
                cell.markAway();
            } else if (dice.nextInt(5) == 0) {
                cell.clear();
                IntStream.range(0, dice.nextInt(3)).forEach(n -> cell.put((byte) dice.nextLong()));
            }
            sent.column(i % 3).append(cell);
        }

        var received = new InputLog(game, 3);
        while (received.end() < 100) {
            int from = dice.nextInt(2) == 0 ? received.end() : dice.nextInt(100);
            var out = new ByteWriter();
            new InputCodec(sent).write(out, from, from + dice.nextInt(20), from > received.end());
            var in = new ByteReader(out.toArray());
            new InputCodec(received).read(in, from, 100, true);
            in.end();
        }
        for (int i = 0; i < 3 * 100; i++) {
            assertThat(received.column(i % 3).matches(i / 3, sent.column(i % 3).get(i / 3, cell)))
                    .isTrue();
        }
    }

    @Test
    void aRunWithoutNewsTakesOneByte() {
        var log = new InputLog(Adder.HELD.info(), 1);
        IntStream.range(0, 60).forEach(tick -> log.column(0).append(log.newCell()));
        var out = new ByteWriter();
        new InputCodec(log).write(out, 0, 60, false);

        assertThat(out.size()).isEqualTo(1);
    }
}
