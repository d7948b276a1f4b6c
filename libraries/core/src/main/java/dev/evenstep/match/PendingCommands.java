package dev.evenstep.match;

import dev.evenstep.lobby.Member;
import dev.evenstep.protocol.Codec;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.CommandResult;
import dev.evenstep.protocol.Serializer;
import java.util.ArrayDeque;
import java.util.OptionalInt;
import java.util.Queue;

/** One member's commands that the room has taken or refused, and has not told it the result of. {@link CommandOutbox} is the other end. */
final class PendingCommands {
    /** The tick of one that was refused. */
    static final int REFUSED = -1;

    private record Pending(int tick, int cost) {}

    private static final Codec<Pending> CODEC = Codec.record(f -> new Pending(
            f.io().number(f.written() == null ? 0 : f.written().tick), f.next(Pending::cost, Codec.VARINT)));

    private final Queue<Pending> pending = new ArrayDeque<>();
    private long bytes;

    void add(int tick, int cost) throws MalformedException {
        bytes += cost;
        if (bytes > CommandOutbox.WINDOW_BYTES) {
            throw new MalformedException("more commands than may wait for their results");
        }
        pending.add(new Pending(tick, cost));
    }

    /** Tells the member, in order, of those that were refused or are of the ticks before {@code end}. */
    void settle(int end, Member member) {
        while (!pending.isEmpty() && pending.element().tick < end) {
            Pending first = pending.remove();
            bytes -= first.cost;
            member.send(new CommandResult(first.tick == REFUSED ? OptionalInt.empty() : OptionalInt.of(first.tick)));
        }
    }

    /** A new process knows nothing of them. They apply all the same. */
    void clear() {
        pending.clear();
        bytes = 0;
    }

    void serialize(Serializer io) throws MalformedException {
        io.elements(pending, CODEC);
        bytes = io.number(bytes);
    }
}
