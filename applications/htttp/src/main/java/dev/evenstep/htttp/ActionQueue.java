package dev.evenstep.htttp;

import dev.evenstep.Controls;
import dev.evenstep.InputWriter;
import dev.evenstep.games.blocks.Blocks;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;

/** Holds a script's actions until the game asks for input, and knows which of them the game has stepped on. */
final class ActionQueue implements Controls<Blocks> {
    private static final int MAX_WAITING = 64;

    private final Queue<Consumer<InputWriter>> waiting = new ArrayDeque<>();
    /** The tick of each action that has been given as input, until the game has run it. */
    private final Queue<Integer> ticks = new ArrayDeque<>();

    private long accepted;

    /** Returns the action's number. They count from 1. */
    long add(Consumer<InputWriter> action) {
        if (waiting.size() + ticks.size() >= MAX_WAITING) {
            throw new RequestRejection(
                    429, "too-fast", MAX_WAITING + " actions are waiting already. Let the game take them first.");
        }
        waiting.add(action);
        return ++accepted;
    }

    /** The number of the last action that the game has run, or that a match's end has dropped. */
    long applied() {
        return accepted - waiting.size() - ticks.size();
    }

    @Override
    public void read(Blocks game, InputWriter input) {
        while (!waiting.isEmpty() && input.remaining() > 0) {
            waiting.remove().accept(input);
            ticks.add(input.tick());
        }
    }

    /** The game has run this many ticks. */
    void stepped(int count) {
        ticks.removeIf(tick -> tick < count);
    }

    void clear() {
        waiting.clear();
        ticks.clear();
    }
}
