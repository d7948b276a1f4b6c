package dev.evenstep.match;

import dev.evenstep.Ending;
import dev.evenstep.input.MemberInputBuffer;
import dev.evenstep.lobby.Member;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.Begin;
import dev.evenstep.protocol.Message.ContinueMatch;
import dev.evenstep.protocol.Message.Delay;
import dev.evenstep.protocol.Message.Ended;
import dev.evenstep.protocol.Message.SlowFrames;
import dev.evenstep.protocol.RecoveryReport.MatchProgress;
import dev.evenstep.protocol.Serializer;
import dev.evenstep.time.Nanos;
import java.util.OptionalInt;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One member in a match, at the room. Each mode adds what it sends to the member. */
public abstract class MatchParticipant {
    private static final int NOT_ANNOUNCED = -1;

    protected final MatchContext context;
    private final Member member;
    private final MemberInputBuffer input;
    private final PendingCommands commands = new PendingCommands();
    private int announcedDelay;
    private int slowFrameMillis;

    /** From its room's recovery until it has been told to go on. Nothing that it sends of the match counts meanwhile. */
    private boolean recovering;

    /** Says whether it has acknowledged the match's end; null until it is told. */
    private @Nullable BooleanSupplier heardOfTheEnd;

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

    public boolean isRecovering() {
        return recovering;
    }

    void setRecovering(boolean recovering) {
        this.recovering = recovering;
    }

    void settleCommands(int end) {
        if (!recovering) {
            commands.settle(end, member.stream());
        }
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
        if (announcedDelay != delay() && !recovering) {
            announcedDelay = delay();
            member.send(new Delay(OptionalInt.of(announcedDelay)));
        }
    }

    /** Answers its report. Its packets are of that {@code run} from now on. */
    public void sendContinue(int run, MatchProgress report) {
        announcedDelay = NOT_ANNOUNCED;
        member.send(new ContinueMatch(run, context.clock().slip(), commands.resumeAfter(report.commandResults())));
    }

    void sendEnded(Ending ending) {
        member.send(new Ended(ending));
        heardOfTheEnd = member.receipt();
    }

    /** One that was not told has returned without the match. */
    boolean hasHeardOfTheEnd() {
        return heardOfTheEnd == null ? member.connection().hasReturned() : heardOfTheEnd.getAsBoolean();
    }

    /** How far its input and its commands have been taken. */
    protected void serialize(Serializer io) throws MalformedException {
        input.serialize(io);
        commands.serialize(io);
    }
}
