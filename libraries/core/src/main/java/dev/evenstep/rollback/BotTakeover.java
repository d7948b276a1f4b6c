package dev.evenstep.rollback;

import dev.evenstep.input.InputSequencer;
import dev.evenstep.input.MemberInputBuffer;
import dev.evenstep.lobby.Member;
import dev.evenstep.match.MatchContext;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.BotInput;
import dev.evenstep.protocol.Message.BotSeats;
import dev.evenstep.time.Nanos;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Has the nearest player run the game's bot for the seats that are away, since a room may lack the game's code. That player's
 * {@link AwaySeatBots} sends their input, which goes into the log like anyone's but which nobody waits for.
 */
final class BotTakeover {
    /** For half a frame at each end, and for jitter. */
    private static final long MARGIN = 33 * Nanos.MILLI;

    private final MatchContext context;
    private final List<InputSyncParticipant> participants;
    private final MemberInputBuffer input;

    /** Who runs the bots, and in which run. */
    private @Nullable InputSyncParticipant runner;

    private @Nullable InputChannel run;

    BotTakeover(MatchContext context, List<InputSyncParticipant> participants) {
        this.context = context;
        this.participants = participants;
        input = context.sequencer().bots();
    }

    /** Follows who is away. */
    void update() {
        List<Integer> away = context.sequencer().awaySeats();
        InputSyncParticipant next = away.isEmpty() ? null : runner != null && canRun(runner) ? runner : nearest();
        boolean isAsWanted = next == null
                || (next.channel() == run && input.isPresent() && input.seats().equals(away));
        if (next == runner && isAsWanted) {
            return;
        } else if (runner != null && participants.contains(runner)) {
            runner.member().send(new BotSeats(0, List.of(), 0, 0));
        }
        runner = next;
        input.goAway();
        if (next != null) {
            run = next.channel();
            // Twice a run's number is a present epoch that this room has never used.
            int epoch = 2 * context.runs().getAsInt();
            int tick = context.sequencer().beginBotEpoch(epoch, away);
            next.member().send(new BotSeats(epoch, away, tick, delay(next.member())));
        }
    }

    private int delay(Member member) {
        double nanos = member.oneWayNanos() + AwaySeatBots.SEND_INTERVAL + MARGIN;
        int ticks = InputSequencer.awayLead(context.game()) + (int) Math.ceil(Nanos.toTicks(nanos, context.tickRate()));
        return Math.min(ticks, context.game().maxLead());
    }

    private boolean canRun(InputSyncParticipant participant) {
        return participants.contains(participant)
                && participant.input().isPresent()
                && participant.channel() != null
                && !participant.isDesynced();
    }

    private @Nullable InputSyncParticipant nearest() {
        Stream<InputSyncParticipant> able = participants.stream().filter(this::canRun);
        return able.min(Comparator.comparingDouble(each -> each.member().oneWayNanos()))
                .orElse(null);
    }

    boolean plays(InputSyncParticipant participant, int seat) {
        return participant == runner && input.isPresent() && input.seats().contains(seat);
    }

    void receive(InputSyncParticipant from, BotInput message, long now) throws MalformedException {
        if (from == runner) {
            input.receive(
                    message.epoch(),
                    message.firstTick(),
                    new ByteReader(message.spans().toArray()),
                    now);
        }
    }

    /** For a room that has moved: whoever ran the bots at the last one is to stop. */
    void reset() {
        participants.forEach(each -> each.member().send(new BotSeats(0, List.of(), 0, 0)));
    }
}
