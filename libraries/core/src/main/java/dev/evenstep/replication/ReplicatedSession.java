package dev.evenstep.replication;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Ending;
import dev.evenstep.Game;
import dev.evenstep.Late;
import dev.evenstep.Limits;
import dev.evenstep.Mode;
import dev.evenstep.Netplay;
import dev.evenstep.Setup;
import dev.evenstep.Stats;
import dev.evenstep.input.SendScheduler;
import dev.evenstep.match.ClientContext;
import dev.evenstep.match.EffectMatcher;
import dev.evenstep.match.MatchSession;
import dev.evenstep.match.ReportWriter;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.MemberViewHeader;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Begin;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.ContinueMatch;
import dev.evenstep.protocol.Message.LoadSnapshot;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.protocol.PresenceEpoch;
import dev.evenstep.protocol.RoomViewHeader;
import dev.evenstep.protocol.RunOrLeaseTag;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.replication.election.ElectionClient;
import dev.evenstep.state.GameStepper;
import dev.evenstep.time.TickPacer;
import dev.evenstep.transport.DatagramLink;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A match with views as a member takes part in it. It shows a copy of the authority's game, and predicts its own parts of that.
 * {@link ReplicatedParticipant} is the other end of its packets.
 */
public final class ReplicatedSession<G extends Game> extends MatchSession<G> implements ElectionClient.Listener {
    // Gaps between its packets, as the SendScheduler counts them. The room predicts unchanged input, so most can wait.
    private static final int IDLE_GAP = 6;
    private static final int BUSY_GAP = 2;

    private final TimelineSync timelines;
    private final EffectMatcher effects;
    private final ReplicaWorld<G> replica;

    private final ClientPredictor predictor;
    private final SendScheduler scheduler;

    /** Null unless the options ask for an instant replay. */
    private final @Nullable InstantReplayViews recent;

    private final ChunkedTransfer chunks = new ChunkedTransfer();
    private final RoomViewHeader incoming = new RoomViewHeader();

    /** For each present seat, the first tick of its input that the newest view does not include. */
    private final int[] firstExcludedTicks = new int[Limits.LOCAL_SEATS];

    private ElectionClient<G> election;
    private int run;

    /** The next tick to give input for, less the delay. */
    private int nextTick;

    /** The input before this tick has a cell that the room cannot predict. */
    private int unpredictedEnd;

    private boolean needsReconciling;
    private boolean showsNewestView;

    /** A view has come by the stream, and the room sends no other until it hears of that. */
    private boolean owesViewAck;

    /** Its next packet is a quiet gap away. */
    private boolean quiet;

    private double waitingTicks;
    private double stalledTicks;

    public ReplicatedSession(ClientContext<G> context, Begin begin, Setup setup, List<Integer> seats)
            throws MalformedException {
        super(context, begin, setup, seats);
        timelines = new TimelineSync(
                tickRate, jitterBuffer, connection.link().roundTrip().oneWayBoundNanos());
        effects = new EffectMatcher(context.events(), false);
        int keptTicks = ticksIn(context.options().instantReplay());
        recent = keptTicks > 0 ? new InstantReplayViews(keptTicks) : null;
        HistoryListener history =
                recent == null ? context.history() : context.history().and(recent);
        replica = new ReplicaWorld<>(context, setup, effects, history);
        predictor = new ClientPredictor(input, new GameStepper(context.type().info(), setup), effects);
        election = new ElectionClient<>(context.type(), setup, connection, this);
        scheduler = new SendScheduler(tickRate, Late.FILL);
        run = begin.run();
        context.history().begin(setup);
    }

    @Override
    protected int run() {
        return run;
    }

    @Override
    public G game() {
        return replica.display().game();
    }

    @Override
    public int tick() {
        return isPredicting() ? predictor.number() : (int) Math.max(0, Math.min(shownPosition(), replica.tick()));
    }

    private double shownPosition() {
        return replica.display().position();
    }

    private boolean isPredicting() {
        return input.isPresent() && replica.tick() >= 0;
    }

    @Override
    public int confirmed() {
        return Math.max(0, replica.tick());
    }

    @Override
    public int recentEnd() {
        return seats().isEmpty() ? tick() : confirmed();
    }

    @Override
    public int writeRecent(int from, HistoryListener listener) {
        requireNonNull(recent).write(recentEnd(), listener);
        return Math.max(from, recent.firstTick());
    }

    @Override
    public float alpha() {
        float shown = (float) Math.max(0, Math.min(1, shownPosition() - tick()));
        return isPredicting() ? timelines.ahead().alpha(tick()) : shown;
    }

    @Override
    protected void slip(int ticks) {
        timelines.slip(ticks);
    }

