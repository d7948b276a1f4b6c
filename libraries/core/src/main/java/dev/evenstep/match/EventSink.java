package dev.evenstep.match;

import dev.evenstep.Events;
import java.util.function.Consumer;

/** Where the engine posts a member's {@link Events}. */
@FunctionalInterface
public interface EventSink {
    void post(Consumer<Events> event);

    /** Calls {@code listener} at once. */
    static EventSink to(Events listener) {
        return event -> event.accept(listener);
    }
}
