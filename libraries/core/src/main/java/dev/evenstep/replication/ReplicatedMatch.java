package dev.evenstep.replication;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Effect;
import dev.evenstep.Ending;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Mode;
import dev.evenstep.Viewable;
import dev.evenstep.input.InputLog;
import dev.evenstep.journal.StoredRoom;
import dev.evenstep.lobby.Member;
import dev.evenstep.lobby.RoomEnvironment.Event;
import dev.evenstep.match.Match;
import dev.evenstep.match.MatchContext;
import dev.evenstep.match.MatchJournal;
import dev.evenstep.match.ModeRecovery;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Hash;
import dev.evenstep.protocol.Message.LoadSnapshot;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.protocol.RunOrLeaseTag;
import dev.evenstep.replication.election.ElectionState;
import dev.evenstep.replication.election.PlayerSimulatedWorld;
import dev.evenstep.state.GameCallGuard;
import dev.evenstep.state.GameException;
import dev.evenstep.state.GameFailureFormatter;
import dev.evenstep.state.PartSource;
import dev.evenstep.state.Snapshot;
import dev.evenstep.time.Nanos;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntPredicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A match with views, at the room. Each row is confirmed when the clock reaches it, with whatever input has come, so nobody waits
 * for anybody. The {@link AuthoritativeWorld} turns rows into parts, and each participant sends its member a share of them.
 */
public final class ReplicatedMatch extends Match<ReplicatedParticipant> implements AuthoritativeWorld.Listener {
    /** How often the world's parts are taken. A member is sent a view on every second turn. */
    static final int TURNS_PER_SECOND = 2 * ViewSender.PER_SECOND;

    private final InputLog log;
    private final ReplicatedJournal stored;
    private final MatchJournal journal;

    /** Null unless the rules delay spectators. */
    private final @Nullable DelayedViews delayed;

    /** Null if the game could not be made. */
    private @Nullable AuthoritativeWorld world;

    private int turn = Integer.MIN_VALUE;

    /** At the match's end, what delayed spectators have yet to see. */
    private Bytes remainingViews = Bytes.EMPTY;

    /** Members have been told of every effect of the ticks before this one. */
    private int toldEffectsEnd;

    public ReplicatedMatch(MatchContext context) {
        super(context);
        log = context.log();

        boolean delays = !context.rules().spectators().delay().isZero();
        delayed = delays ? new DelayedViews(context.game(), context.rules()) : null;
        stored = new ReplicatedJournal(this, participants, delayed);
        journal = new MatchJournal(context, participants, stored);
    }

    @Override
    public MatchJournal journal() {
        return journal;
    }

    @Override
    protected ReplicatedParticipant newParticipant(Member member, long now) {
        return new ReplicatedParticipant(member, context, now);
    }

    @Override
    protected void onBegin(int run, long now) {
        participants.forEach(participant -> participant.startRun(run, now));
    }

    @Override
    public void begin(List<Member> members, long now) {
        super.begin(members, now);
        try {
            createWorld(Snapshot.START);
        } catch (GameException e) {
            fail(e);
        }
    }

    /** It throws a {@link GameException} if the game cannot be made. */
    void createWorld(Snapshot state) {
        if (context.rules().mode() == Mode.ELECTED) {
            world = new PlayerSimulatedWorld(context, participants, journal, this);
        } else {
            GameType<?> type = context.environment().game().orElseThrow();
            world = new RoomSimulatedWorld(
                    new AuthoritySimulation<>(type, context.setup(), state, context.history()), this);
        }
    }

    @Override
    protected void onEnter(ReplicatedParticipant participant, long now) {
        participant.input().goAway();
        participant.startRun(context.runs().getAsInt(), now);
        participant.hearEffectsFrom(context.isDelayed(participant.member()) ? 0 : toldEffectsEnd);
        if (delayed != null && !context.isDelayed(participant.member())) {
            participant.skipDelayedEffectsBefore(delayed.effectsRecorded());
        }
        participant.member().send(new LoadSnapshot(participant.run(), 0, Bytes.EMPTY));
        world().enter(participant.member());
    }

    /** A match without one is over, and is not called again. */
    AuthoritativeWorld world() {
        return requireNonNull(world);
    }