    @Override
    protected Netplay.Phase playPhase() {
        boolean isFromTheStart =
                seats().isEmpty() ? connection.clock().isSet() : input.epoch() == PresenceEpoch.FIRST_PRESENT;
        if (!hasStarted() && ticksUntilStart() > 0 && run != Begin.NO_RUN && isFromTheStart) {
            return Netplay.Phase.COUNTDOWN;
        }
        boolean away = !input.isPresent() && !seats().isEmpty();
        return replica.tick() < 0 || away ? Netplay.Phase.CATCHING_UP : Netplay.Phase.PLAYING;
    }

    @Override
    protected double ticksUntilStart() {
        double ahead = timelines.ahead().position();
        return -(seats().isEmpty() ? timelines.shownPosition() : ahead);
    }

    @Override
    protected int firstTick() {
        return input.epoch() == PresenceEpoch.FIRST_PRESENT ? 0 : tick();
    }

    @Override
    public double waitingTicks() {
        return waitingTicks;
    }

    /** Nothing here depends on another player's link, so the round trip is to the room alone. */
    @Override
    public Stats stats(Stats.Traffic traffic) {
        return stats(context.peers().ownPingMillis(), Math.round(stalledTicks), traffic);
    }

    @Override
    protected boolean onMessage(Message message) throws MalformedException {
        if (message instanceof Chunk chunk
                && (chunk.transferKind() == TransferKind.VIEW
                        || chunk.transferKind() == TransferKind.REMAINING_VIEWS)) {
            Bytes whole = chunks.add(chunk).orElse(null);
            if (whole != null && chunk.transferKind() == TransferKind.REMAINING_VIEWS) {
                replica.readRemaining(new ByteReader(whole.toArray()));
            } else if (whole != null) {
                receive(new ByteReader(whole.toArray()));
                owesViewAck = true;
            }
        } else if (message instanceof LoadSnapshot load && run == Begin.NO_RUN) {
            run = load.run();
        } else {
            return setup.rules().mode() == Mode.ELECTED && election.receive(message);
        }
        return true;
    }

    @Override
    protected void onPacket(ByteReader in) throws MalformedException {
        int tag = in.varint();
        if (RunOrLeaseTag.isLease(tag)) {
            election.receive(RunOrLeaseTag.number(tag), in);
        } else if (run != Begin.NO_RUN && tag == RunOrLeaseTag.ofRun(run)) {
            readPacket(in);
        }
    }

    @Override
    protected int reportedTick() {
        return replica.effectsEnd();
    }

    @Override
    protected Bytes packLogTail() {
        return Bytes.EMPTY;
    }

    @Override
    protected void onContinue(ContinueMatch message) {
        run = message.run();
        timelines.restartClock(message.slipTicks());
        election = new ElectionClient<>(context.type(), setup, connection, this);
        replica.restart();
        quiet = false;
        incoming.quiet = false;
    }

    private void readPacket(ByteReader in) throws MalformedException {
        incoming.read(in);
        slip(incoming.slipTicks);
        if (follow(incoming)) {
            timelines.restart(incoming.receivedTick);
            predictor.beginEpoch();
            Arrays.fill(firstExcludedTicks, incoming.receivedTick);
            needsReconciling = true;
        }
        boolean current = incoming.epoch == input.epoch() && input.isPresent();
        if (current) {
            timelines.arrived(incoming.receivedTick, incoming.earliness);
        }
        SnapshotInterpolator<G> before = replica.display();
        boolean isNewView = in.remaining() > 0 && replica.read(in, election.watched());
        showsNewestView |= replica.display() != before;
        if (isNewView) {
            needsReconciling = true;
            System.arraycopy(incoming.firstExcludedTick, 0, firstExcludedTicks, 0, current ? incoming.seatCount : 0);
        }
    }

    @Override
    public void simulate(boolean wanted) {
        if (setup.rules().mode() == Mode.ELECTED && ended() == null && !(wanted && seats().isEmpty())) {
            election.simulate(wanted);
        }
    }

    @Override
    public int authority() {
        return election.watched();
    }

    @Override
    public void onNewAuthority(int memberId) {
        int tick = confirmed();
        context.events().post(listener -> listener.authority(memberId, tick));
    }

    @Override
    public void onRivalLost() {
        replica.keepOnly(connection.memberId());
    }

