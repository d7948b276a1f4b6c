package dev.evenstep.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Adder;
import dev.evenstep.Dice;
import dev.evenstep.GameInfo;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Reader;
import dev.evenstep.wire.Writer;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SpansTest {
    @Property(seed = "1", tries = 300)
    void spansRebuildTheLogInWhateverOrderTheyArrive(@ForAll long seed, @ForAll boolean held) throws Malformed {
        var dice = new Dice(seed);
        GameInfo game = (held ? Adder.HELD : Adder.ACTIONS).info();
        var sent = new Log(game, 3);
        Cell cell = sent.newCell();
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

        var received = new Log(game, 3);
        while (received.end() < 100) {
            int from = dice.nextInt(2) == 0 ? received.end() : dice.nextInt(100);
            var out = new Writer();
            new Spans(sent).write(out, 0b111, from, from + dice.nextInt(20), from > received.end());
            var in = new Reader(out.toArray());
            new Spans(received).read(in, 0b111, from, 100, true);
            in.end();
        }
        for (int i = 0; i < 3 * 100; i++) {
            assertThat(received.column(i % 3).matches(i / 3, sent.column(i % 3).get(i / 3, cell)))
                    .isTrue();
        }
    }

    @Test
    void aRunWithoutNewsTakesOneByte() {
        var log = new Log(Adder.HELD.info(), 1);
        IntStream.range(0, 60).forEach(tick -> log.column(0).append(log.newCell()));
        var out = new Writer();
        new Spans(log).write(out, 1, 0, 60, false);

        assertThat(out.size()).isEqualTo(1);
    }
}
