package dev.evenstep.room;

import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.Rules;

/**
 * A room refuses the rules, seats or setup that someone asked for. The message is shown to that player, as {@code bad-rules}.
 * Any other exception in a room is the engine's fault, and is never shown as a refusal.
 */
public class BadRulesException extends IllegalArgumentException {
    public BadRulesException(String message) {
        super(message);
    }

    /** {@link GameInfo#check}, for rules that someone asked for. */
    public static void check(GameInfo game, Rules rules) {
        refuseIfInvalid(() -> game.check(rules));
    }

    /** {@link Limits#check}, for a number that someone asked for. */
    static void check(String what, int value, int min, int max) {
        refuseIfInvalid(() -> Limits.check(what, value, min, max));
    }

    private static void refuseIfInvalid(Runnable validation) {
        try {
            validation.run();
        } catch (IllegalArgumentException e) {
            throw new BadRulesException(String.valueOf(e.getMessage()));
        }
    }
}
