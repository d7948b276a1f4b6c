package dev.evenstep.session;

import dev.evenstep.GameInfo;
import dev.evenstep.Mode;
import dev.evenstep.Rules;
import dev.evenstep.Variant;
import java.util.List;

/** Changes one of a room's rules, and with it whatever else must change for the game to accept them. */
record RuleChanger(GameInfo game) {
    /** The modes that a rule can be played in with that many seats, its default first. */
    List<Mode> modes(Variant variant, int seats) {
        return game.modes(variant).stream()
                .filter(mode -> seats <= game.maxSeats(mode))
                .toList();
    }

    /** Takes the nearest number of seats that the rule has. The room's bots give way first, and fill what is added. */
    Rules change(Rules rules, Variant variant, int wantedSeats) {
        int most = game.modes(variant).stream().mapToInt(game::maxSeats).max().orElseThrow();
        int seats = Math.max(variant.minSeats(), Math.min(wantedSeats, Math.min(most, variant.maxSeats())));
        int bots = rules.views().bots() == 0 ? 0 : Math.max(0, seats - rules.memberSeats());
        List<Mode> modes = modes(variant, seats);
        // A mode that the last rule forced was nobody's choice, but the room's bots need it.
        boolean forced = game.modes(game.variant(rules.variant())).size() == 1 && bots == 0;
        Rules next = (bots == rules.views().bots() ? rules : rules.withBots(0))
                .withMode(modes.contains(rules.mode()) && !forced ? rules.mode() : modes.get(0));
        next = seats == rules.seats() ? next : next.withSeats(seats);
        return new Rules(
                        variant.name(),
                        seats,
                        next.mode(),
                        next.late(),
                        next.window(),
                        next.tickLimit(),
                        next.seed(),
                        next.hashInterval(),
                        next.countdown(),
                        next.mode().hasViews()
                                ? new Rules.Views(bots, next.views().budget())
                                : Rules.Views.NONE)
                .withSpectators(next.spectators())
                .withPauses(next.pauses())
                .withBotTakeover(next.botTakeover());
    }
}
