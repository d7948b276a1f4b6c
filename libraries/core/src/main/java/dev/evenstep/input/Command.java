package dev.evenstep.input;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;
import dev.evenstep.protocol.Codec;
import java.util.List;

/**
 * One command of a seat's, on the tick that it applies to.
 *
 * @param packed a byte for the seat, and then what the game gave. The streams to all members share this one copy
 */
public record Command(int tick, Bytes packed) {
    /** What one takes in memory and on the wire beside its bytes, so that empty ones are bounded too. */
    private static final int OVERHEAD = 64;

    public static final Codec<Command> CODEC = Codec.record(f -> new Command(
            f.next(Command::tick, Codec.TICK), f.next(Command::packed, Codec.bytes(1 + Limits.COMMAND_BYTES))));

    /** Throws an {@link IllegalArgumentException} for one that is too large. */
    public static Command of(int tick, int seat, Bytes bytes) {
        Limits.check("The size of a command", bytes.size(), 0, Limits.COMMAND_BYTES);
        return new Command(tick, Bytes.concat(List.of(Bytes.of((byte) seat), bytes)));
    }

    /** -1, which is no seat, if it lacks even that byte. */
    public int seat() {
        return packed.size() == 0 ? -1 : packed.slice(0, 1).toArray()[0];
    }

    public Bytes bytes() {
        return packed.slice(1, packed.size());
    }

    /** The memory that it takes. */
    public int cost() {
        return packed.size() + OVERHEAD;
    }
}
