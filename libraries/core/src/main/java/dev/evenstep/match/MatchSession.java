package dev.evenstep.match;

import dev.evenstep.Bytes;
import dev.evenstep.Ending;
import dev.evenstep.Game;
import dev.evenstep.GameInfo;
import dev.evenstep.Netplay;
import dev.evenstep.Setup;
import dev.evenstep.Stats;
import dev.evenstep.input.ControlsReader;
import dev.evenstep.input.DroppedActions;
import dev.evenstep.input.InputCodec;
import dev.evenstep.input.LocalInput;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.InputAck;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.ActionsDropped;
import dev.evenstep.protocol.Message.Begin;
import dev.evenstep.protocol.Message.ClockStarted;
import dev.evenstep.protocol.Message.CommandResult;
import dev.evenstep.protocol.Message.ContinueMatch;
import dev.evenstep.protocol.Message.Delay;
import dev.evenstep.protocol.Message.Ended;
import dev.evenstep.protocol.Message.InputEnded;
import dev.evenstep.protocol.Message.Loaded;
import dev.evenstep.protocol.Message.Paused;
import dev.evenstep.protocol.Message.SlowFrames;
import dev.evenstep.protocol.Message.StillLoading;
import dev.evenstep.protocol.PresenceEpoch;
import dev.evenstep.protocol.RecoveryReport.MatchProgress;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.time.FrameTimeEstimator;
import dev.evenstep.time.HoldDownFilter;
import dev.evenstep.time.JitterBuffer;
import dev.evenstep.time.MatchClock;
import dev.evenstep.time.Nanos;
import dev.evenstep.time.RoomClockEstimator;
import dev.evenstep.transport.RoomConnection;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One match as a member takes part in it: the lifecycle that every mode shares. A subclass adds how the game is run and what is
 * sent. {@link Match} is the room's end.
 *
 * <p>Making one, and any method that runs the game, may throw a {@code GameException}. The caller must then end it with {@link #fail}.
 */
public abstract class MatchSession<G extends Game> {
    private enum LoadState {
        /** The game was made in this frame, in the rest of which its user may load more. */
        BUILT,
        LOADING,
        REPORTED
    }

    private static final int NOTABLE_FRAME_CHANGE_MILLIS = 4;

    protected final ClientContext<G> context;
    protected final Setup setup;
    protected final int tickRate;
    protected final RoomConnection connection;
    protected final LocalInput<G> input;
    protected final JitterBuffer jitterBuffer;
    protected final ClockStop clockStop;
    protected final CommandOutbox commands;
    protected final FrameTimeEstimator frameTime = new FrameTimeEstimator();
    private final DroppedActions droppedActions;
    private final HoldDownFilter excessFrameMillis = new HoldDownFilter();

    /** For each seat, the last tick of which the room has said that its actions were dropped. */
    private final Map<Integer, Integer> latestDroppedTicks = new HashMap<>();

    private final long originNanos;
    private final int matchId;

    /** The seats that the lobby gives it. It plays them once the room has made them present. */
    private List<Integer> seats;

    private boolean started;

    /** From its room's recovery until that lets it go on. */
    private boolean suspended;

    private LoadState loadState = LoadState.BUILT;
    private int reportedExcessMillis;
    private @Nullable Ending ended;

    protected MatchSession(ClientContext<G> context, Begin begin, Setup setup, List<Integer> seats)
            throws MalformedException {
        this.context = context;
        this.setup = setup;
        this.seats = seats;
        tickRate = context.type().info().tickRate();
        connection = context.connection();
        originNanos = begin.originMicros() * Nanos.MICRO;
        matchId = Begin.id(begin.originMicros());
        clockStop = new ClockStop(context.events(), tickRate, begin);
        commands = new CommandOutbox(context, begin);
        droppedActions = new DroppedActions(this::onActionsDropped);
        GameInfo game = context.type().info();
        input = new LocalInput<>(
                game, new ControlsReader<>(context.controls(), game, setup, commands::add), this::writeHeader);
        input.setDelay(begin.delay());
        if (begin.run() != Begin.NO_RUN) {
            input.beginEpoch(seats.isEmpty() ? PresenceEpoch.FIRST_AWAY : PresenceEpoch.FIRST_PRESENT, seats, 0);
        }
        Duration withheld = setup.rules().spectators().delay();
        if (!withheld.isZero() && !setup.rules().mode().hasViews()) {
            // The room releases a block of rows once the last of them is old enough.
            withheld = withheld.plus(Nanos.duration(InputCodec.MAX_PACKED, tickRate));
        }
        double oneWayNanos = connection.link().roundTrip().oneWayBoundNanos();
        jitterBuffer = new JitterBuffer(tickRate, context.options().spectatorDelay(), withheld, oneWayNanos);
    }

    public abstract G game();

    /** See {@link Netplay#tick}. */
    public abstract int tick();

    /** How many ticks it knows the outcome of for certain. */
    public abstract int confirmed();

    public abstract float alpha();

    /** The tick on which an instant replay would now end: the newest that is confirmed, and that a spectator has been shown. */
    public abstract int recentEnd();

    /**
     * Tells {@code listener} enough of the history to play it from tick {@code from} to the {@link #recentEnd}. Returns that tick, or a later
     * one if what it tells is not right until then. The options must keep an instant replay.
     */
    public abstract int writeRecent(int from, HistoryListener listener);

    /** Rounded up. */
    public final int ticksIn(Duration time) {
        return (int) Math.ceil(Nanos.toTicks(time, tickRate));
    }

    /** The phase, were the clock never stopped. */
    protected abstract Netplay.Phase playPhase();

    /** The room has held the clock back by this many ticks in all. */
    protected abstract void slip(int ticks);

    /** How long the game has stood still for lack of input, in ticks. */
    public abstract double waitingTicks();

    public abstract Stats stats(Stats.Traffic traffic);

    protected abstract void onPacket(ByteReader in) throws MalformedException;

    /** How the match has ended for this member, once it has. */
    public abstract Optional<Ending> pollEnding();

    /** Takes the game back to its confirmed state, and tells the history listener that the match has ended. */
    public abstract Ending end(Ending.Reason reason, String message);

    /** Ends the match because the game threw: retracts the cues that are open, tells the history listener, and writes a report. */
    public abstract Ending fail(Throwable thrown);

    /** The number that names its packets; {@link Begin#NO_RUN} while a late joiner waits for a state to start from. */
    protected abstract int run();

    /** See {@link MatchProgress#confirmedTick}. */
    protected abstract int reportedTick();

    /** See {@link MatchProgress#logTail}. */
    protected abstract Bytes packLogTail();

    /** Goes on with a recovered room, in another run and on another clock. */
    protected abstract void onContinue(ContinueMatch message);

    /** Returns false for a message that it does not know. */
    protected abstract boolean onMessage(Message message) throws MalformedException;

    /** Runs the game for one frame. */
    protected abstract void advance(long now, long sinceOriginNanos) throws MalformedException;

    /** Sends a packet if one is due. Returns false if it is too early for any. */
    protected abstract boolean sendPacket(long now);

    protected abstract void writeHeader(ByteWriter out, int firstTick);

    /** The tick on which it began to run on the clock. */
    protected abstract int firstTick();

    protected abstract double ticksUntilStart();

    /** See {@link dev.evenstep.transport.p2p.PeerConnections.Listener}. Only rollback has a use for it. */
    public void receivePeerInput(int matchId, List<Integer> peerSeats, ByteReader in) throws MalformedException {}

    /** See {@link Netplay#simulate}. */
    public void simulate(boolean wanted) {}

    /** The id of the member that it takes to be simulating an elected match, or 0, which no member has. */
    public int authority() {
        return 0;
    }

    /** The figures that every mode has. */
    protected Stats stats(double rttMillis, long stalledTicks, Stats.Traffic traffic) {
        Stats.Path path = context.peers().path();
        double loss = connection.link().loss();
        return new Stats(path, rttMillis, loss, input.delay(), stalledTicks, 0, 0, 0, 0, input.lateInputs(), traffic);
    }

    public Setup setup() {
        return setup;
    }

    public List<Integer> seats() {
        return seats;
    }

    public void setSeats(List<Integer> seats) {
        this.seats = seats;
    }

    public boolean hasStarted() {
        return started;
    }

    /** What the room has said of the match's end. Until {@link #pollEnding} agrees, this member is playing out what is left. */
    public @Nullable Ending ended() {
        return ended;
    }

    public Netplay.Phase phase() {
        Netplay.Phase phase = playPhase();
        boolean countsDown = clockStop.isLoading() || (clockStop.isCountingDown() && phase == Netplay.Phase.PLAYING);
        return countsDown ? Netplay.Phase.COUNTDOWN : phase;
    }

    public ClockStop clockStop() {
        return clockStop;
    }

    public CommandOutbox commands() {
        return commands;
    }

    /** The first tick that this member does not show for now. A spectator with a delay stops that much earlier. */
    protected int stopTick() {
        int tick = ended == null ? clockStop.tick() : MatchClock.NO_STOP;
        return tick == MatchClock.NO_STOP || !seats.isEmpty() ? tick : tick - jitterBuffer.spectatorTicks();
    }

    public Duration countdown() {
        if (clockStop.isCountingDown()) {
            return clockStop.countdown();
        }
        Duration longest = setup.rules().countdown().plus(Nanos.duration(jitterBuffer.spectatorTicks(), tickRate));
        double left = Math.min(ticksUntilStart(), Nanos.toTicks(longest, tickRate));
        long leastNanos = clockStop.isLoading() ? Math.min(LoadingBarrier.SHORTEST_COUNTDOWN, longest.toNanos()) : 0;
        double least = Nanos.toTicks((double) leastNanos, tickRate);
        return Nanos.duration(phase() == Netplay.Phase.COUNTDOWN ? Math.max(least, left) : 0, tickRate);
    }

    /** Its room has been recovered. It stands still until that answers the report which this returns. */
    public MatchProgress suspend() {
        suspended = true;
        int epoch = input.epoch() == PresenceEpoch.UNKNOWN ? PresenceEpoch.FIRST_AWAY : input.epoch();
        return new MatchProgress(
                matchId,
                run() != Begin.NO_RUN,
                reportedTick(),
                epoch,
                input.packTail(),
                packLogTail(),
                commands.suspend());
    }

    public boolean isSuspended() {
        return suspended;
    }

    public void receive(ByteReader in) throws MalformedException {
        if (!suspended) {
            onPacket(in);
        }
    }

    public void receive(Message message) throws MalformedException {
        if (message instanceof ContinueMatch next && suspended) {
            suspended = false;
            commands.resume(next.commandsReceived());
            // The earlier room may not have heard these.
            loadState = loadState == LoadState.REPORTED ? LoadState.LOADING : loadState;
            reportedExcessMillis = 0;
            onContinue(next);
        } else if (message instanceof Delay delay) {
            input.setDelay(delay.ticks().orElse(0));
        } else if (message instanceof Ended end) {
            ended = end.ending();
            suspended = false;
        } else if (message instanceof StillLoading loading) {
            clockStop.onStillLoading(loading);
        } else if (message instanceof Paused paused) {
            clockStop.onPaused(paused, connection.now());
        } else if (message instanceof ClockStarted started) {
            slip(started.slipTicks());
            clockStop.onStarted(started);
        } else if (message instanceof CommandResult result) {
            commands.onResult(result, confirmed());
        } else if (message instanceof InputEnded end) {
            droppedActions.onInputEnded(end);
        } else if (message instanceof ActionsDropped dropped) {
            // A recovered room may tell of them again.
            if (dropped.tick() > latestDroppedTicks.getOrDefault(dropped.seat(), -1)) {
                latestDroppedTicks.put(dropped.seat(), dropped.tick());
                onActionsDropped(dropped.seat(), dropped.tick(), dropped.actions());
            }
        } else if (!onMessage(message)) {
            throw new MalformedException("a message out of place");
        }
    }

    private void onActionsDropped(int seat, int tick, Bytes actions) {
        context.events().post(listener -> listener.actionsDropped(seat, tick, actions));
    }

    /** The match is over for this member. It reports the actions and commands that will never apply. */
    public void closeInput() {
        input.closeEpoch(droppedActions);
        input.beginEpoch(input.epoch(), List.of(), 0);
        if (ended != null && ended.tick() > 0) {
            droppedActions.onMatchEnded(ended.tick());
            commands.close(ended.tick());
        } else {
            commands.leave();
        }
    }

    /** Call it in each frame, with whether the game's user says that it is still loading. */
    public void reportLoading(boolean loading) {
        if (loadState == LoadState.LOADING && !loading) {
            connection.stream().send(new Loaded());
            loadState = LoadState.REPORTED;
        } else if (loadState == LoadState.BUILT) {
            loadState = LoadState.LOADING;
        }
    }

    /** Takes the room's word on this member's seats and input. Returns whether a new presence epoch has begun. */
    protected boolean follow(InputAck ack) throws MalformedException {
        boolean isNew = ack.epoch > input.epoch();
        if (isNew) {
            List<Integer> present =
                    PresenceEpoch.isPresent(ack.epoch) ? context.checkSeats(ack.seats, setup) : List.of();
            input.closeEpoch(droppedActions);
            input.beginEpoch(ack.epoch, present, ack.receivedTick);
            context.history().seated(present, ack.receivedTick);
        }
        input.acknowledge(ack);
        return isNew;
    }

    /** Runs one frame. Returns false if it sends no packets, and the link must keep itself alive. */
    public boolean update(long now) throws MalformedException {
        RoomClockEstimator clock = connection.clock();
        if (suspended || run() == Begin.NO_RUN || (!clock.isSet() && ended == null)) {
            return false;
        }
        // If the match ended before the first pong came, all of it is simply past.
        long sinceOriginNanos = clock.isSet() ? clock.roomNanos(now) - originNanos : Nanos.MAX_MICROS * Nanos.MICRO;
        clockStop.onFrame(now, sinceOriginNanos);
        measureFrame(now);
        advance(now, sinceOriginNanos);
        if (!started && phase() == Netplay.Phase.PLAYING) {
            started = true;
            int tick = firstTick();
            context.events().post(listener -> listener.started(tick));
        }
        return ended == null && connection.isLinked() && sendPacket(now);
    }

    private void measureFrame(long now) {
        frameTime.onFrame(now);
        int held = excessFrameMillis.level();
        boolean isNotable = Math.abs(frameTime.excessMillis() - held) > NOTABLE_FRAME_CHANGE_MILLIS + held / 8;
        excessFrameMillis.follow(isNotable ? frameTime.excessMillis() : held, now);
        int excess = excessFrameMillis.level();
        if (excess != reportedExcessMillis
                && !seats.isEmpty()
                && connection.requests().send(new SlowFrames(excess))) {
            reportedExcessMillis = excess;
        }
    }

    /** Reads the controls for no further tick. */
    public void stopInput() {
        input.stop();
    }
}
