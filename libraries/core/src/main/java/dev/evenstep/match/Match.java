package dev.evenstep.match;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Ending;
import dev.evenstep.Game;
import dev.evenstep.Limits;
import dev.evenstep.Text;
import dev.evenstep.input.Command;
import dev.evenstep.input.CommandLog;
import dev.evenstep.journal.StoredRoom;
import dev.evenstep.lobby.Member;
import dev.evenstep.lobby.PeakMatchRole;
import dev.evenstep.lobby.RoomEnvironment.Event;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.Codec;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Begin;
import dev.evenstep.protocol.Message.ClockStarted;
import dev.evenstep.protocol.Message.Loaded;
import dev.evenstep.protocol.Message.PauseRequest;
import dev.evenstep.protocol.Message.SlowFrames;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.protocol.RecoveryReport.MatchProgress;
import dev.evenstep.protocol.Serializer;
import dev.evenstep.time.MatchClock;
import dev.evenstep.time.Nanos;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One match as the room runs it: the lifecycle that every mode shares. It begins, members enter, change seats and leave, and it ends
 * when its game does or too few seats are held. A subclass adds what is sent and how the game is run. {@link MatchSession} is the
 * member's end.
 */
public abstract class Match<P extends MatchParticipant> {
    /** For jitter, and half a frame. */
    private static final long COMMAND_MARGIN = 40 * Nanos.MILLI;

    protected final MatchContext context;

    /** In the order in which they came. Only this class changes it. */
    protected final List<P> participants = new ArrayList<>();

    /** It is one flat array, so a datagram's look-up misses the cache once at most. */
    private final IdentityHashMap<Member, P> byMember = new IdentityHashMap<>(2);

    private final LoadingBarrier loading;
    private final PauseController pauses;
    private final ResultCollector results;
    private int minSeats;

    /** What guests are told of its end; empty until it is over. */
    private Optional<Ending> ending = Optional.empty();

    /** Null unless its room was recovered, and some member has yet to go on. */
    private @Nullable MatchRecovery<P> recovery;

    protected Match(MatchContext context) {
        this.context = context;
        loading = new LoadingBarrier(context, participants);
        pauses = new PauseController(context, participants);
        results = new ResultCollector(context);
    }

    public abstract MatchJournal journal();

    protected abstract P newParticipant(Member member, long now);

    /** Gets every participant ready to play from tick 0, with packets of that {@code run}. */
    protected abstract void onBegin(int run, long now);

    /** A participant has been told of the running match, and needs a state to start from. It may be a member's new process. */
    protected abstract void onEnter(P participant, long now);

    protected abstract void onLeave(P participant);

    protected abstract void onPacket(P participant, ByteReader in, long now) throws MalformedException;

    protected abstract void onMessage(P participant, Message message, long now) throws MalformedException;

    /** Sends a packet if one is due, and returns when to look again. */
    protected abstract long sendPacket(P participant, long now);

    /** Gives everyone what it lacks to end on the same tick, and then calls {@link #finish}. */
    protected abstract void end(Ending.Reason reason, String message);

    /** The tick for a command of {@code size} bytes that comes now: one for which it will be in time wherever the game is run. */
    protected abstract int commandTick(int size, long now);

    /** Whether the member may give commands for a seat. */
    protected boolean plays(P participant, int seat) {
        return participant.member().seats().contains(seat);
    }

    /** The room's own game, if it runs one and that stands at {@code tick}. */
    protected abstract Optional<Game> ownGame(int tick);

    /** Does what is due, and returns when to call again. */
    protected abstract long onAdvance(long now);

    /** Sends a participant all that it lacks to end on the match's last tick. */
    protected abstract void sendRest(P participant);

    /** Reads the journal's checkpoint and rows, and returns what the mode does from then until every member has gone on. */
    protected abstract ModeRecovery<P> restoreProgress(StoredRoom stored) throws MalformedException;

    /** The memory that it holds on no one member's behalf. {@code countOnce} gives the size of bytes that nobody has been charged for. */
    public abstract long heldBytes(ToLongFunction<Bytes> countOnce);

    /** The memory that it holds on this member's behalf. */
    public long heldBytes(Member member) {
        return 0;
    }

    /** While the memory budget is spent, it gives up what play can go on without. */
    public void setShortOfMemory(boolean shortOfMemory) {}

    /** Whether its room can be handed over now without the loss of any play. */
    public abstract boolean canMove();