    @Override
    public void reseat() {
        super.reseat();
        for (ReplicatedParticipant participant : participants) {
            if (delayed != null && !context.isDelayed(participant.member())) {
                delayed.forEachWithheld(participant::offerDelayed);
            }
        }
    }

    @Override
    protected void onLeave(ReplicatedParticipant participant) {
        world().leave(participant.member());
    }

    @Override
    protected void onPacket(ReplicatedParticipant participant, ByteReader in, long now) throws MalformedException {
        int tag = in.varint();
        if (RunOrLeaseTag.isLease(tag)) {
            world().receive(participant.member(), RunOrLeaseTag.number(tag), in);
        } else if (tag == RunOrLeaseTag.ofRun(participant.run())) {
            participant.receive(in, now);
        }
    }

    @Override
    protected void onMessage(ReplicatedParticipant participant, Message message, long now) throws MalformedException {
        if (message instanceof Hash hash && hash.run() == participant.run()) {
            // The only thing that a member can report here is that its copy of the game has failed.
            leave(participant.member(), Ending.Reason.GAME_ERROR);
        } else {
            world().receive(participant.member(), message);
        }
    }

    @Override
    protected long onAdvance(long now) {
        boolean running = updateClock(now);
        // Taken once for all the calls below, so that the room waits for at most one call by the host's own thread.
        GameCallGuard.Lock lock = world instanceof RoomSimulatedWorld ? GameCallGuard.lock() : GameCallGuard.Lock.NONE;
        lock.lock();
        try {
            if (running) {
                confirmDueRowsBefore(context.rules().tickLimit(), now);
            }
            int current = (int)
                    Math.floor(Nanos.toTicks((double) (now - context.clock().originNanos()), TURNS_PER_SECOND));
            if (!isOver() && current > turn) {
                turn = current;
                takeTurn(now);
            }
        } catch (GameException e) {
            fail(e);
        } finally {
            lock.unlock();
        }
        long nextTurnAt =
                context.clock().originNanos() + (long) Math.ceil((turn + 1.0) * Nanos.SECOND / TURNS_PER_SECOND) + 1;
        return Math.min(running ? nextRowAt() : Nanos.NEVER, isOver() ? now : nextTurnAt);
    }

    /** Confirms the rows that the clock has reached, and gives each to the world. It throws a {@link GameException} if the room's game fails. */
    void confirmDueRowsBefore(int tick, long now) {
        while (!isOver() && log.end() < tick && now >= nextRowAt()) {
            context.sequencer().sequenceNextRow(now);
            int end = log.end();
            participants.forEach(participant -> participant.onRow(end));
            world().row(log);
        }
    }

    private long nextRowAt() {
        int tick = log.column(0).end();
        return tick < Math.min(context.rules().tickLimit(), context.clock().stopTick())
                ? context.clock().nanosAt(tick) + 1
                : Nanos.NEVER;
    }

    private void takeTurn(long now) {
        stored.releaseStored();
        if (!isOver()) {
            world().turn(now);
        }
        if (isOver()) {
            return;
        }
        PartSource source = world().source();
        if (source != null) {
            context.history().shown(source);
        }
        if (delayed != null) {
            if (source != null) {
                delayed.recordIfDue(source);
            }
            delayed.release(
                    context.releasedTick(now),
                    (effect, number) -> participants.forEach(participant -> participant.offerDelayed(effect, number)));
        }
        sendPackets(now);
    }

    @Override
    protected long sendPacket(ReplicatedParticipant participant, long now) {
        if (delayed != null && context.isDelayed(participant.member())) {
            // One that has just lost its seat has seen later views, and waits until the delayed ones have caught up.
            boolean isNew = delayed.tick() >= Math.max(0, participant.shownTick());
            participant.sendIfDue(isNew ? delayed : null, ElectionState.NOBODY, turn, now);
        } else {
            participant.sendIfDue(world().source(), world().authority(), turn, now);
        }
        return Nanos.NEVER;
    }

    @Override
    public void onEffect(Effect effect, IntPredicate hears) {
        stored.onEffect(effect, hears);
    }

