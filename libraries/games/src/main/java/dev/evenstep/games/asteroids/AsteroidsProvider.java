package dev.evenstep.games.asteroids;

import dev.evenstep.GameProvider;
import dev.evenstep.GameType;

/** Offers {@link Asteroids} to tools. */
public final class AsteroidsProvider implements GameProvider {
    @Override
    public GameType<?> type() {
        return Asteroids.TYPE;
    }
}
