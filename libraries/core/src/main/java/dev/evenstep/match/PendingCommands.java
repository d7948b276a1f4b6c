package dev.evenstep.match;

import dev.evenstep.protocol.Codec;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.CommandResult;
import dev.evenstep.protocol.Serializer;
import dev.evenstep.transport.ResumableStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.OptionalInt;
import java.util.Queue;

/** One member's commands, from their arrival until the member has had their results. {@link CommandOutbox} is the other end. */
final class PendingCommands {
    /** The tick of one that was refused. */
    static final int REFUSED = -1;

    private record Pending(int tick, int cost) {}

    /** A result, and how many messages the stream had been given with it. */
    private record Told(int tick, long sent) {}

    private final Queue<Told> told = new ArrayDeque<>();
    private final Queue<Pending> pending = new ArrayDeque<>();
    private long bytes;

    /** How many the member's process has sent. */
    private int received;

    void add(int tick, int cost) throws MalformedException {
        bytes += cost;
        if (bytes > CommandOutbox.WINDOW_BYTES) {
            throw new MalformedException("more commands than may wait for their results");
        }
        pending.add(new Pending(tick, cost));
        received++;
    }

    /** Tells the member, in order, of those that were refused or are of the ticks before {@code end}. */
    void settle(int end, ResumableStream stream) {
        while (!told.isEmpty() && told.element().sent <= stream.acknowledged()) {
            told.remove();
        }
        while (!pending.isEmpty() && pending.element().tick < end) {
            Pending first = pending.remove();
            bytes -= first.cost;
            stream.send(new CommandResult(first.tick == REFUSED ? OptionalInt.empty() : OptionalInt.of(first.tick)));
            told.add(new Told(first.tick, stream.sent()));
        }
    }

    /** A new process knows nothing of them. They apply all the same. */
    void clear() {
        told.clear();
        pending.clear();
        bytes = 0;
        received = 0;
    }

    /** After a recovery, the member has had so many results. Returns how many of its commands the room has. */
    int resumeAfter(int results) {
        received = Math.max(received, results);
        while (pending.size() > received - results) {
            pending.remove();
        }
        return received;
    }

    /** A recovered room tells every result again that may not have arrived. */
    void serialize(Serializer io) throws MalformedException {
        received = io.value(received, Codec.varint(Integer.MAX_VALUE / 2));
        var ticks = new ArrayList<Integer>(0);
        told.forEach(each -> ticks.add(each.tick));
        pending.forEach(each -> ticks.add(each.tick));
        io.elements(ticks, Codec.SIGNED_INT);
        if (io.isReading()) {
            ticks.forEach(tick -> pending.add(new Pending(tick, 0)));
        }
    }
}
