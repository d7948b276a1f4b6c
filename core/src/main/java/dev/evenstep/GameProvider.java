package dev.evenstep;

/** Offers a game to tools, through {@link java.util.ServiceLoader}. */
public interface GameProvider {
    GameType<?> type();
}
