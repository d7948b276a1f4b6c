package dev.evenstep.match;

import dev.evenstep.Refusal;
import dev.evenstep.Rules;
import dev.evenstep.Rules.Pauses.Who;
import dev.evenstep.lobby.Member;
import dev.evenstep.lobby.MemberRole;
import dev.evenstep.protocol.Codec;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.ClockStarted;
import dev.evenstep.protocol.Message.Paused;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.Serializer;
import dev.evenstep.time.Nanos;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Grants the pauses that the rules allow, and picks a tick for each that no player has reached by the time that it hears of it. */
final class PauseController {
    private static final int NO_MEMBER = 0;
    static final long LONGEST_COUNTDOWN = 3 * Nanos.SECOND;
    private static final long ALONE_TIMEOUT = 24 * 3600 * Nanos.SECOND;

    private final MatchContext context;
    private final Rules.Pauses rules;
    private final List<? extends MatchParticipant> participants;

    /** How often each member has paused, by its id. */
    private final Map<Integer, Integer> counts = new HashMap<>();

    private int pausedBy = NO_MEMBER;
    private long resumeAt;

    PauseController(MatchContext context, List<? extends MatchParticipant> participants) {
        this.context = context;
        this.participants = participants;
        rules = context.rules().pauses();
    }

    boolean isPaused() {
        return pausedBy != NO_MEMBER;
    }

    /** A request for what is so already does nothing, since two players may press the key at once. */
    void onRequest(Member member, boolean pause, boolean isLoading, long now) {
        Optional<String> objection = member.id() == pausedBy ? Optional.empty() : objection(member, pause, isLoading);
        if (pause == isPaused()) {
            return;
        } else if (objection.isPresent()) {
            member.send(new Refused(new Refusal(Refusal.Reason.NOT_ALLOWED, objection.get())));
        } else if (pause) {
            pause(member, now);
        } else {
            resumeAt = now;
        }
    }

    private Optional<String> objection(Member member, boolean pause, boolean isLoading) {
        boolean isOwner = context.lobby().roleOf(member) == MemberRole.OWNER;
        if (rules.who() == Who.NOBODY) {
            return Optional.of("This room's rules allow no pause.");
        } else if (isLoading) {
            return Optional.of("The match cannot be paused while players are loading.");
        } else if (isAlone()) {
            return Optional.empty();
        } else if (rules.who() == Who.OWNER ? !isOwner : !member.isPlayer()) {
            return Optional.of(
                    rules.who() == Who.OWNER
                            ? "Only the room's owner may pause or resume."
                            : "Only a player may pause or resume.");
        } else if (pause && rules.who() == Who.FRIENDS && context.lobby().hasStrangers()) {
            return Optional.of("Nobody may pause in a room that is open to strangers.");
        } else if (pause && counts.getOrDefault(member.id(), 0) >= rules.perPlayer()) {
            return Optional.of("You have had all of your pauses in this match.");
        }
        return Optional.empty();
    }

    private boolean isAlone() {
        return context.lobby().members().size() == 1;
    }

    private void pause(Member member, long now) {
        pausedBy = member.id();
        context.lobby().journal().markRecordChanged();
        counts.merge(pausedBy, 1, Integer::sum);
        resumeAt = now + (isAlone() ? ALONE_TIMEOUT : rules.longest().toNanos());
        int heardBy = (int) Math.ceil(context.clock().position(now + context.noticeNanos()));
        // Cells that are in the log may have been run already, and lockstep must never go back.
        context.clock().stopAt(Math.max(heardBy, context.sequencer().furthestPresentTick()));
        participants.forEach(each -> tell(each.member(), now));
    }

    /** Tells a member, such as one that has just entered. */
    void tell(Member member, long now) {
        if (isPaused()) {
            member.send(new Paused(
                    context.clock().stopTick(), pausedBy, (int) (Math.max(0, resumeAt - now) / Nanos.MILLI)));
        }
    }

    void onLeft(Member member) {
        counts.remove(member.id());
        if (member.id() == pausedBy) {
            resumeAt = Long.MIN_VALUE / 2; // At once.
        }
    }

    void update(long now) {
        if (!isPaused()) {
            return;
        } else if (!isAlone()) {
            resumeAt = Math.min(resumeAt, now + rules.longest().toNanos());
        }
        // However soon it is resumed, it first reaches the tick that everyone was told of.
        if (now >= resumeAt && context.clock().position(now) >= context.clock().stopTick()) {
            pausedBy = NO_MEMBER;
            context.lobby().journal().markRecordChanged();
            long countdown =
                    Math.min(LONGEST_COUNTDOWN, context.rules().countdown().toNanos());
            context.clock().resume(Math.max(countdown, context.noticeNanos()), now);
            participants.forEach(
                    each -> each.member().send(new ClockStarted(context.clock().slip())));
        }
    }

    void serialize(Serializer io) throws MalformedException {
        io.entries(counts, Codec.VARINT);
        pausedBy = io.number(pausedBy);
        resumeAt = io.number(resumeAt);
    }
}
