package dev.evenstep.games.blocks;

import dev.evenstep.GameProvider;
import dev.evenstep.GameType;

/** Offers {@link Blocks} to tools. */
public final class BlocksProvider implements GameProvider {
    @Override
    public GameType<?> type() {
        return Blocks.TYPE;
    }
}
