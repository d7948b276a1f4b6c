package dev.evenstep.cli.terminal;

import dev.evenstep.Ending;
import dev.evenstep.Late;
import dev.evenstep.Rules;
import dev.evenstep.Text;
import java.util.Locale;

/** The words for a member's situation. */
public final class Wording {
    private Wording() {}

    public static String clock(int ticks, int tickRate) {
        int seconds = ticks / tickRate;
        return String.format(Locale.ROOT, "%d:%02d", seconds / 60, seconds % 60);
    }

    static String title(Ending.Reason reason) {
        return switch (reason) {
            case FINISHED -> "Game over";
            case TICK_LIMIT -> "Time is up";
            case LEFT -> "The match is over";
            case KICKED -> "You were removed";
            case HOST_LOST -> "The host is gone";
            case PLAYER_LOST -> "A player is gone";
            case DESYNC -> "The game went out of sync";
            case GAME_ERROR -> "The game failed";
        };
    }

    static String rules(Rules rules) {
        String late = rules.late() == Late.WAIT ? "waits for late input" : "fills in late input";
        return rules.variant() + " · " + Text.slug(rules.mode()) + " · " + late;
    }
}