    /** Whether it has been recovered from a crash, and its members have yet to make up for what the journal lacked. */
    public boolean isGatheringReports() {
        return recovery != null && recovery.isGathering();
    }

    public ResultCollector results() {
        return results;
    }

    /** See {@link Begin#id}. */
    public int id() {
        return Begin.id(context.originMicros());
    }

    public MatchContext context() {
        return context;
    }

    /** How many rows it has confirmed. */
    public int confirmedTick() {
        return context.log().end();
    }

    public boolean isOver() {
        return ending.isPresent();
    }

    public @Nullable P participantOf(Member member) {
        return byMember.get(member);
    }

    /** Tells the members to begin. */
    public void begin(List<Member> members, long now) {
        context.history().begin(context.setup());
        context.environment().onEvent(Event.MATCH_BEGAN, 0, context.rules().variant());
        for (Member member : members) {
            P participant = participantOrNew(member, now);
            if (member.isPlayer()) {
                participant.input().beginFirstEpoch(member.seats());
            }
        }
        int fewest = context.game().variant(context.rules().variant()).minSeats();
        minSeats = context.rules().botTakeover()
                ? context.rules().views().bots() + 1
                : Math.max(fewest, Math.min(2, heldSeats()));
        results.followSeats(participants);
        loading.begin(now);
        int run = context.runs().getAsInt();
        onBegin(run, now);
        participants.forEach(participant -> participant.sendBegin(run));
    }

    private P participantOrNew(Member member, long now) {
        boolean hasViews = context.rules().mode().hasViews();
        member.raiseMatchRole(hasViews ? PeakMatchRole.RECEIVES_VIEWS : PeakMatchRole.SIMULATES_INPUT);
        if (!byMember.containsKey(member)) {
            participants.add(byMember.computeIfAbsent(member, newcomer -> newParticipant(newcomer, now)));
        }
        return requireNonNull(byMember.get(member));
    }

    /** Brings in a newcomer, or a member's new process, which has been sent the setup. */
    public void enter(Member member, long now) {
        P participant = participantOrNew(member, now);
        results.followSeats(participants);
        markChanged();
        if (recovery != null && recovery.isGathering()) {
            participant.setRecovering(true);
            recovery.awaitEntry(participant);
            return;
        } else if (recovery != null) {
            recovery.forget(participant);
        }
        participant.setRecovering(false);
        participant.sendBegin(Begin.NO_RUN);
        loading.tell(member);
        pauses.tell(member, now);
        onEnter(participant, now);
    }

    private void markChanged() {
        journal().requestWrite();
        context.lobby().journal().markRecordChanged();
    }

    /** Whether nothing is lost while this member is silent: the clock is stopped, or the member has yet to load. */
    public boolean canWaitFor(Member member) {
        return context.clock().isStopping() || loading.isLoading(member);
    }

    /** Follows the lobby's seats. A member whose seats have changed is away until it asks for its new ones. */
    public void reseat() {
        results.followSeats(participants);
        if (isGatheringReports()) {
            // How far a member's input was taken is not known before the log is rebuilt.
            return;
        }
        for (P participant : participants) {
            if (participant.input().isPresent()
                    && !participant.input().seats().equals(participant.member().seats())) {
                participant.input().goAway();
            }
        }
    }

    /** A member is out of the match for good. That goes on if enough seats are still held. */
    public void leave(Member member, Ending.Reason reason) {
        P participant = byMember.remove(member);
        if (participant == null) {
            return;
        }
        participants.remove(participant);
        results.followSeats(participants);
        context.sequencer().remove(participant.input());
        loading.stopWaitingFor(member);
        pauses.onLeft(member);
        onLeave(participant);
        markChanged();
        if (recovery != null) {
            recovery.forget(participant);
        }
        if (member.isPlayer() && !isGatheringReports()) {
            endIfTooFew(reasonForOthers(reason), departure(member, reason));
        }
    }

    /** For a player who has not come back to a recovered room. It keeps its seats for as long as anyone who is away. */
    void stopWaitingFor(P participant) {
        participant.input().goAway();
        loading.stopWaitingFor(participant.member());
        pauses.onLeft(participant.member());
    }

    /** Whether the game has stopped by itself, and only the match's end is still to come. Who leaves then does not change how it ends. */
    protected boolean hasGameStopped() {
        return false;
    }

    void endIfTooFew(Ending.Reason reason, String message) {
        if (heldSeats() < minSeats && !isOver() && !hasGameStopped()) {
            end(reason, message);
        }
    }

