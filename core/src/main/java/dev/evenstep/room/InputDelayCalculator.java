package dev.evenstep.room;

import dev.evenstep.GameInfo;
import dev.evenstep.Late;
import dev.evenstep.Limits;
import dev.evenstep.Rules;
import dev.evenstep.time.Nanos;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Works out, from the members' round trips, each one's input delay and how late its cells may come under FILL. */
final class InputDelayCalculator {

    // Between filling a cell and a member stepping on it: the wait for a packet, one lost packet, and half a frame.
    private static final long DELIVERY_MARGIN = 42 * Nanos.MILLI;

    // What input needs beyond its time on the way: half a frame at each end, and half of a lost packet.
    private static final long INPUT_MARGIN = 25 * Nanos.MILLI;

    // A delay of up to this is hardly felt, and a rollback of up to this is hardly seen.
    private static final long UNFELT_DELAY = 33 * Nanos.MILLI;
    private static final long UNSEEN_ROLLBACK = 50 * Nanos.MILLI;

    // A delay rises at once, and falls only once less has been enough for this long.
    private static final long SETTLING = 2 * Nanos.SECOND;

    private final GameInfo game;
    private final Rules rules;
    private final double[] ways = new double[Limits.LOG_SEATS];

    InputDelayCalculator(GameInfo game, Rules rules) {
        this.game = game;
        this.rules = rules;
    }

    /** Sets each participant's grace and delay, and calls {@code onChange} for those whose delay has changed. */
    void update(List<MatchParticipant> participants, Consumer<MatchParticipant> onChange, long now) {
        int largest = 0;
        for (int i = 0; i < participants.size(); i++) {
            MatchParticipant participant = participants.get(i);
            if (participant.seats != 0) {
                computeDelay(participant, participants);
                largest = Math.max(largest, participant.isPresent() ? participant.delayWanted : 0);
            }
        }
        for (int i = 0; i < participants.size(); i++) {
            MatchParticipant participant = participants.get(i);
            if (participant.seats != 0) {
                settle(
                        participant,
                        rules.window() == 0 ? Math.max(largest, participant.delayWanted) : participant.delayWanted,
                        onChange,
                        now);
            }
        }
    }

    private void computeDelay(MatchParticipant participant, List<MatchParticipant> participants) {
        double own = participant.oneWayNanos();
        double slowest = 0;
        int others = 0;
        for (int i = 0; i < participants.size(); i++) {
            MatchParticipant other = participants.get(i);
            if (other != participant && other.seats != 0 && other.isPresent()) {
                slowest = Math.max(slowest, other.oneWayNanos());
                ways[others++] = Math.min(own + other.oneWayNanos(), participant.directNanos(other));
            }
        }
        Arrays.sort(ways, 0, others);
        participant.grace = grace(others == 0 ? own : slowest);
        // Judged by a typical opponent, so that one bad link does not slow everybody's controls.
        double typical = others == 0 ? own : ways[(others - 1) / 2];
        int need = others == 0 && participant.member.local ? 0 : need(participant, typical, own + slowest);
        participant.delayWanted = participant.member.delay.orElse(Math.min(game.maxLead(), need));
    }

    private void settle(MatchParticipant participant, int delay, Consumer<MatchParticipant> onChange, long now) {
        participant.delayNeededAt = delay >= participant.delay ? now : participant.delayNeededAt;
        if (delay > participant.delay
                || (delay < participant.delay
                        && (participant.member.delay.isPresent() || now - participant.delayNeededAt > SETTLING))) {
            participant.delay = delay;
            participant.delayNeededAt = now;
            onChange.accept(participant);
        }
    }

    /** The last moment that leaves the slowest other member inside its window, unless that member is hopelessly slow. */
    private double grace(double slowestNanos) {
        double maxWayDown =
                rules.window() == 0 ? game.maxLead() / 2.0 : Math.max(rules.window(), ticks(DELIVERY_MARGIN));
        return rules.window() - Math.min(ticks(slowestNanos + DELIVERY_MARGIN), maxWayDown);
    }

    /** {@code farthest} is through the room even beside a direct path, so that the loss of that stalls nothing. */
    private int need(MatchParticipant participant, double typical, double farthest) {
        double smooth = Math.max(ticks(Math.min(typical, UNFELT_DELAY)), ticks(typical - UNSEEN_ROLLBACK));
        double inTime = rules.late() == Late.FILL
                ? ticks(participant.oneWayNanos() + INPUT_MARGIN) - participant.grace
                : ticks(farthest + INPUT_MARGIN) - rules.window();
        return (int) Math.ceil(Math.max(smooth, inTime));
    }

    private double ticks(double nanos) {
        return Nanos.toTicks(nanos, game.tickRate());
    }
}
