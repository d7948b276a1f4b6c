package dev.evenstep.match;

import dev.evenstep.Bytes;
import dev.evenstep.input.Command;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.Begin;
import dev.evenstep.protocol.Message.CommandResult;
import dev.evenstep.protocol.Message.TransferKind;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Queue;

/** A member's commands in one match, from the call until each is applied or reported. {@link PendingCommands} is the other end. */
public final class CommandOutbox {
    /** The most that waits for a result. It bounds what a room holds for a member, even in a pause. */
    static final int WINDOW_BYTES = 256 << 10;

    private static final int MAX_BYTES = 16 << 20;

    private final ClientContext<?> context;
    private final int matchId;

    // Each command goes through these in turn.
    private final Deque<Command> unsent = new ArrayDeque<>();
    private final Deque<Command> sent = new ArrayDeque<>();

    /** Confirmed by the room, each with its tick. The game may yet finish before that. */
    private final Queue<Command> confirmed = new ArrayDeque<>();

    private long unsentBytes;
    private long sentBytes;
    private boolean closed;
    private int results;

    /** From the room's recovery until that has said which commands it has. */
    private boolean suspended;

    CommandOutbox(ClientContext<?> context, Begin begin) {
        this.context = context;
        matchId = Begin.id(begin.originMicros());
    }

    public void add(Bytes bytes, int seat) {
        Command command = Command.of(0, seat, bytes);
        if (closed || unsentBytes + command.cost() > MAX_BYTES) {
            drop(command);
        } else {
            unsent.add(command);
            unsentBytes += command.cost();
            flush();
        }
    }

    private void flush() {
        while (!suspended && !unsent.isEmpty() && sentBytes + unsent.element().cost() <= WINDOW_BYTES) {
            Command command = unsent.remove();
            unsentBytes -= command.cost();
            sentBytes += command.cost();
            sent.add(command);
            context.connection().requests().send(TransferKind.COMMAND, matchId, command.packed());
        }
    }

    /** This member's game has confirmed {@code confirmedTick} ticks. */
    void onResult(CommandResult result, int confirmedTick) throws MalformedException {
        Command command = sent.poll();
        if (command == null) {
            throw new MalformedException("the result of a command that was not sent");
        }
        sentBytes -= command.cost();
        results++;
        result.tick().ifPresentOrElse(tick -> confirmed.add(new Command(tick, command.packed())), () -> drop(command));
        forgetBefore(confirmedTick);
        flush();
    }

    /** The room has been recovered. Returns how many results have come. */
    int suspend() {
        suspended = true;
        takeBack(sent.size() - context.connection().requests().cancelCommands());
        return results;
    }

    /** The recovered room has that many of this member's commands, and is sent the rest again. */
    void resume(int received) {
        suspended = false;
        takeBack(Math.max(0, received - results));
        flush();
    }

    private void takeBack(int kept) {
        while (sent.size() > kept) {
            Command command = sent.removeLast();
            sentBytes -= command.cost();
            unsentBytes += command.cost();
            unsent.addFirst(command);
        }
    }

    private void forgetBefore(int tick) {
        while (!confirmed.isEmpty() && confirmed.element().tick() < tick) {
            confirmed.remove();
        }
    }

    /** The match goes on without this member. What has left for the room applies all the same, so only the rest is reported. */
    void leave() {
        for (int left = sent.size() - context.connection().requests().cancelCommands(); left > 0; left--) {
            sent.remove();
        }
        close(Integer.MAX_VALUE);
    }

    /** The match has ended for everyone, after {@code tick} ticks. */
    void close(int tick) {
        closed = true;
        context.connection().requests().cancelCommands();
        forgetBefore(tick);
        for (Queue<Command> commands : List.of(confirmed, sent, unsent)) {
            commands.forEach(this::drop);
            commands.clear();
        }
    }

    private void drop(Command command) {
        context.events().post(listener -> listener.commandDropped(command.seat(), command.bytes()));
    }
}
