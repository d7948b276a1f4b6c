package dev.evenstep;

/** Offers a game to tools, through {@link java.util.ServiceLoader}. */
public interface GameProvider {
    /** The game. */
    GameType<?> type();
}
