package dev.evenstep.match;

import dev.evenstep.lobby.Member;
import dev.evenstep.protocol.Codec;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.ClockStarted;
import dev.evenstep.protocol.Message.StillLoading;
import dev.evenstep.protocol.Serializer;
import dev.evenstep.time.Nanos;
import dev.evenstep.time.Timeouts;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Holds tick 0 back until every player has built its game, or for as long as it may. The countdown runs meanwhile. */
final class LoadingBarrier {
    /** If the last player is done late, there is still this much of the countdown. */
    static final long SHORTEST_COUNTDOWN = Nanos.SECOND;

    /** Most load at once, and nobody is told of those. */
    private static final long ANNOUNCEMENT_INTERVAL = Nanos.SECOND / 2;

    private final MatchContext context;
    private final List<? extends MatchParticipant> participants;

    /** The ids of the players that have not loaded. They stay here after the wait has been given up. */
    private final Set<Integer> loading = new TreeSet<>();

    private List<Integer> announced = List.of();
    private boolean holding;
    private long deadline;
    private long announceAt;

    LoadingBarrier(MatchContext context, List<? extends MatchParticipant> participants) {
        this.context = context;
        this.participants = participants;
    }

    void begin(long now) {
        participants.stream()
                .filter(MatchParticipant::isPlayer)
                .forEach(each -> loading.add(each.member().id()));
        holding = true;
        deadline = now + Timeouts.LOADING / (context.lobby().hasStrangers() ? 2 : 1);
        announceAt = now + ANNOUNCEMENT_INTERVAL;
        context.clock().stopAt(0);
    }

    boolean isHolding() {
        return holding;
    }

    boolean isLoading(Member member) {
        return loading.contains(member.id());
    }

    /** It has loaded, or has left. */
    void stopWaitingFor(Member member) {
        loading.remove(member.id());
    }

    /** Tells a member that has just entered. */
    void tell(Member member) {
        if (holding) {
            member.send(new StillLoading(announced));
        }
    }

    void update(long now) {
        if (holding && (loading.isEmpty() || now >= deadline)) {
            holding = false;
            context.lobby().journal().markRecordChanged();
            long countdown =
                    Math.min(SHORTEST_COUNTDOWN, context.rules().countdown().toNanos());
            context.clock().resume(Math.max(countdown, context.noticeNanos()), now);
            participants.forEach(
                    each -> each.member().send(new ClockStarted(context.clock().slip())));
        } else if (holding && now >= announceAt && announced.size() != loading.size()) {
            announceAt = now + ANNOUNCEMENT_INTERVAL;
            announced = List.copyOf(loading);
            participants.forEach(each -> tell(each.member()));
        }
    }

    void serialize(Serializer io) throws MalformedException {
        io.elements(loading, Codec.VARINT);
        holding = io.flag(holding);
        deadline = io.number(deadline);
    }
}
