package dev.evenstep.match;

import dev.evenstep.Events;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;

/** Holds events back until the engine has finished its own work, so that a listener may call it, or throw. */
public final class EventQueue implements EventSink {
    private final List<Events> listeners = new ArrayList<>();
    private final Queue<Consumer<Events>> waiting = new ArrayDeque<>();

    /** Who is next to hear the first event that waits. A listener may call the engine, which delivers in its turn. */
    private int nextListener;

    public void addListener(Events listener) {
        listeners.add(listener);
    }

    @Override
    public void post(Consumer<Events> event) {
        waiting.add(event);
    }

    public void deliver() {
        while (!waiting.isEmpty()) {
            Events listener = listeners.get(nextListener);
            nextListener = (nextListener + 1) % listeners.size();
            (nextListener == 0 ? waiting.remove() : waiting.element()).accept(listener);
        }
    }
}
