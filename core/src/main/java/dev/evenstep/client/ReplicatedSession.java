package dev.evenstep.client;

import dev.evenstep.Bytes;
import dev.evenstep.Ending;
import dev.evenstep.Game;
import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.Mode;
import dev.evenstep.Netplay;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.Stats;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Begin;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.Delay;
import dev.evenstep.protocol.Message.Ended;
import dev.evenstep.protocol.Message.LoadSnapshot;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.protocol.PresenceEpoch;
import dev.evenstep.protocol.ReplicationTag;
import dev.evenstep.protocol.RoomViewHeader;
import dev.evenstep.replication.ClientPredictor;
import dev.evenstep.time.Nanos;
import dev.evenstep.time.TickPacer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A match with views as a member takes part in it. The room's ReplicationChannel is the other end. */
final class ReplicatedSession<G extends Game> implements MatchSession<G>, AuthorityElection.Listener {

    private final Context<G> context;
    private final Setup setup;
    private final GameInfo game;
    private final RoomConnection roomConnection;
    private final long originNanos;
    private final LocalInput<G> input;
    private final TimelineSync timelineSync;
    private final ReplicaWorld<G> replica;
    private final AuthorityElection<G> election;
    private final ClientPredictor predictor;

    private final ViewInputScheduler sendScheduler = new ViewInputScheduler();
    private final ChunkedTransfer chunks = new ChunkedTransfer();

    private final int[] taken = new int[Limits.LOG_SEATS];

    private int run;
    private List<Integer> seats;
    private List<Integer> playing = List.of();
    private final RoomViewHeader incoming = new RoomViewHeader();
    private int epoch;

    /** The next tick to give input for, less the delay. */
    private int next;

    private boolean rebase;
    private boolean started;
    private double waitingTicks;
    private double stalledTicks;
    private int lateInputs;

    private @Nullable Ended ended;

    ReplicatedSession(Context<G> context, Begin begin, Setup setup, List<Integer> seats) throws MalformedException {
        this.context = context;
        this.setup = setup;
        this.seats = seats;
        game = context.type().info();
        roomConnection = context.roomConnection();
        originNanos = begin.originMicros() * Nanos.MICRO;
        input = new LocalInput<>(game, setup, context.controls(), this::writeHeader);
        input.delay(begin.delay());
        timelineSync = new TimelineSync(
                game.tickRate(),
                context.spectatorDelay(setup.rules()),
                roomConnection.link().roundTrip().oneWayBoundNanos());
        replica = new ReplicaWorld<>(context, setup);
        predictor = new ClientPredictor(input.log(), setup.seats(), replica.cues);
        election = new AuthorityElection<>(context.type(), setup, roomConnection, this);
        run = begin.run();
        context.history().begin(setup);
        epoch = PresenceEpoch.FIRST_AWAY;
        if (run != 0 && !seats.isEmpty()) {
            seat(PresenceEpoch.FIRST_PRESENT, seats, 0);
        }
    }

    private void seat(int epoch, List<Integer> playing, int tick) {
        this.epoch = epoch;
        this.playing = playing;
        input.restart(playing, tick);
        timelineSync.restart(tick);
        Arrays.fill(taken, tick);
        rebase = true;
        context.history().seated(playing, tick);
    }

    @Override
    public Setup setup() {
        return setup;
    }

    @Override
    public G game() {
        return replica.display().game();
    }

    @Override
    public int tick() {
        return isPredicting()
                ? predictor.number()
                : (int) Math.max(0, Math.min(replica.display().position(), replica.tick()));
    }

    private boolean isPredicting() {
        return !playing.isEmpty() && replica.tick() >= 0;
    }

    @Override
    public int confirmed() {
        return Math.max(0, replica.tick());
    }

    @Override
    public float alpha() {
        return isPredicting()
                ? timelineSync.ahead.alpha(tick())
                : (float) Math.max(0, Math.min(1, replica.display().position() - tick()));
    }

    @Override
    public List<Integer> seats() {
        return seats;
    }

    @Override
    public void seats(List<Integer> seats) {
        this.seats = seats;
    }

    @Override
    public Netplay.Phase phase() {
        if (!started
                && position() < 0
                && epoch == (seats.isEmpty() ? 1 : 0)
                && run != 0
                && (roomConnection.clock.isSet() || epoch == 0)) {
            return Netplay.Phase.COUNTDOWN;
        }
        return replica.tick() < 0 || (playing.isEmpty() && !seats.isEmpty())
                ? Netplay.Phase.CATCHING_UP
                : Netplay.Phase.PLAYING;
    }

