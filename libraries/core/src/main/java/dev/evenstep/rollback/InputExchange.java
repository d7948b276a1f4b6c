package dev.evenstep.rollback;

import dev.evenstep.Rules;
import dev.evenstep.input.LocalInput;
import dev.evenstep.input.SendScheduler;
import dev.evenstep.match.ClientContext;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.MemberInputHeader;
import dev.evenstep.protocol.Message.Begin;
import dev.evenstep.protocol.PeerInputHeader;
import dev.evenstep.protocol.PresenceEpoch;
import dev.evenstep.time.Nanos;
import dev.evenstep.transport.DatagramLink;
import java.util.List;

/** A member's end of the packets of lockstep and rollback. {@link InputChannel} is the room's. */
final class InputExchange {
    private static final int QUIET_AFTER_SECONDS = 3;

    /** In rollback, before any command. Such a game is likely played in real time, and a quiet member's first input comes late. */
    private static final int REAL_TIME_QUIET_AFTER_SECONDS = 15;

    /** Two quiet gaps, so that one packet may be lost, and some jitter. */
    private static final long QUIET_LEAD = 2 * SendScheduler.QUIET_GAP * SendScheduler.INTERVAL + 50 * Nanos.MILLI;

    private final ClientContext<?> context;
    private final Rules rules;
    private final LocalInput<?> input;
    private final TickScheduler<?> ticks;
    private final SendScheduler scheduler;
    private final int matchId;
    private final MemberInputHeader outgoing = new MemberInputHeader();
    private boolean wantsQuiet;

    InputExchange(ClientContext<?> context, Begin begin, Rules rules, LocalInput<?> input, TickScheduler<?> ticks) {
        this.context = context;
        this.rules = rules;
        this.input = input;
        this.ticks = ticks;
        matchId = PeerInputHeader.matchId(begin);
        scheduler = new SendScheduler(context.type().info().tickRate(), rules.late());
    }

    void receivePeerInput(int packetMatchId, List<Integer> seats, ByteReader in, RollbackRun<?> run)
            throws MalformedException {
        int firstTick = PeerInputHeader.readFirstTick(in, seats);
        if (packetMatchId == matchId && firstTick != PeerInputHeader.OTHER_SEATS && rules.window() > 0) {
            run.simulation().predictor().readPeerInput(in, seats, firstTick);
        }
    }

    /**
     * Makes the member give its input far ahead, and send packets rarely, once it seems to have none to give: its controls have never
     * written anything, and nobody has given a command lately. Call it before each frame's ticks.
     */
    void updateQuiet(RollbackRun<?> run, boolean isStopped) {
        int tickRate = context.type().info().tickRate();
        int latestCommand = run.log().commands().latestTick();
        int quietAfter = latestCommand < 0 && rules.window() > 0 ? REAL_TIME_QUIET_AFTER_SECONDS : QUIET_AFTER_SECONDS;
        int idleTicks = run.simulation().simulated() - Math.max(0, latestCommand);
        boolean givesAhead = input.isPresent() && !input.hasWritten() && idleTicks >= quietAfter * tickRate;
        input.setQuietTicks(givesAhead ? (int) Math.ceil(Nanos.toTicks(QUIET_LEAD, tickRate)) : 0);
        wantsQuiet = (givesAhead || isStopped) && !ticks.isCatchingUp();
    }

    void sendIfDue(RollbackRun<?> run, boolean spectating, long now) {
        DatagramLink link = context.connection().link();
        int tick = input.tick();
        boolean unpredicted = input.takeUnpredicted();
        if (unpredicted) {
            scheduler.onUnpredictedInput(link);
        }
        boolean mayBeLost = ticks.isStalled() && input.acknowledged() < tick;
        boolean urgent = wantsQuiet != outgoing.quiet || scheduler.isDueThisFrame(tick) || (wantsQuiet && unpredicted);
        long due = mayBeLost ? scheduler.stalledDueNanos() : scheduler.dueNanos(tick, urgent);
        if (now >= due) {
            outgoing.quiet = wantsQuiet;
            boolean knowsItIsAway = input.epoch() != PresenceEpoch.UNKNOWN && !input.isPresent();
            boolean canPlay = !ticks.isCatchingUp() && !run.simulation().isAtEnd();
            outgoing.wantsSeats = knowsItIsAway && !spectating && canPlay;
            do {
                int datagrams = input.send(link, now);
                scheduler.count(context.driver().hostsRoom() ? 0 : datagrams, now);
            } while (scheduler.takeDuplicate(now));
            context.peers().send(matchId, input, now);
            double gap =
                    wantsQuiet ? SendScheduler.QUIET_GAP : scheduler.affordableGap(slackNanos(run, spectating), link);
            scheduler.sent(tick, gap, link, now);
        }
    }

    /** How long the farthest player can go on with what this one has sent, counted from its arrival at the room. */
    private double slackNanos(RollbackRun<?> run, boolean spectating) {
        if (spectating && !ticks.isCatchingUp()) {
            return Nanos.SECOND;
        } else if (rules.window() == 0 || !input.isPresent() || context.driver().hostsRoom()) {
            // In lockstep each packet is needed, and in a host's own process they cost nothing.
            return 0;
        }
        double slackTicks = input.tick() - run.simulation().simulated() + rules.window();
        return slackTicks * Nanos.SECOND / context.type().info().tickRate()
                - context.peers().farthestPingMillis() * 0.6 * Nanos.MILLI;
    }

    void writeHeader(ByteWriter out, int firstTick, RollbackRun<?> run) {
        // The room has moved a late joiner beyond the first epoch, so that serves for an unknown one.
        outgoing.epoch = Math.max(PresenceEpoch.FIRST_PRESENT, input.epoch());
        outgoing.confirmedTick = run.log().end();
        outgoing.firstTick = input.isPresent() ? firstTick : outgoing.confirmedTick;
        run.checksums().attachIfDue(outgoing, context.connection().now());
        outgoing.write(out, run.number());
    }
}
