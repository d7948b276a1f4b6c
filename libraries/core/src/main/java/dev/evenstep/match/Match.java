package dev.evenstep.match;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Ending;
import dev.evenstep.Game;
import dev.evenstep.Limits;
import dev.evenstep.Text;
import dev.evenstep.input.Command;
import dev.evenstep.input.CommandLog;
import dev.evenstep.lobby.Member;
import dev.evenstep.lobby.PeakMatchRole;
import dev.evenstep.lobby.RoomEnvironment.Event;
import dev.evenstep.lobby.RoomLobby;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.Codec;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Begin;
import dev.evenstep.protocol.Message.Ended;
import dev.evenstep.protocol.Message.Loaded;
import dev.evenstep.protocol.Message.PauseRequest;
import dev.evenstep.protocol.Message.SlowFrames;
import dev.evenstep.protocol.Serializer;
import dev.evenstep.time.MatchClock;
import dev.evenstep.time.Nanos;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

    private final Map<Member, P> byMember = new HashMap<>(4);
    private final LoadingBarrier loading;
    private final PauseController pauses;
    private final ResultCollector results;
    private int minSeats;
    private boolean over;
    private @Nullable MigrationPause migrationPause;

    protected Match(MatchContext context) {
        this.context = context;
        loading = new LoadingBarrier(context, participants);
        pauses = new PauseController(context, participants);
        results = new ResultCollector(context);
    }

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
    public abstract long advance(long now);

    /** The memory that it holds on no one member's behalf. {@code countOnce} gives the size of bytes that nobody has been charged for. */
    public abstract long heldBytes(ToLongFunction<Bytes> countOnce);

    /** The memory that it holds on this member's behalf. */
    public long heldBytes(Member member) {
        return 0;
    }

    /** While the memory budget is spent, it gives up what play can go on without. */
    public void setShortOfMemory(boolean shortOfMemory) {}

    /** Whether {@link #serialize} can be called now. */
    public abstract boolean prepareToMove();

    public ResultCollector results() {
        return results;
    }

    public MatchContext context() {
        return context;
    }

    /** How many rows it has confirmed. */
    public int confirmedTick() {
        return context.log().end();
    }

    public boolean isOver() {
        return over;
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
        participant.sendBegin(Begin.NO_RUN);
        loading.tell(member);
        pauses.tell(member, now);
        onEnter(participant, now);
    }

    /** Whether nothing is lost while this member is silent: the clock is stopped, or the member has yet to load. */
    public boolean canWaitFor(Member member) {
        return context.clock().isStopping() || loading.isLoading(member);
    }

    /** Follows the lobby's seats. A member whose seats have changed is away until it asks for its new ones. */
    public void reseat() {
        results.followSeats(participants);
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
        if (member.isPlayer() && heldSeats() < minSeats && !over) {
            end(reason == Ending.Reason.LEFT_BEHIND ? Ending.Reason.PLAYER_LOST : reason, departure(member, reason));
        }
    }

    private int heldSeats() {
        IntStream held =
                participants.stream().mapToInt(each -> each.member().seats().size());
        return context.rules().views().bots() + held.sum();
    }

    public void receive(Member member, ByteReader in, long now) throws MalformedException {
        P participant = byMember.get(member);
        if (participant != null) {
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
        } else {
            onMessage(participant, message, now);
        }
    }

    /** Puts a member's command into the log, unless it was meant for an earlier match. */
    public void receiveCommand(Member member, int matchId, Bytes packed, long now) throws MalformedException {
        P participant = byMember.get(member);
        if (participant != null && matchId == Begin.id(context.originMicros())) {
            CommandLog commands = context.log().commands();
            var command = new Command(Math.max(commands.latestTick(), commandTick(packed.size(), now)), packed);
            boolean taken = plays(participant, command.seat())
                    && command.tick() < context.rules().tickLimit();
            participant.commands().add(taken ? command.tick() : PendingCommands.REFUSED, command.cost());
            if (taken) {
                commands.add(command);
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
        for (int i = 0; i < participants.size(); i++) {
            participants.get(i).commands().settle(end, participants.get(i).member());
        }
    }

    /** Holds the clock back while the match stalls or its room has just moved. Returns whether new rows may be confirmed. */
    protected boolean updateClock(long now) {
        loading.update(now);
        pauses.update(now);
        context.clock().holdIfStalled(context.log().end(), now);
        if (migrationPause != null && !migrationPause.holds(now)) {
            migrationPause = null;
        }
        return migrationPause == null;
    }

    /** Sends each participant what is due, and returns when to look again. */
    protected long sendPackets(long now) {
        long wake = Nanos.NEVER;
        for (int i = 0; i < participants.size() && !over; i++) {
            P participant = participants.get(i);
            Member member = participant.member();
            participant.sendDelayIfChanged();
            wake = Math.min(
                    wake, member.connection().isDormant() ? member.link().idle(now) : sendPacket(participant, now));
        }
        return wake;
    }

    /** The room is closing, and has told the members. */
    public void abandon(String message) {
        participants.clear();
        byMember.clear();
        if (!over) {
            results.onAborted();
            end(Ending.Reason.LEFT, message);
        }
    }

    /** Ends the match. The room's own process is told {@code ending}, and every other member {@code forGuests}. */
    protected void finish(Ending ending, Ending forGuests) {
        over = true;
        settleCommands(ending.tick());
        // Going away tells a member which of its actions were not taken.
        participants.forEach(each -> each.input().goAway());
        context.environment().onEvent(Event.MATCH_ENDED, 0, Text.slug(ending.reason()));
        context.history().end(ending);
        results.onEnded(
                ending, ending.reason() == Ending.Reason.GAME_ERROR ? Optional.empty() : ownGame(ending.tick()));
        participants.forEach(each -> each.member().send(new Ended(each.member().isLocal() ? ending : forGuests)));
    }

    /** All that another room needs, beside the context, to carry the match on. Reading it takes the place of {@link #begin}. */
    public void serialize(Serializer io, RoomLobby lobby, long now) throws MalformedException {
        minSeats = io.number(minSeats);
        MatchClock clock = context.clock();
        clock.restore(io.number(clock.slip()), io.number(clock.stopTick()), io.number(clock.resumeTick()));
        loading.serialize(io);
        pauses.serialize(io);
        results.serialize(io);
        List<Integer> ids =
                participants.stream().map(each -> each.member().id()).toList();
        for (int id : io.value(ids, Codec.VARINT.list(Limits.MEMBERS))) {
            Member member = lobby.roster().member(id).orElseThrow(() -> new MalformedException("an unknown member"));
            participantOrNew(member, now).serialize(io, now);
        }
        results.followSeats(participants);
        migrationPause = io.isReading() ? MigrationPause.begin(context.clock(), lobby.members(), now) : migrationPause;
    }

    /** What the others are told when a match ends because {@code member} is gone. */
    private static String departure(Member member, Ending.Reason reason) {
        return member.name()
                + switch (reason) {
                    case LEFT -> " left the match.";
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
