package dev.evenstep.games.bomber;

import dev.evenstep.GameProvider;
import dev.evenstep.GameType;

/** Offers {@link Bomber} to tools. */
public final class BomberProvider implements GameProvider {
    @Override
    public GameType<?> type() {
        return Bomber.TYPE;
    }
}