    private int heldSeats() {
        IntStream held =
                participants.stream().mapToInt(each -> each.member().seats().size());
        return context.rules().views().bots() + held.sum();
    }

    public void receive(Member member, ByteReader in, long now) throws MalformedException {
        P participant = byMember.get(member);
        if (participant != null && !participant.isRecovering()) {
            onPacket(participant, in, now);
        }
    }

    public void receive(Member member, Message message, long now) throws MalformedException {
        P participant = byMember.get(member);
        if (participant == null) {
            return;
        } else if (message instanceof Loaded) {
            loading.stopWaitingFor(member);
        } else if (message instanceof PauseRequest request) {
            // So that a pause and a resume that come together are both carried out.
            loading.update(now);
            pauses.update(now);
            pauses.onRequest(member, request.pause(), loading.isHolding(), now);
        } else if (message instanceof SlowFrames frames) {
            participant.onSlowFrames(frames);
        } else if (!participant.isRecovering()) {
            onMessage(participant, message, now);
        }
    }

    /** Puts a member's command into the log, unless it was meant for an earlier match. */
    public void receiveCommand(Member member, int matchId, Bytes packed, long now) throws MalformedException {
        P participant = byMember.get(member);
        if (participant != null && matchId == id() && !participant.isRecovering()) {
            CommandLog commands = context.log().commands();
            var command = new Command(Math.max(commands.latestTick(), commandTick(packed.size(), now)), packed);
            boolean taken = plays(participant, command.seat())
                    && command.tick() < context.rules().tickLimit();
            participant.commands().add(taken ? command.tick() : PendingCommands.REFUSED, command.cost());
            journal().requestWrite();
            if (taken) {
                commands.add(command);
                journal().onCommand(command);
            }
        }
    }

    /** A tick beyond every cell that has been sent, which leaves a command time to reach the players first. */
    protected int tickAfterDelivery(int size, long now) {
        // A control stream has been idle, so it starts slowly: about a round trip for each chunk.
        double slowest = context.slowestOneWayNanos();
        int lead = (int) Math.ceil(
                Nanos.toTicks(COMMAND_MARGIN + 2 * slowest * size / ChunkedTransfer.BYTES, context.tickRate()));
        return Math.max(context.log().furthest(), (int)
                        Math.ceil(context.clock().position(now + (long) slowest)))
                + lead;
    }

    /** Tells each member of its commands in the rows before {@code end}, which are final. */
    protected void settleCommands(int end) {
        int storedEnd = isOver() ? end : Math.min(end, journal().storedCommandsEnd());
        for (int i = 0; i < participants.size(); i++) {
            participants.get(i).settleCommands(storedEnd);
        }
    }

    /** Does what is due, and returns when to call again. */
    public long advance(long now) {
        if (recovery != null) {
            recovery.update(now);
            if (recovery.isGathering() || isOver()) {
                return sendPackets(now);
            }
            recovery = recovery.isDone() ? null : recovery;
        }
        return onAdvance(now);
    }

    /** Holds the clock back while the match stalls. Returns whether new rows may be confirmed. */
    protected boolean updateClock(long now) {
        if (context.clock().isStopping()) {
            loading.update(now);
            pauses.update(now);
        }
        context.clock().holdIfStalled(context.log().end(), now);
        return !context.lobby().isFenced() && (recovery == null || !recovery.isHoldingTheClock());
    }

    /** Sends each participant what is due, and returns when to look again. */
    protected long sendPackets(long now) {
        long wake = Nanos.NEVER;
        for (int i = 0; i < participants.size() && !isOver(); i++) {
            P participant = participants.get(i);
            Member member = participant.member();
            participant.sendDelayIfChanged();
            wake = Math.min(
                    wake,
                    member.connection().isDormant() || participant.isRecovering()
                            ? member.link().idle(now)
                            : sendPacket(participant, now));
        }
        return wake;
    }

    /** The room is closing, and has told the members. */
    public void abandon(String message) {
        participants.clear();
        byMember.clear();
        if (!isOver()) {
            results.onAborted();
            end(Ending.Reason.LEFT, message);
        }
    }

