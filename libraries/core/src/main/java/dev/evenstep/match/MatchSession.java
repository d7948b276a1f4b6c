package dev.evenstep.match;

import dev.evenstep.Ending;
import dev.evenstep.Game;
import dev.evenstep.Netplay;
import dev.evenstep.Setup;
import dev.evenstep.Stats;
import dev.evenstep.input.InputCodec;
import dev.evenstep.input.LocalInput;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.InputAck;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Begin;
import dev.evenstep.protocol.Message.Delay;
import dev.evenstep.protocol.Message.Ended;
import dev.evenstep.protocol.PresenceEpoch;
import dev.evenstep.time.JitterBuffer;
import dev.evenstep.time.Nanos;
import dev.evenstep.time.RoomClockEstimator;
import dev.evenstep.transport.RoomConnection;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One match as a member takes part in it: the lifecycle that every mode shares. A subclass adds how the game is run and what is
 * sent. {@link Match} is the room's end.
 *
 * <p>Making one, and any method that runs the game, may throw a {@code GameException}. The caller must then end it with {@link #fail}.
 */
public abstract class MatchSession<G extends Game> {
    protected final ClientContext<G> context;
    protected final Setup setup;
    protected final int tickRate;
    protected final RoomConnection connection;
    protected final LocalInput<G> input;
    protected final JitterBuffer jitterBuffer;
    private final long originNanos;

    /** The seats that the lobby gives it. It plays them once the room has made them present. */
    private List<Integer> seats;

    private boolean started;
    private @Nullable Ending ended;

    protected MatchSession(ClientContext<G> context, Begin begin, Setup setup, List<Integer> seats)
            throws MalformedException {
        this.context = context;
        this.setup = setup;
        this.seats = seats;
        tickRate = context.type().info().tickRate();
        connection = context.connection();
        originNanos = begin.originMicros() * Nanos.MICRO;
        input = new LocalInput<>(context.type().info(), setup, context.controls(), this::writeHeader);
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

    public abstract Netplay.Phase phase();

    /** How long the game has stood still for lack of input, in ticks. */
    public abstract double waitingTicks();

    public abstract Stats stats(Stats.Traffic traffic);

    public abstract void receive(ByteReader in) throws MalformedException;

    /** How the match has ended for this member, once it has. */
    public abstract Optional<Ending> pollEnding();

    /** Takes the game back to its confirmed state, and tells the history listener that the match has ended. */
    public abstract Ending end(Ending.Reason reason, String message);

    /** Ends the match because the game threw: retracts the cues that are open, tells the history listener, and writes a report. */
    public abstract Ending fail(Throwable thrown);

    /** The number that names its packets; {@link Begin#NO_RUN} while a late joiner waits for a state to start from. */
    protected abstract int run();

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

    protected boolean hasStarted() {
        return started;
    }

    /** What the room has said of the match's end. Until {@link #pollEnding} agrees, this member is playing out what is left. */
    public @Nullable Ending ended() {
        return ended;
    }

    public Duration countdown() {
        Duration longest = setup.rules().countdown().plus(Nanos.duration(jitterBuffer.spectatorTicks(), tickRate));
        double left = Math.min(ticksUntilStart(), Nanos.toTicks(longest, tickRate));
        return Nanos.duration(phase() == Netplay.Phase.COUNTDOWN ? Math.max(0, left) : 0, tickRate);
    }

    public void receive(Message message) throws MalformedException {
        if (message instanceof Delay delay) {
            input.setDelay(delay.ticks().orElse(0));
        } else if (message instanceof Ended end) {
            ended = end.ending();
        } else if (!onMessage(message)) {
            throw new MalformedException("a message out of place");
        }
    }

    /** Takes the room's word on this member's seats and input. Returns whether a new presence epoch has begun. */
    protected boolean follow(InputAck ack) throws MalformedException {
        boolean isNew = ack.epoch > input.epoch();
        if (isNew) {
            List<Integer> present =
                    PresenceEpoch.isPresent(ack.epoch) ? context.checkSeats(ack.seats, setup) : List.of();
            input.beginEpoch(ack.epoch, present, ack.receivedTick);
            context.history().seated(present, ack.receivedTick);
        }
        input.acknowledge(ack);
        return isNew;
    }

    /** Runs one frame. Returns false if it sends no packets, and the link must keep itself alive. */
    public boolean update(long now) throws MalformedException {
        RoomClockEstimator clock = connection.clock();
        if (run() == Begin.NO_RUN || (!clock.isSet() && ended == null)) {
            return false;
        }
        // If the match ended before the first pong came, all of it is simply past.
        advance(now, clock.isSet() ? clock.roomNanos(now) - originNanos : Nanos.MAX_MICROS * Nanos.MICRO);
        if (!started && phase() == Netplay.Phase.PLAYING) {
            started = true;
            int tick = firstTick();
            context.events().post(listener -> listener.started(tick));
        }
        return ended == null && connection.isLinked() && sendPacket(now);
    }

    /** Reads the controls for no further tick. */
    public void stopInput() {
        input.stop();
    }
}
