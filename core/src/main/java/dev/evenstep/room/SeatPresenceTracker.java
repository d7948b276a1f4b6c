package dev.evenstep.room;

import dev.evenstep.GameInfo;
import dev.evenstep.Late;
import dev.evenstep.Rules;
import dev.evenstep.input.InputLog;
import dev.evenstep.time.IdleTimer;
import dev.evenstep.time.Nanos;
import java.util.List;

/** Keeps the log's columns moving: it takes the input of the seats that are present, and marks the others away. */
final class SeatPresenceTracker {
    /** How long a seat may be silent under FILL before it is away. */
    static final long FILL_TIMEOUT = 2 * Nanos.SECOND;

    // A seat that has been quiet this long is filled as the clock reaches each tick, not at the last moment.
    private static final long QUIET = 250 * Nanos.MILLI;

    private final GameInfo game;
    private final Rules rules;
    private final InputSequencer sequencer;
    private final MatchClock clock;
    private final InputLog log;

    SeatPresenceTracker(InputChannel.MatchContext matchContext) {
        game = matchContext.game();
        rules = matchContext.rules();
        sequencer = matchContext.sequencer();
        clock = matchContext.clock();
        log = sequencer.log();
    }

    /** The first tick for which input is refused: an honest member is ahead by its delay and its clock's error. */
    int inputLimit(long now) {
        return (int) Math.max(0, clock.position(now)) + game.maxLead() + game.tickRate();
    }

    /** Starts a present epoch, on a tick that the member can hear of and still give input for in time. */
    void seat(MatchParticipant participant, long now) {
        double roundTrip = Nanos.toTicks(2 * participant.oneWayNanos(), game.tickRate());
        int soonest = (int) Math.ceil(clock.position(now) + Math.min(roundTrip, game.maxLead())) + 1;
        sequencer.restart(participant.seats, participant.isPresent() ? 0 : soonest);
        participant.epoch += participant.isPresent() ? 2 : 1;
        participant.idle.reset();
    }

    /** Returns when the next deadline is. */
    long advance(List<MatchParticipant> participants, long now) {
        clock.reanchor(log.end(), now);
        long wake = Nanos.NEVER;
        int present = 0;
        for (int i = 0; i < participants.size(); i++) {
            MatchParticipant participant = participants.get(i);
            wake = participant.isPresent() ? Math.min(wake, sequence(participant, now)) : wake;
            present |= participant.isPresent() ? participant.seats : 0;
        }
        // Away cells run ahead, so that nobody waits for them. With nobody there, the match stands still.
        if (present != 0) {
            sequencer.away(
                    log.allSeats() & ~present,
                    Math.max(log.furthest(present), (int) clock.position(now) + game.maxLead() / 2));
        }
        return wake;
    }

    private long sequence(MatchParticipant participant, long now) {
        double position = clock.position(now);
        if (position < 0 || sequencer.received(participant.seats) > log.end()) {
            participant.idle.reset();
        }
        long idle = participant.idle.nanos(now);
        boolean fills = rules.late() == Late.FILL;
        double grace = Math.min(participant.grace, idle > QUIET ? 0 : rules.window());
        sequencer.sequence(participant.seats, fills ? (int) Math.floor(position - grace) + 1 : 0);
        if (idle > timeout(rules) || log.end() - sequencer.received(participant.seats) > log.reach() * 3 / 4) {
            participant.goAway();
        }
        return fills && participant.isPresent()
                ? clock.nanosAt(log.end(participant.seats) + grace) + Nanos.MICRO
                : Nanos.NEVER;
    }

    /** How long a seat may hold the match up before it is away. */
    static long timeout(Rules rules) {
        return rules.late() == Late.FILL ? FILL_TIMEOUT : IdleTimer.TIMEOUT;
    }
}