    /** Ends the match. The room's own process is told {@code own}, and every other member {@code forGuests}. */
    protected void finish(Ending own, Ending forGuests) {
        ending = Optional.of(forGuests);
        settleCommands(own.tick());
        // Going away tells a member which of its actions were not taken.
        participants.forEach(each -> each.input().goAway());
        markChanged();
        if (isJournaled()) {
            context.lobby().journal().flush();
        }
        context.environment().onEvent(Event.MATCH_ENDED, 0, Text.slug(own.reason()));
        conclude(own);
        participants.stream()
                .filter(each -> !each.isRecovering())
                .forEach(each -> each.sendEnded(each.member().isLocal() ? own : forGuests));
    }

    private void conclude(Ending how) {
        context.history().end(how);
        results.onEnded(how, () -> isJournaled() ? ownGame(how.tick()) : Optional.empty());
    }

    /** A game that has failed cannot be saved. */
    public boolean isJournaled() {
        return ending.filter(how -> how.reason() == Ending.Reason.GAME_ERROR).isEmpty();
    }

    /** Whether every member that is still in the room is sure to know how the match has ended. */
    public boolean isEndKnownToAll() {
        return participants.stream()
                .allMatch(each -> !context.lobby().members().contains(each.member()) || each.hasHeardOfTheEnd());
    }

    /** Adds what is due to the entry that the journal is gathering. */
    public void writeJournal(boolean whole) {
        journal().write(whole, isOver());
    }

    /** The lifecycle, which goes into the room's record. Reading it, and then {@link #restore}, takes the place of {@link #begin}. */
    public void serialize(Serializer io, long now) throws MalformedException {
        minSeats = io.number(minSeats);
        ending = io.value(ending, MessageCodec.ENDED.optional());
        MatchClock clock = context.clock();
        clock.restoreSlip(io.value(clock.slip(), Codec.VARINT));
        clock.restoreStop(io.value(clock.stopTick(), Codec.VARINT), io.value(clock.resumeTick(), Codec.VARINT));
        loading.serialize(io);
        pauses.serialize(io);
        results.serialize(io);
        List<Integer> ids =
                participants.stream().map(each -> each.member().id()).toList();
        List<Integer> stored = io.value(ids, Codec.VARINT.list(2 * Limits.MEMBERS));
        for (int id : io.isReading() ? stored : List.<Integer>of()) {
            // One that left at the end of its game stayed in the match only for its vote.
            context.lobby()
                    .roster()
                    .member(id)
                    .ifPresent(member -> participantOrNew(member, now).setRecovering(true));
        }
    }

    /** Goes on from the journal's checkpoint and rows, once the members have returned. */
    public void restore(StoredRoom stored, long now) throws MalformedException {
        recovery = new MatchRecovery<>(this, restoreProgress(stored), stored, now);
        // A game that has just failed has been concluded.
        ending.filter(how -> isJournaled()).ifPresent(this::conclude);
    }

    /** A participant of a recovered match has returned, and is still in it. */
    public void onReturned(Member member, MatchProgress report, long now) throws MalformedException {
        P participant = byMember.get(member);
        if (recovery != null && participant != null) {
            recovery.onReturned(participant, report);
            recovery.update(now);
        }
    }

    /** Tells a participant that goes on in a recovered room how the match stands. */
    void tellProgress(P participant, long now) {
        Member member = participant.member();
        if (ending.isPresent()) {
            sendRest(participant);
            participant.settleCommands(ending.get().tick());
            participant.sendEnded(ending.get());
        } else if (context.clock().isStopping()) {
            loading.tell(member);
            pauses.tell(member, now);
        } else {
            member.send(new ClockStarted(context.clock().slip()));
        }
    }

    private static Ending.Reason reasonForOthers(Ending.Reason own) {
        return switch (own) {
            case LEFT_BEHIND -> Ending.Reason.PLAYER_LOST;
            case KICKED -> Ending.Reason.LEFT;
            default -> own;
        };
    }

    /** What the others are told when a match ends because {@code member} is gone. */
    private static String departure(Member member, Ending.Reason reason) {
        return member.name()
                + switch (reason) {
                    case LEFT -> " left the match.";
                    case KICKED -> " was removed from the room.";
                    case DESYNC -> "'s game kept going out of sync.";
                    case GAME_ERROR -> "'s game failed.";
                    case LEFT_BEHIND -> " could not catch up.";
                    default -> " lost the connection.";
                };
    }

    /** What members are told when the game has stopped by itself. */
    protected static String conclusion(Ending.Reason reason) {
        return reason == Ending.Reason.TICK_LIMIT ? "The match reached its tick limit." : "The match is over.";
    }
}
