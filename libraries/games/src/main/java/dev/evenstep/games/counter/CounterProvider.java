package dev.evenstep.games.counter;

import dev.evenstep.GameProvider;
import dev.evenstep.GameType;

/** Offers {@link Counter} to tools. */
public final class CounterProvider implements GameProvider {
    @Override
    public GameType<?> type() {
        return Counter.TYPE;
    }
}