    private double position() {
        return seats.isEmpty() ? timelineSync.shownPosition() : timelineSync.ahead.position();
    }

    @Override
    public Duration countdown() {
        Duration longest = setup.rules().countdown().plus(context.spectatorDelay(setup.rules()));
        double left = Math.min(-position(), Nanos.toTicks((double) longest.toNanos(), game.tickRate()));
        return Nanos.duration(phase() == Netplay.Phase.COUNTDOWN ? left : 0, game.tickRate());
    }

    @Override
    public Duration waiting() {
        return Nanos.duration(waitingTicks, game.tickRate());
    }

    /** Nothing here depends on another player's link, so the round trip is to the room alone. */
    @Override
    public Stats stats(double rttMillis, Stats.Traffic traffic) {
        return new Stats(
                roomConnection.path(),
                roomConnection.link().roundTrip().nanos() / Nanos.MILLI,
                roomConnection.link().loss(),
                input.delay(),
                Math.round(stalledTicks),
                0,
                0,
                0,
                0,
                lateInputs,
                traffic);
    }

    @Override
    public void receive(Message message) throws MalformedException {
        if (message instanceof Chunk chunk && chunk.transferKind() == TransferKind.VIEW) {
            Bytes whole = chunks.add(chunk).orElse(null);
            if (whole != null) {
                receive(new ByteReader(whole.toArray()));
                sendScheduler.viewCameByStream();
            }
        } else if (message instanceof Chunk chunk && chunk.transferKind() == TransferKind.REMAINING_VIEWS) {
            Bytes whole = chunks.add(chunk).orElse(null);
            if (whole != null) {
                replica.readRemaining(new ByteReader(whole.toArray()));
            }
        } else if (message instanceof Delay delay) {
            input.delay(delay.ticks().orElse(0));
        } else if (message instanceof LoadSnapshot load && run == 0) {
            run = load.run();
        } else if (message instanceof Ended end) {
            ended = end;
        } else if (setup.rules().mode() != Mode.ELECTED || !election.receive(message)) {
            throw new MalformedException("a message out of place");
        }
    }

    @Override
    public void receive(ByteReader in) throws MalformedException {
        int tag = in.varint();
        if (ReplicationTag.isLease(tag)) {
            election.receive(ReplicationTag.number(tag), in);
        } else if (run != 0 && tag == ReplicationTag.ofRun(run)) {
            readPacket(in);
        }
    }

    private void readPacket(ByteReader in) throws MalformedException {
        incoming.read(
                in,
                input.log().seats(),
                setup.seats(),
                Rules.NO_LIMIT + input.log().reach());
        timelineSync.slip(incoming.slipTicks);
        boolean present = PresenceEpoch.isPresent(incoming.epoch);
        if (incoming.epoch > epoch) {
            seat(incoming.epoch, present ? incoming.seats : List.of(), incoming.receivedTick);
        }
        boolean current = incoming.epoch == epoch;
        if (present) {
            lateInputs = Math.max(lateInputs, incoming.lateInputs);
        }
        if (present && current) {
            input.inputSender.acknowledge(Math.min(incoming.receivedTick, input.tick()));
            timelineSync.arrived(incoming.receivedTick, incoming.earliness);
        }
        if (in.remaining() > 0 && replica.read(in, election.watched())) {
            rebase = true;
            System.arraycopy(incoming.firstExcludedTick, 0, taken, 0, current ? incoming.seatCount : 0);
        }
    }

    /** See {@link Netplay#simulate}. */
    void simulate(boolean wanted) {
        if (setup.rules().mode() == Mode.ELECTED && ended == null && !(wanted && seats.isEmpty())) {
            election.simulate(wanted);
        }
    }

    /** The member that it takes to be simulating, or 0. */
    int watched() {
        return election.watched();
    }

    @Override
    public void watching(int member) {
        context.events().authority(member, confirmed());
    }

    @Override
    public void drop() {
        replica.keepOnly(roomConnection.member());
    }

