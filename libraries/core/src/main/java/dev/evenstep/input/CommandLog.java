package dev.evenstep.input;

import dev.evenstep.protocol.MalformedException;
import java.util.ArrayList;
import java.util.List;

/**
 * The commands of a match, in the order of their ticks. They are numbered from 0 in that order, and the oldest can be forgotten.
 *
 * <p>Commands are too large for datagrams, so they go by the control stream. The room puts each on a tick beyond every cell that it has
 * sent. Each datagram says how many commands its cells depend on, and a member that lacks one ignores those cells. So whoever has a row
 * also has its commands.
 */
public final class CommandLog {
    /** More than a room's archive keeps. */
    private static final long MAX_BYTES = 128 << 20;

    private final List<Command> commands = new ArrayList<>();
    private int start;
    private int latestTick = -1;
    private long bytes;

    /** Its tick must not be before the {@link #latestTick}. */
    public void add(Command command) {
        commands.add(command);
        latestTick = command.tick();
        bytes += command.cost();
    }

    /** Adds one that another process has sent. */
    public void addChecked(Command command) throws MalformedException {
        if (command.tick() < latestTick || bytes > MAX_BYTES) {
            throw new MalformedException("a command out of order, or more than a match can have");
        }
        add(command);
    }

    /** The number of the oldest that it has. */
    public int start() {
        return start;
    }

    /** How many it has been given. */
    public int end() {
        return start + commands.size();
    }

    Command get(int number) {
        return commands.get(number - start);
    }

    /** -1 before the first command. */
    public int latestTick() {
        return latestTick;
    }

    /** The memory that they take. */
    public long bytes() {
        return bytes;
    }

    /** The number of the first one that is of {@code tick} or later, or else the {@link #end}. */
    public int firstFrom(int tick) {
        int low = tick > latestTick ? commands.size() : 0;
        for (int high = commands.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (commands.get(middle).tick() < tick) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return start + low;
    }

    /** Those of the ticks from {@code from} up to {@code to}. It allocates nothing if there are none. */
    public List<Command> between(int from, int to) {
        int first = firstFrom(from) - start;
        int end = firstFrom(to) - start;
        return first == end ? List.of() : List.copyOf(commands.subList(first, end));
    }

    public void forgetBefore(int tick) {
        if (!commands.isEmpty() && commands.get(0).tick() < tick) {
            List<Command> old = commands.subList(0, firstFrom(tick) - start);
            bytes -= old.stream().mapToLong(Command::cost).sum();
            start += old.size();
            old.clear();
        }
    }

    void clear() {
        forgetBefore(Integer.MAX_VALUE);
        start = 0;
        latestTick = -1;
    }

    void truncate(int tick) {
        List<Command> later = commands.subList(firstFrom(tick) - start, commands.size());
        bytes -= later.stream().mapToLong(Command::cost).sum();
        later.clear();
        latestTick = Math.min(latestTick, tick - 1);
    }
}
