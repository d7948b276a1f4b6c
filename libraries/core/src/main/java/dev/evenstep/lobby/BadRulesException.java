package dev.evenstep.lobby;

import dev.evenstep.GameInfo;
import dev.evenstep.GameType;
import dev.evenstep.Limits;
import dev.evenstep.Mode;
import dev.evenstep.Rules;
import java.util.Optional;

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

    /** Returns {@code rules}, unless a room of that game and {@code environment} cannot have them. */
    public static Rules check(GameInfo game, Rules rules, RoomEnvironment environment) {
        check(game, rules);
        Optional<GameType<?>> type = environment.game().filter(own -> own.info().equals(game));
        if (rules.mode() == Mode.AUTHORITATIVE && type.isEmpty()) {
            throw new BadRulesException("This server lacks the code of " + game.name() + " version " + game.version()
                    + ", which authoritative mode needs. Its operator adds it with --games or --bundled-games.");
        } else if ((rules.views().bots() > 0 || rules.botTakeover())
                && type.isPresent()
                && !type.get().hasBot()) {
            throw new BadRulesException(game.name() + " has no bot to fill seats with.");
        }
        environment.check(rules);
        return rules;
    }

    /** {@link Limits#check}, for a number that someone asked for. */
    public static void check(String what, int value, int min, int max) {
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
