package dev.evenstep.presentation;

import java.util.List;

/** A sentence about each bundled game and rule. Any other has none. */
public final class GameDescriptions {
    public static final List<String> GAMES = List.of("bomber", "blocks", "football");

    private GameDescriptions() {}

    public static String of(String game, String rule) {
        return switch (game) {
            case "bomber" -> "Blast a way through the crates, and be the last one standing.";
            case "football" -> "Two teams, one ball. Pass, tackle, and charge your shots.";
            case "counter" -> "The smallest game there is, for trying out the engine.";
            case "blocks" -> ofBlocks(rule);
            default -> "";
        };
    }

    private static String ofBlocks(String rule) {
        return switch (rule) {
            case "race" -> "Be the first to clear 40 lines.";
            case "dig" -> "Be the first to clear ten buried rows.";
            case "switch" -> "Bury your rival, but mind: every 30 seconds you swap boards.";
            case "marathon" -> "Score until you top out.";
            case "royale" -> "Up to a hundred boards. Choose your target, and outlast them all.";
            default -> "Clear lines to bury your rival.";
        };
    }
}
