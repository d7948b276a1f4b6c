package dev.evenstep.lobby;

import dev.evenstep.Bytes;
import dev.evenstep.journal.MemberRecord;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.RateLimits;
import dev.evenstep.protocol.Message.Recovered;
import dev.evenstep.protocol.Message.RecoveryPlan;
import dev.evenstep.protocol.Message.Resume;
import dev.evenstep.protocol.Message.SuccessorOffer;
import dev.evenstep.protocol.Message.SuccessorWanted;
import dev.evenstep.protocol.Message.Welcome;
import dev.evenstep.protocol.RecoveryReport;
import dev.evenstep.protocol.Serializer;
import dev.evenstep.time.IdleTimer;
import dev.evenstep.time.Nanos;
import dev.evenstep.transport.DatagramLink;
import dev.evenstep.transport.ResumableStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The room's end of the control stream and the datagram link to one process of a member. It outlives any one TCP connection. */
public final class MemberConnection {
    private static final long DORMANT_AFTER = 2 * Nanos.SECOND;

    /** All but the last are the states of a member that has yet to report to its recovered room. */
    private enum State {
        /** The room has no count of the stream's messages. */
        STREAM_LOST,
        /** It has taken the member's counts. */
        STREAM_RECOUNTED,
        /** The stream came with a room that was handed over. */
        STREAM_KEPT,
        IN_STEP
    }

    private final ResumableStream stream;
    private final DatagramLink link;

    /** The id of the first link that the process was given, by which it names itself when it resumes. */
    private int processId;

    /** Runs from its latest datagram. */
    private final IdleTimer silence = new IdleTimer();

    /** Runs while it owes an acknowledgement and gives none. */
    private final IdleTimer withoutAck = new IdleTimer();

    /** Setup bytes or a command that it is in the middle of sending. */
    private final ChunkedTransfer upload = new ChunkedTransfer();

    private long acknowledged;

    /** What the member keeps its requests to. Null if another room has told it. */
    private @Nullable RateLimits toldLimits = RateLimits.DEFAULT;

    private State state = State.IN_STEP;

    /** The report of a member that has returned to a recovered room. */
    private final ChunkedTransfer report = new ChunkedTransfer();

    private RecoveryPlan toldPlan = RecoveryPlan.NONE;
    private boolean askedForSuccessorOffer;
    private Optional<SuccessorOffer> successorOffer = Optional.empty();

    MemberConnection(ResumableStream stream, DatagramLink link, int processId) {
        this.stream = stream;
        this.link = link;
        this.processId = processId;
    }

    public ResumableStream stream() {
        return stream;
    }

    DatagramLink link() {
        return link;
    }

    int processId() {
        return processId;
    }

    public IdleTimer silence() {
        return silence;
    }

    public ChunkedTransfer upload() {
        return upload;
    }

    /** Tells the member of the limits on its requests, unless it knows them. */
    public void tell(MemberLimits limits) {
        int messages = limits.messagesPerSecond();
        if (toldLimits == null
                || toldLimits.messagesPerSecond() != messages
                || toldLimits.bytesPerSecond() != limits.bytesPerSecond()) {
            toldLimits = new RateLimits(messages, limits.bytesPerSecond());
            stream.send(toldLimits);
        }
    }

    /** A member that has been silent for long gets only pings, until it is heard again. */
    public boolean isDormant() {
        return silence.nanos() >= DORMANT_AFTER;
    }

    /** How long it has owed an acknowledgement without giving any. Call it several times a second. */
    public long nanosWithoutAck(long now) {
        if (!stream.awaitsAck() || stream.acknowledged() != acknowledged) {
            acknowledged = stream.acknowledged();
            withoutAck.reset();
        }
        return withoutAck.nanos(now);
    }

    /** The connection of a member that has yet to find its recovered room. Only a room that was handed over has {@code keptStream}. */
    static MemberConnection recover(MemberRecord member, int epoch, Optional<Bytes> keptStream, LinkAllocator links)
            throws MalformedException {
        var stream = new ResumableStream(null);
        if (keptStream.isPresent()) {
            Serializer.read(keptStream.get(), stream::serialize);
        }
        Welcome keys = links.newLink(member.id());
        stream.send(new Recovered(epoch));
        stream.send(keys);
        var connection =
                new MemberConnection(stream, links.open(keys, member.tunnelOnly(), stream), member.processId());
        connection.state = keptStream.isPresent() ? State.STREAM_KEPT : State.STREAM_LOST;
        connection.toldLimits = null;
        connection.upload.discard();
        return connection;
    }

    /** The stream, for the room that this one is handed over to; empty if the member never counted its messages. */
    public Optional<Bytes> keepStream() {
        boolean isCounted = state == State.IN_STEP || state == State.STREAM_KEPT;
        return isCounted
                ? Optional.of(
                        Serializer.write(new ByteWriter(), stream::serialize).toBytes())
                : Optional.empty();
    }

    /** Carries the stream on over {@code channel}. Returns false for a member of another room than this one, which has {@code epoch}. */
    boolean resume(Resume resume, int epoch, ControlChannel channel) throws MalformedException {
        if (resume.epoch() < epoch && (state == State.STREAM_LOST || state == State.STREAM_RECOUNTED)) {
            // The journal may not have heard of the member's latest process.
            processId = resume.link();
            stream.countFrom(resume.received(), resume.sent());
            state = State.STREAM_RECOUNTED;
        } else if (resume.link() != processId || resume.epoch() > epoch || state == State.STREAM_LOST) {
            return false;
        }
        stream.attach(channel, resume.received());
        return true;
    }

    /** False from a recovery until the member has given its report. */
    public boolean hasReturned() {
        return state == State.IN_STEP;
    }

    /** Gives the member's report once {@code chunk} completes it. It takes only one. */
    public Optional<RecoveryReport> addToReport(Chunk chunk) throws MalformedException {
        Optional<Bytes> whole = hasReturned() ? Optional.empty() : report.add(chunk);
        if (whole.isEmpty()) {
            return Optional.empty();
        }
        state = State.IN_STEP;
        return Optional.of(RecoveryReport.CODEC.decode(whole.get()));
    }

    /** Tells the member of the plan, unless it knows it. */
    public void tell(RecoveryPlan plan) {
        if (!plan.equals(toldPlan)) {
            toldPlan = plan;
            stream.send(plan);
        }
    }

    public Optional<SuccessorOffer> successorOffer() {
        return successorOffer;
    }

    /** Asks the member, once, whether it would take the room over. */
    public void askForSuccessorOffer() {
        if (!askedForSuccessorOffer) {
            askedForSuccessorOffer = true;
            stream.send(new SuccessorWanted());
        }
    }

    public void onSuccessorOffer(SuccessorOffer offer) {
        successorOffer = Optional.of(offer);
    }
}
