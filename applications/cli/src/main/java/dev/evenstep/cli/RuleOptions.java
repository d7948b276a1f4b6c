package dev.evenstep.cli;

import dev.evenstep.GameType;
import dev.evenstep.Late;
import dev.evenstep.Mode;
import dev.evenstep.Rules;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose a match's rules. */
final class RuleOptions {
    @Option(names = "--rule", paramLabel = "NAME", description = "The game's variant.")
    private @Nullable String rule;

    @Option(names = "--players", paramLabel = "N", description = "The number of seats.")
    private @Nullable Integer players;

    @Option(
            names = "--mode",
            paramLabel = "MODE",
            description = "lockstep, rollback, authoritative or elected. Default: the rule's own.")
    private @Nullable Mode mode;

    @Option(
            names = "--late",
            paramLabel = "POLICY",
            description =
                    "wait or fill: what the room does about late input. Default: wait with two seats, fill with more.")
    private @Nullable Late late;

    @Option(names = "--window", paramLabel = "N", description = "How many ticks may be predicted. Default: 8.")
    private @Nullable Integer window;

    @Option(names = "--ticks", paramLabel = "N", description = "End the match after N ticks.")
    private @Nullable Integer ticks;

    @Option(names = "--seed", paramLabel = "N", description = "Default: from a secure random source.")
    private @Nullable Long seed;

    @Option(
            names = "--pauses",
            paramLabel = "WHO",
            description =
                    "Who may pause: nobody, owner, friends or players. Default: friends, which leaves out a listed room.")
    private Rules.Pauses.@Nullable Who pauses;

    @Option(
            names = "--bot-takeover",
            description = "Let the game's bot play a seat that is free, or whose player is away.")
    private boolean botTakeover;

    Rules rules(GameType<?> type) {
        return rules(type, 1);
    }

    /** Without {@code --players} it has at least {@code wantedSeats}, or as many as the rule allows. */
    Rules rules(GameType<?> type, int wantedSeats) {
        Rules rules = rule == null ? type.rules() : type.rules(rule);
        int maxSeats = type.info().variant(rules.variant()).maxSeats();
        rules = rules.withSeats(
                Objects.requireNonNullElse(players, Math.max(rules.seats(), Math.min(wantedSeats, maxSeats))));
        rules = mode == null ? rules : rules.withMode(mode);
        // No prediction at all is lockstep by another name.
        rules = mode == null && rules.mode() == Mode.ROLLBACK && window != null && window == 0
                ? rules.withMode(Mode.LOCKSTEP)
                : rules;
        rules = window == null ? rules : rules.withWindow(window);
        rules = late == null ? rules : rules.withLate(late);
        rules = ticks == null ? rules : rules.withTickLimit(ticks);
        rules = pauses == null
                ? rules
                : rules.withPauses(new Rules.Pauses(
                        pauses, rules.pauses().perPlayer(), rules.pauses().longest()));
        rules = botTakeover ? rules.withBotTakeover(true) : rules;
        return type.info().check(seed == null ? rules : rules.withSeed(seed));
    }
}
