package dev.evenstep.games.football;

import dev.evenstep.GameProvider;
import dev.evenstep.GameType;

/** Offers {@link Football} to tools. */
public final class FootballProvider implements GameProvider {
    @Override
    public GameType<?> type() {
        return Football.TYPE;
    }
}