    @Override
    public boolean update(long now) {
        if (run == 0 || !roomConnection.clock.isSet()) {
            return false;
        }
        double passed = timelineSync.frame(
                now, roomConnection.clock.roomNanos(now) - originNanos, input.delay(), seats.isEmpty());
        if (rebase) {
            timelineSync.viewed(
                    replica.tick(), seats.isEmpty() ? setup.rules().spectators().delay() : Duration.ZERO);
        }
        show();
        if (ended == null && roomConnection.isLinked()) {
            election.update(now);
        }
        if (ended != null) {
            return false;
        }
        boolean stalled =
                isPredicting() ? !giveInput() : timelineSync.shownPosition() > confirmed() + game.tickRate() / 4.0;
        stalled &= Math.max(next, confirmed()) < setup.rules().tickLimit();
        waitingTicks = stalled ? waitingTicks + passed : 0;
        stalledTicks += stalled && started ? passed : 0;
        if (!started && phase() == Netplay.Phase.PLAYING) {
            started = true;
            context.events().started(epoch == 0 ? 0 : tick());
        }
        send(now);
        return true;
    }

    private void show() {
        deliverEffects(seats.isEmpty() ? timelineSync.shownPosition() : Double.POSITIVE_INFINITY);
        replica.display().show(timelineSync.shownPosition());
        if (rebase && replica.tick() >= 0) {
            rebase = false;
            next = Math.max(next, replica.tick());
            predictor.rebase(replica.display(), replica.tick(), playing, taken, Math.min(next, horizon()));
        }
    }

    private void deliverEffects(double position) {
        replica.deliverEffects(position, timelineSync.shownPosition() - game.tickRate());
    }

    /** The tick beyond which it predicts nothing, until a newer view comes. */
    private int horizon() {
        return Math.min(setup.rules().tickLimit(), confirmed() + 3 * game.tickRate() / 2);
    }

    /** Reads the controls for each tick that is due, and shows the result at once. Returns false if it could not. */
    private boolean giveInput() {
        TickPacer pacer = timelineSync.ahead;
        // After a pause, the ticks that have gone by are left to the room's prediction.
        next = (int) Math.max(next, Math.min(horizon(), pacer.position() - pacer.budget()));
        for (boolean first = true; pacer.isDue(next, first); first = false) {
            if (next >= horizon() || input.isFull(next)) {
                return false;
            }
            input.pad(next);
            predictor.predict(replica.display(), next);
            input.pull(replica.display().game(), next++);
            predictor.predict(replica.display(), next);
            if (input.takeNews()) {
                sendScheduler.news(input.tick(), roomConnection.link().isLossy());
            }
        }
        return true;
    }

    private void send(long now) {
        if (roomConnection.isLinked()
                && sendScheduler.isDue(
                        input.inputSender.acknowledged(),
                        replica.views.hasUntoldLoss(),
                        roomConnection.link().isLossy(),
                        now)) {
            if (playing.isEmpty()) {
                input.inputSender.sendNothing(roomConnection.link(), 0, now);
            } else {
                input.inputSender.send(roomConnection.link(), input.mask(), now);
                timelineSync.sent(input.tick());
            }
            sendScheduler.sent(now);
        }
    }

    private void writeHeader(ByteWriter out, int from) {
        replica.views.acknowledge(out.varint(ReplicationTag.ofRun(run)).varint(epoch));
        if (!playing.isEmpty()) {
            out.varint(from);
        }
    }

    @Override
    public boolean isEnding() {
        return ended != null;
    }

    @Override
    public Optional<Ending> ending() {
        // Only a spectator with a delay has a reason to play the end out at its own pace.
        boolean watching = seats.isEmpty()
                && !context.spectatorDelay(setup.rules()).isZero()
                && roomConnection.clock.isSet()
                && replica.display().position() < confirmed();
        return ended == null || watching ? Optional.empty() : Optional.of(end(ended.reason(), ended.message()));
    }

    @Override
    public Ending end(Ending.Reason reason, String message) {
        playing = List.of();
        if (ended != null || context.spectatorDelay(setup.rules()).isZero()) {
            deliverEffects(Double.POSITIVE_INFINITY);
            replica.display().rebase(playing);
            replica.display().show(Double.POSITIVE_INFINITY);
        }
        return close(new Ending(reason, endTick(), OptionalLong.empty(), message));
    }

    @Override
    public Ending fail(Throwable thrown) {
        playing = List.of();
        Ending ending = close(
                DesyncReporter.failureEnding("after tick " + confirmed(), endTick(), OptionalLong.empty(), thrown));
        return new DesyncReporter<>(context, setup).failure(ending, thrown, Bytes.EMPTY);
    }

    private int endTick() {
        return ended == null ? confirmed() : ended.tick();
    }

    private Ending close(Ending ending) {
        replica.cues.retractAll();
        context.history().end(ending);
        return ending;
    }

    @Override
    public void stopInput() {
        input.stop();
    }
}