    /** Gives an effect that is stored to those who hear it. */
    void tell(Effect effect, IntPredicate hears) {
        toldEffectsEnd = effect.tick() + 1;
        if (delayed != null && hears.test(Viewable.SPECTATOR)) {
            delayed.record(effect);
        }
        for (ReplicatedParticipant participant : participants) {
            if (!context.isDelayed(participant.member())) {
                participant.offer(effect, hears);
                participant.skipDelayedEffectsBefore(delayed == null ? 0 : delayed.effectsRecorded());
            }
        }
        context.history().effect(effect, hears);
    }

    @Override
    protected Optional<Game> ownGame(int tick) {
        return world instanceof RoomSimulatedWorld own
                ? Optional.of(own.simulation().state().game())
                : Optional.empty();
    }

    @Override
    protected int commandTick(int size, long now) {
        return context.rules().mode() == Mode.ELECTED ? tickAfterDelivery(size, now) : log.furthest();
    }

    @Override
    public void onFinal(int tick) {
        settleCommands(tick);
    }

    @Override
    protected boolean hasGameStopped() {
        return world instanceof PlayerSimulatedWorld elected && elected.hasGameStopped();
    }

    @Override
    public void onGameStopped(Ending.Reason reason) {
        if (!isOver()) {
            end(reason, conclusion(reason));
        }
    }

    @Override
    protected void end(Ending.Reason reason, String message) {
        try {
            stored.releaseAll();
            world().conclude();
            PartSource source = world().source();
            if (source != null) {
                context.history().shown(source);
            }
            if (source != null && delayed != null) {
                delayed.recordNow(source);
            }
            remainingViews = delayed == null ? Bytes.EMPTY : delayed.remaining();
            participants.stream().filter(each -> !each.isRecovering()).forEach(this::sendLastView);
            int tick = source == null ? 0 : source.tick();
            finish(
                    new Ending(reason, tick, world().hash(), message),
                    new Ending(reason, tick, OptionalLong.empty(), message));
        } catch (GameException e) {
            fail(e);
        }
    }

    private void sendLastView(ReplicatedParticipant participant) {
        if (delayed != null && context.isDelayed(participant.member())) {
            ChunkedTransfer.send(
                    participant.member().stream(), TransferKind.REMAINING_VIEWS, participant.run(), remainingViews);
            delayed.forEachWithheld(participant::offerDelayed);
        }
        participant.sendLastView(world());
    }

    @Override
    protected void sendRest(ReplicatedParticipant participant) {
        try {
            if (isJournaled()) {
                world().conclude();
                remainingViews = delayed == null ? Bytes.EMPTY : delayed.remaining();
                sendLastView(participant);
            }
        } catch (GameException e) {
            context.environment()
                    .onEvent(Event.GAME_FAILED, 0, "in its last view: " + GameFailureFormatter.describe(e));
        }
    }

    /** What was thrown may tell of hidden state, so only the room's own process is told it. */
    void fail(GameException thrown) {
        String cause = GameFailureFormatter.describe(thrown);
        int tick = log.end();
        context.environment().onEvent(Event.GAME_FAILED, 0, "by tick " + tick + ": " + cause);
        String message = "The game failed in the room by tick " + tick;
        var ending = new Ending(Ending.Reason.GAME_ERROR, tick, OptionalLong.empty(), message + ": " + cause);
        finish(ending, new Ending(ending.reason(), tick, ending.hash(), message + "."));
    }

    @Override
    public long heldBytes(ToLongFunction<Bytes> countOnce) {
        return log.commands().bytes()
                + stored.heldBytes()
                + (world == null ? 0 : world.heldBytes(countOnce))
                + (delayed == null ? 0 : delayed.extraBytes());
    }

    @Override
    public long heldBytes(Member member) {
        ReplicatedParticipant participant = participantOf(member);
        return participant == null || world == null ? 0 : participant.heldBytes() + world.heldBytes(member);
    }

    /** An elected match would lose the play since its last checkpoint, so it is left to finish. */
    @Override
    public boolean canMove() {
        return context.rules().mode() != Mode.ELECTED;
    }

    @Override
    protected ModeRecovery<ReplicatedParticipant> restoreProgress(StoredRoom room) throws MalformedException {
        try {
            journal.restore(room);
        } catch (GameException e) {
            fail(e);
        }
        return new ReplicatedRecovery(this);
    }
}
