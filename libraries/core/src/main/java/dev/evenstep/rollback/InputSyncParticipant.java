package dev.evenstep.rollback;

import dev.evenstep.input.InputArchive;
import dev.evenstep.lobby.Member;
import dev.evenstep.match.MatchContext;
import dev.evenstep.match.MatchParticipant;
import dev.evenstep.protocol.Codec;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.RoomInputHeader;
import dev.evenstep.protocol.Serializer;
import dev.evenstep.rollback.desync.ChecksumVote;
import dev.evenstep.time.HoldDownFilter;
import dev.evenstep.time.TokenBucket;
import org.jspecify.annotations.Nullable;

/** One member in a match of lockstep or rollback, at the room. */
public final class InputSyncParticipant extends MatchParticipant {
    /** This many are bad luck; more are a different game. */
    private static final int REPAIRS_A_MINUTE = 3;

    enum Status {
        IN_SYNC,
        /** Its state is known to be wrong, so its votes count for nothing. */
        DESYNCED,
        /** Its member has left at the end of its game, and it stays only until its last hash is judged. */
        DEPARTED
    }

    private final InputArchive archive;
    private final TokenBucket repairs = new TokenBucket();

    /** Its latest hash in this run. */
    private final ChecksumVote latestVote = new ChecksumVote(this);

    private final HoldDownFilter delay = new HoldDownFilter();

    private Status status = Status.IN_SYNC;

    /** Null while it waits for a state to start from. */
    private @Nullable InputChannel channel;

    private int captureTick = RoomInputHeader.ABSENT;
    private int agreedTick;

    InputSyncParticipant(Member member, MatchContext context, InputArchive archive) {
        super(member, context);
        this.archive = archive;
    }

    /** It goes on from the state after {@code tick} ticks, with packets of that {@code run}. */
    void startRun(int run, int tick) {
        channel = new InputChannel(this, context, archive, run, tick);
        latestVote.set(0, 0, null);
        status = Status.IN_SYNC;
        captureTick = RoomInputHeader.ABSENT;
        agreedTick = tick;
    }

    void endRun() {
        channel = null;
    }

    public @Nullable InputChannel channel() {
        return channel;
    }

    boolean hasDeparted() {
        return status == Status.DEPARTED;
    }

    void setStatus(Status status) {
        this.status = status;
    }

    public boolean isDesynced() {
        return status == Status.DESYNCED;
    }

    boolean allowsRepair(long now) {
        return repairs.tryConsume(1, REPAIRS_A_MINUTE, REPAIRS_A_MINUTE / 60.0, now);
    }

    public ChecksumVote latestVote() {
        return latestVote;
    }

    /** Whether its game has run its last tick. */
    public boolean hasStopped() {
        return latestVote.stopReason() != null;
    }

    /** The latest tick at which it agreed with the others. */
    int agreedTick() {
        return agreedTick;
    }

    public void onAgreed(int tick) {
        agreedTick = Math.max(agreedTick, tick);
    }

    /** The tick after which it is to keep its state for the room, or {@link RoomInputHeader#ABSENT}. */
    int captureTick() {
        return captureTick;
    }

    public void setCaptureTick(int tick) {
        captureTick = tick;
    }

    @Override
    public int delay() {
        return delay.level();
    }

    void proposeDelay(int ticks, long now) {
        if (member().chosenDelay().isPresent()) {
            delay.set(ticks, now);
        } else {
            delay.follow(ticks, now);
        }
    }

    @Override
    protected void serialize(Serializer io) throws MalformedException {
        super.serialize(io);
        int stored = io.value(delay(), Codec.varint(context.game().maxLead()));
        if (io.isReading()) {
            delay.set(stored, 0);
        }
    }
}
