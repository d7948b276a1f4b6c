package dev.evenstep.rollback;

import dev.evenstep.GameInfo;
import dev.evenstep.Late;
import dev.evenstep.Limits;
import dev.evenstep.Rules;
import dev.evenstep.lobby.Member;
import dev.evenstep.time.Nanos;
import dev.evenstep.transport.p2p.PeerIntroducer;
import java.util.Arrays;
import java.util.List;

/** Works out, from the members' round trips, each one's input delay and how late its cells may come under FILL. */
final class InputDelayCalculator {

    // Between filling a cell and a member stepping on it: the wait for a packet, one lost packet, and half a frame.
    private static final long DELIVERY_MARGIN = 42 * Nanos.MILLI;

    // What input needs beyond its time on the way: half a frame at each end, and half of a lost packet.
    private static final long INPUT_MARGIN = 25 * Nanos.MILLI;

    // A delay of up to this is hardly felt, and a rollback of up to this is hardly seen.
    private static final long UNFELT_DELAY = 33 * Nanos.MILLI;
    private static final long UNSEEN_ROLLBACK = 50 * Nanos.MILLI;

    private final GameInfo game;
    private final Rules rules;
    private final PeerIntroducer peers;

    /** From one player to each other, in nanoseconds. */
    private final double[] oneWays = new double[Limits.LOG_SEATS];

    InputDelayCalculator(GameInfo game, Rules rules, PeerIntroducer peers) {
        this.game = game;
        this.rules = rules;
        this.peers = peers;
    }

    /** Sets each player's grace, and proposes its delay. In lockstep that is the largest that any present player wants. */
    void update(List<InputSyncParticipant> participants, long now) {
        int shared = 0;
        for (int i = 0; i < participants.size() && rules.window() == 0; i++) {
            if (participants.get(i).input().isPresent()) {
                shared = Math.max(shared, wantedDelay(participants.get(i), participants));
            }
        }
        for (int i = 0; i < participants.size(); i++) {
            InputSyncParticipant participant = participants.get(i);
            if (participant.isPlayer()) {
                participant.proposeDelay(Math.max(shared, wantedDelay(participant, participants)), now);
            }
        }
    }

    private int wantedDelay(InputSyncParticipant participant, List<InputSyncParticipant> participants) {
        Member member = participant.member();
        double own = member.oneWayNanos();
        double slowest = 0;
        int others = 0;
        for (int i = 0; i < participants.size(); i++) {
            InputSyncParticipant other = participants.get(i);
            if (other != participant && other.input().isPresent()) {
                Member peer = other.member();
                slowest = Math.max(slowest, peer.oneWayNanos());
                oneWays[others++] = Math.min(own + peer.oneWayNanos(), peers.oneWayNanos(member, peer));
            }
        }
        Arrays.sort(oneWays, 0, others);
        double grace = grace(others == 0 ? own : slowest);
        participant.input().setGraceTicks(grace);
        // Judged by a typical opponent, so that one bad link does not slow everybody's controls.
        double typical = others == 0 ? own : oneWays[(others - 1) / 2];
        double smooth = Math.max(ticks(Math.min(typical, UNFELT_DELAY)), ticks(typical - UNSEEN_ROLLBACK));
        long margin = INPUT_MARGIN + participant.slowFrameNanos();
        // This counts the way through the room even beside a direct path, so that the loss of that stalls nothing.
        double inTime = rules.late() == Late.FILL
                ? ticks(own + margin) - grace
                : ticks(own + slowest + margin) - rules.window();
        int needed = others == 0 && member.isLocal() ? 0 : (int) Math.ceil(Math.max(smooth, inTime));
        return member.chosenDelay().orElse(Math.min(game.maxLead(), needed));
    }

    /** The last moment that leaves the slowest other member inside its window, unless that member is hopelessly slow. */
    private double grace(double slowestNanos) {
        double maxWayDown =
                rules.window() == 0 ? game.maxLead() / 2.0 : Math.max(rules.window(), ticks(DELIVERY_MARGIN));
        return rules.window() - Math.min(ticks(slowestNanos + DELIVERY_MARGIN), maxWayDown);
    }

    private double ticks(double nanos) {
        return Nanos.toTicks(nanos, game.tickRate());
    }
}
