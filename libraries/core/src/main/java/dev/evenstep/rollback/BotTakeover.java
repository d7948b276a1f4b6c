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

    private static final BotSeats NO_SEATS = new BotSeats(0, List.of(), 0, 0);

    private final MatchContext context;
    private final List<InputSyncParticipant> participants;
    private final MemberInputBuffer input;

    /** The player whose machine plays the bots. */
    private @Nullable InputSyncParticipant botHost;

    /** Its channel when it was asked. A restart or a repair gives it another, and it must then be asked again. */
    private @Nullable InputChannel askedOn;

    BotTakeover(MatchContext context, List<InputSyncParticipant> participants) {
        this.context = context;
        this.participants = participants;
        input = context.sequencer().bots();
    }

    /** Follows who is away. */
    void update() {
        List<Integer> away = context.sequencer().awaySeats();
        InputSyncParticipant next = away.isEmpty() ? null : chooseBotHost();
        boolean isAsWanted = next == null
                || (next.channel() == askedOn
                        && input.isPresent()
                        && input.seats().equals(away));
        if (next == botHost && isAsWanted) {
            return;
        } else if (botHost != null && participants.contains(botHost)) {
            botHost.member().send(NO_SEATS);
        }
        botHost = next;
        input.goAway();
        if (next != null) {
            askedOn = next.channel();
            // The epoch must be even, which means present, and new, so that input for earlier seats is ignored. Run
            // numbers never repeat.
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

    private @Nullable InputSyncParticipant chooseBotHost() {
        if (botHost != null && canRun(botHost)) {
            return botHost;
        }
        Stream<InputSyncParticipant> able = participants.stream().filter(this::canRun);
        return able.min(Comparator.comparingDouble(each -> each.member().oneWayNanos()))
                .orElse(null);
    }

    boolean plays(InputSyncParticipant participant, int seat) {
        return participant == botHost && input.isPresent() && input.seats().contains(seat);
    }

    void receive(InputSyncParticipant from, BotInput message, long now) throws MalformedException {
        if (from == botHost) {
            input.receive(
                    message.epoch(),
                    message.firstTick(),
                    new ByteReader(message.spans().toArray()),
                    now);
        }
    }
}