    @Override
    protected void advance(long now, long sinceOriginNanos) {
        double passed =
                timelines.frame(now, sinceOriginNanos, input.delay(), frameTime.excessMillis(), seats().isEmpty());
        timelines.stopAt(stopTick());
        deliverEffects(seats().isEmpty() ? timelines.shownPosition() : Double.POSITIVE_INFINITY);
        // The controls answer the frame that the player has seen, which is the one before this.
        input.setShownTick(shownPosition());
        // A new copy would otherwise be empty until the playout delay had passed.
        replica.display()
                .show(
                        showsNewestView && jitterBuffer.spectatorTicks() == 0
                                ? replica.tick()
                                : timelines.shownPosition());
        showsNewestView = false;
        if (needsReconciling && replica.tick() >= 0) {
            needsReconciling = false;
            timelines.viewed(replica.tick(), seats().isEmpty());
            nextTick = Math.max(nextTick, replica.tick());
            predictor.reconcile(replica.display(), replica.tick(), firstExcludedTicks, Math.min(nextTick, horizon()));
        }
        if (ended() == null && connection.isLinked()) {
            election.update(now);
            double usualAge = incoming.quiet ? tickRate : tickRate / 4.0;
            boolean stalled = isPredicting() ? !giveInput() : timelines.shownPosition() > confirmed() + usualAge;
            stalled &= Math.max(nextTick, confirmed()) < Math.min(setup.rules().tickLimit(), stopTick());
            waitingTicks = stalled ? waitingTicks + passed : 0;
            stalledTicks += stalled && hasStarted() ? passed : 0;
        }
        replica.display().interpolatePrediction(tick(), alpha());
        if (recent != null) {
            recent.update(recentEnd());
        }
    }

    private void deliverEffects(double position) {
        replica.deliverEffects(position, timelines.shownPosition() - tickRate);
    }

    /** The tick beyond which it predicts nothing, until a newer view comes. */
    private int horizon() {
        return Math.min(Math.min(setup.rules().tickLimit(), stopTick()), confirmed() + 3 * tickRate / 2);
    }

    /** Reads the controls for each tick that is due, and shows the result at once. Returns false if it could not. */
    private boolean giveInput() {
        TickPacer pacer = timelines.ahead();
        // After a pause, the ticks that have gone by are left to the room's prediction.
        nextTick = (int) Math.max(nextTick, Math.min(horizon(), pacer.position() - pacer.budget()));
        for (boolean first = true; pacer.isDue(nextTick, first); first = false) {
            if (nextTick >= horizon() || input.isFull(nextTick)) {
                return false;
            }
            input.pad(nextTick);
            predictor.predict(replica.display(), nextTick);
            input.readControls(game(), nextTick++);
            predictor.predict(replica.display(), nextTick);
        }
        return true;
    }

    @Override
    protected boolean sendPacket(long now) {
        DatagramLink link = connection.link();
        boolean unpredicted = input.takeUnpredicted();
        if (unpredicted) {
            scheduler.onUnpredictedInput(link);
            unpredictedEnd = input.tick();
        }
        int tick = (int) timelines.ahead().position();
        boolean urgent = unpredicted || owesViewAck || replica.views().owesAck() || (quiet && !incoming.quiet);
        if (now >= scheduler.dueNanos(tick, urgent || scheduler.isDueThisFrame(tick))) {
            scheduler.count(input.send(link, now), now);
            timelines.sent(input.tick());
            owesViewAck = false;
            // Where a few packets in a row may be lost, a long gap would look like an outage.
            boolean awaitsAck = input.isPresent() && input.acknowledged() < unpredictedEnd;
            quiet = incoming.quiet && !awaitsAck;
            scheduler.sent(
                    tick,
                    quiet ? SendScheduler.QUIET_GAP : link.isLossy() || awaitsAck ? BUSY_GAP : IDLE_GAP,
                    link,
                    now);
        }
        return true;
    }

    @Override
    protected void writeHeader(ByteWriter out, int firstTick) {
        // The room has moved a late joiner beyond the first epoch, so that serves for an unknown one.
        int epoch = Math.max(PresenceEpoch.FIRST_PRESENT, input.epoch());
        new MemberViewHeader(epoch, replica.views().acknowledge(), firstTick).write(out, run);
    }

    @Override
    public Optional<Ending> pollEnding() {
        Ending ended = ended();
        // Only a spectator with a delay has a reason to play the end out at its own pace.
        boolean delayed = seats().isEmpty() && jitterBuffer.spectatorTicks() > 0;
        boolean watching = delayed && connection.clock().isSet() && shownPosition() < confirmed();
        return ended == null || watching ? Optional.empty() : Optional.of(end(ended.reason(), ended.message()));
    }

    @Override
    public Ending end(Ending.Reason reason, String message) {
        if (ended() != null || jitterBuffer.spectatorTicks() == 0) {
            deliverEffects(Double.POSITIVE_INFINITY);
            replica.display().rebase(List.of());
            replica.display().show(Double.POSITIVE_INFINITY);
        }
        return close(new Ending(reason, endTick(), OptionalLong.empty(), message));
    }

    @Override
    public Ending fail(Throwable thrown) {
        Ending ending =
                ReportWriter.failureEnding("after tick " + confirmed(), endTick(), OptionalLong.empty(), thrown);
        return new ReportWriter(context, setup).reportFailure(close(ending), thrown, Bytes.EMPTY);
    }

    private int endTick() {
        Ending ended = ended();
        return ended == null ? confirmed() : ended.tick();
    }

    private Ending close(Ending ending) {
        effects.retractAll();
        context.history().end(ending);
        return ending;
    }
}
