package dev.evenstep.input;

import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.Message.TransferKind;

/** Sends one receiver a log's commands, by its control stream, and counts those that its datagrams depend on. See {@link CommandLog}. */
public final class CommandSender {
    private final InputLog log;
    private final int first;
    private int next;

    /** It begins with the command of that number. */
    public CommandSender(InputLog log, int first) {
        this.log = log;
        this.first = first;
        next = first;
    }

    /** Sends those of the ticks before {@code limit} that it has not sent. */
    public void send(ControlChannel stream, int limit) {
        CommandLog commands = log.commands();
        // A receiver that needs forgotten ones needs forgotten rows too, and so starts again from a snapshot.
        for (;
                next >= commands.start()
                        && next < commands.end()
                        && commands.get(next).tick() < limit;
                next++) {
            Command command = commands.get(next);
            ChunkedTransfer.send(stream, TransferKind.COMMAND, command.tick(), command.packed());
        }
    }

    /** How many the receiver must have before it takes the cells that the log has now. */
    public int required() {
        return log.commands().end() == 0 ? 0 : log.commands().firstFrom(log.furthest()) - first;
    }
}
