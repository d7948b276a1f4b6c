package dev.evenstep.room;

import dev.evenstep.GameInfo;
import dev.evenstep.Late;
import dev.evenstep.Rules;
import dev.evenstep.log.Log;
import dev.evenstep.wire.Nanos;
import java.util.List;

/** Keeps the log's columns moving: it takes the input of the seats that are present, and marks the others away. */
final class Seating {
    // A seat that has been quiet this long is filled as the clock reaches each tick, not at the last moment.
    private static final long QUIET = 250 * Nanos.MILLI;

    private final GameInfo game;
    private final Rules rules;
    private final Sequencer sequencer;
    private final MatchClock clock;
    private final Log log;

    Seating(Feed.Sources sources) {
        game = sources.game();
        rules = sources.rules();
        sequencer = sources.sequencer();
        clock = sources.clock();
        log = sequencer.log();
    }

    /** The first tick for which input is refused: an honest member is ahead by its delay and its clock's error. */
    int inputLimit(long now) {
        return (int) Math.max(0, clock.position(now)) + game.maxLead() + game.tickRate();
    }

    /** Starts a present stint, on a tick that the member can hear of and still give input for in time. */
    void seat(Entrant entrant, long now) {
        double roundTrip = Nanos.toTicks(2 * entrant.oneWayNanos(), game.tickRate());
        int soonest = (int) Math.ceil(clock.position(now) + Math.min(roundTrip, game.maxLead())) + 1;
        sequencer.restart(entrant.seats, entrant.isPresent() ? 0 : soonest);
        entrant.stint += entrant.isPresent() ? 2 : 1;
        entrant.idle.reset();
    }

    /** Returns when the next deadline is. */
    long advance(List<Entrant> entrants, long now) {
        clock.reanchor(log.end(), now);
        long wake = Nanos.NEVER;
        int present = 0;
        for (int i = 0; i < entrants.size(); i++) {
            Entrant entrant = entrants.get(i);
            wake = entrant.isPresent() ? Math.min(wake, sequence(entrant, now)) : wake;
            present |= entrant.isPresent() ? entrant.seats : 0;
        }
        // Away cells run ahead, so that nobody waits for them. With nobody there, the match stands still.
        if (present != 0) {
            sequencer.away(
                    log.allSeats() & ~present,
                    Math.max(log.furthest(present), (int) clock.position(now) + game.maxLead() / 2));
        }
        return wake;
    }

    private long sequence(Entrant entrant, long now) {
        double position = clock.position(now);
        if (position < 0 || sequencer.received(entrant.seats) > log.end()) {
            entrant.idle.reset();
        }
        long idle = entrant.idle.nanos(now);
        boolean fills = rules.late() == Late.FILL;
        double grace = Math.min(entrant.grace, idle > QUIET ? 0 : rules.window());
        sequencer.sequence(entrant.seats, fills ? (int) Math.floor(position - grace) + 1 : 0);
        if (idle > Timing.patience(rules) || log.end() - sequencer.received(entrant.seats) > log.reach() * 3 / 4) {
            entrant.goAway();
        }
        return fills && entrant.isPresent() ? clock.nanosAt(log.end(entrant.seats) + grace) + Nanos.MICRO : Nanos.NEVER;
    }
}
