package dev.evenstep.match;

import dev.evenstep.input.MemberInputBuffer;
import dev.evenstep.lobby.Member;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.Begin;
import dev.evenstep.protocol.Message.Delay;
import dev.evenstep.protocol.Message.SlowFrames;
import dev.evenstep.protocol.Serializer;
import dev.evenstep.time.Nanos;
import java.util.OptionalInt;

/** One member in a match, at the room. Each mode adds what it sends to the member. */
public abstract class MatchParticipant {
    protected final MatchContext context;
    private final Member member;
    private final MemberInputBuffer input;
    private final PendingCommands commands = new PendingCommands();
    private int announcedDelay;
    private int slowFrameMillis;

    protected MatchParticipant(Member member, MatchContext context) {
        this.member = member;
        this.context = context;
        input = context.sequencer().newBuffer(member::send);
    }

    public Member member() {
        return member;
    }

    public MemberInputBuffer input() {
        return input;
    }

    public boolean isPlayer() {
        return member.isPlayer();
    }

    PendingCommands commands() {
        return commands;
    }

    /** How much later its input leaves than that of a member with the usual frame rate. */
    public long slowFrameNanos() {
        return slowFrameMillis * Nanos.MILLI;
    }

    void onSlowFrames(SlowFrames message) {
        slowFrameMillis = message.excessMillis();
    }

    /** The input delay that it is to use, in ticks. */
    public abstract int delay();

    /** Makes its seats present, if it has any. */
    public void takeSeats(long now) {
        if (isPlayer()) {
            context.sequencer().beginEpoch(input, member.seats(), member.oneWayNanos(), now);
        }
    }

    void sendBegin(int run) {
        commands.clear();
        slowFrameMillis = 0;
        announcedDelay = delay();
        // With views, whoever knew the seed could foresee the game.
        long seed = context.rules().mode().hasViews() ? 0 : context.setup().seed();
        member.send(new Begin(run, seed, context.originMicros(), announcedDelay));
    }

    void sendDelayIfChanged() {
        if (announcedDelay != delay()) {
            announcedDelay = delay();
            member.send(new Delay(OptionalInt.of(announcedDelay)));
        }
    }

    protected void serialize(Serializer io, long now) throws MalformedException {
        announcedDelay = io.number(announcedDelay);
        input.serialize(io);
        commands.serialize(io);
        slowFrameMillis = io.number(slowFrameMillis);
    }
}
