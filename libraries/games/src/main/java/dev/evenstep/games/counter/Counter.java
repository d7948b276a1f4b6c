package dev.evenstep.games.counter;

import dev.evenstep.Bytes;
import dev.evenstep.Dice;
import dev.evenstep.Fields;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.InputFormat;
import dev.evenstep.Mode;
import dev.evenstep.Setup;
import dev.evenstep.Tick;
import java.nio.ByteBuffer;

/**
 * Folds every seat's input into one hash, for ever, so that any input that is lost, doubled or moved shows.
 *
 * <p>The state is 1 KiB. Owner's setup bytes that hold exactly one big-endian int ask for that many bytes instead,
 * from 1 KiB to 16 MiB.
 */
public final class Counter implements Game {
    public static final GameType<Counter> TYPE = GameType.builder("counter", Counter::new)
            .input(InputFormat.held(2))
            .seats(1, 64)
            .modes(Mode.ROLLBACK, Mode.LOCKSTEP, Mode.AUTHORITATIVE)
            .bot(CounterBot::new)
            .build();

    private static final int MIN_BYTES = 1 << 10;
    private static final int MAX_BYTES = 16 << 20;
    private static final int PRESENT = 1 << 16;

    private final byte[] ballast;
    private long sum;

    private Counter(Setup setup) {
        ballast = new byte[stateBytes(setup.ownerBytes()) - Long.BYTES];
        sum = setup.seed();
    }

    private static int stateBytes(Bytes request) {
        int asked = request.size() == Integer.BYTES
                ? ByteBuffer.wrap(request.toArray()).getInt()
                : MIN_BYTES;
        return Math.max(MIN_BYTES, Math.min(asked, MAX_BYTES));
    }

    /** The hash of the seed, and of every seat's input and presence so far. */
    public long sum() {
        return sum;
    }

    @Override
    public void step(Tick tick) {
        for (int seat = 0; seat < tick.seats(); seat++) {
            int cell = (tick.input(seat).getShort() & 0xffff) | (tick.present(seat) ? PRESENT : 0);
            // Without the 1, a sum of zero would stay zero while everyone is away.
            sum = Dice.mix(sum + cell + 1);
        }
        ballast[Math.floorMod(sum >> Byte.SIZE, ballast.length)] = (byte) sum;
    }

    @Override
    public void fields(Fields f) {
        sum = f.int64("sum", sum);
        f.bytes("ballast", ballast);
    }
}
