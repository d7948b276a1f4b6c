package dev.evenstep.replication.election;

import dev.evenstep.Bytes;
import dev.evenstep.Ending;
import dev.evenstep.HiddenDice;
import dev.evenstep.input.InputLog;
import dev.evenstep.lobby.Member;
import dev.evenstep.lobby.PeakMatchRole;
import dev.evenstep.lobby.RoomEnvironment.Event;
import dev.evenstep.match.MatchContext;
import dev.evenstep.match.MatchJournal;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.AuthorityClaim;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.GrantLease;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.protocol.RunOrLeaseTag;
import dev.evenstep.protocol.Serializer;
import dev.evenstep.replication.AuthoritativeWorld;
import dev.evenstep.replication.ReplicatedParticipant;
import dev.evenstep.state.PartSource;
import dev.evenstep.time.IdleTimer;
import dev.evenstep.time.Nanos;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The world of an elected match: a player runs the game. The room passes on claims and judges them as members do, keeps
 * the latest checkpoint, and names a successor when the authority is lost.
 */
public final class PlayerSimulatedWorld implements AuthoritativeWorld {
    /** How long the game may stand still before someone else is asked to run it. */
    private static final long TIMEOUT = 1250 * Nanos.MILLI;

    /** How far play may run beyond the latest checkpoint, if there is someone else to ask. */
    private static final long MAX_UNCONFIRMED = 3 * Nanos.SECOND;

    // Longer than a burst of loss, so that a healthy member is not passed over.
    private static final long LIVE = 750 * Nanos.MILLI;
    // A checkpoint that travels more slowly than this is given up.
    private static final int SLOWEST_BYTES_A_SECOND = 64 << 10;

    private final MatchContext context;
    private final InputLog log;
    private final List<ReplicatedParticipant> participants;
    private final MatchJournal journal;
    private final Listener listener;
    private final List<AuthorityLease> leases = new ArrayList<>();

    /** How often each member has let the match down since the last checkpoint. */
    private final Map<Integer, Integer> failures = new HashMap<>();

    private final IdleTimer vacancy = new IdleTimer();
    private final UnconfirmedActions actions;
    private ElectionState electionState = new ElectionState(ElectionState.NOBODY, 0, ElectionState.NOBODY);
    private Bytes state = Bytes.EMPTY;

    /** The latest lease that had something to show. It stays on show until its successor has. */
    private @Nullable AuthorityLease shown;

    /** The parts of the latest checkpoint, which go with the effects that members have heard. */
    private @Nullable RelayedPartSource confirmed;

    private boolean concluded;

    /** The latest, without its effects, for the journal. */
    private Optional<AuthorityCheckpoint> latestCheckpoint = Optional.empty();

    private boolean hasUnstoredCheckpoint;

    /** Why the game has stopped. A fenced room postpones the match's end, since that may come out otherwise at the backup. */
    private Optional<Ending.Reason> outcome = Optional.empty();

    /** The first row that the log has ever had, which is a later one than 0 in a recovered room. */
    private final int firstRow;

    public PlayerSimulatedWorld(
            MatchContext context, List<ReplicatedParticipant> participants, MatchJournal journal, Listener listener) {
        this.context = context;
        this.participants = participants;
        this.journal = journal;
        this.listener = listener;
        log = context.log();
        firstRow = log.end();
        actions = new UnconfirmedActions(participants, log, journal);
    }

    @Override
    public @Nullable PartSource source() {
        return concluded && confirmed != null ? confirmed : shown == null ? null : shown.parts();
    }

    @Override
    public int authority() {
        return concluded || shown == null
                ? ElectionState.NOBODY
                : shown.member().id();
    }

    @Override
    public void conclude() {
        concluded = true;
        actions.settle(Integer.MAX_VALUE, Integer.MAX_VALUE);
        actions.tellPlayers(true);
    }

    @Override
    public void row(InputLog log) {
        context.history().row(log.end() - 1, log);
        if (!context.game().input().isHeld()) {
            actions.add(log.end() - 1);
        }
    }

    @Override
    public OptionalLong hash() {
        return OptionalLong.empty();
    }

    @Override
    public long heldBytes(ToLongFunction<Bytes> countOnce) {
        // The views of a lease that has ended stay on show, and were its member's until then.
        long orphaned = shown == null || leases.contains(shown) ? 0 : shown.heldBytes();
        return countOnce.applyAsLong(state)
                + (confirmed == null ? 0 : confirmed.heldBytes())
                + orphaned
                + actions.heldBytes();
    }

    @Override
    public long heldBytes(Member member) {
        AuthorityLease lease = leaseOf(member.id());
        return lease == null ? 0 : lease.heldBytes();
    }

    @Override
    public void enter(Member member) {
        // Its new process has none of what the old one simulated.
        leave(member);
        if (electionState.watched() != ElectionState.NOBODY && electionState.term() > 0) {
            member.send(electionState.claim(true));
        }
    }

    @Override
    public void leave(Member member) {
        if (leaseOf(member.id()) != null) {
            handleClaim(member, new AuthorityClaim(member.id(), electionState.term(), false));
        }
    }

    @Override
    public void receive(Member member, int number, ByteReader in) throws MalformedException {
        AuthorityLease lease = leaseOf(member.id());
        if (lease != null && lease.number() == number) {
            boolean watched = member.id() == electionState.watched();
            lease.receive(in, watched);
            if (watched && lease.parts().tick() >= 0) {
                shown = lease;
            }
        }
    }

    @Override
    public void receive(Member member, Message message) throws MalformedException {
        AuthorityLease lease = leaseOf(member.id());
        if (message instanceof AuthorityClaim claim) {
            if (claim.member() != member.id() || claim.term() > (claim.starts() ? 0 : electionState.term())) {
                throw new MalformedException("a claim that only the room can make");
            } else if (!claim.starts() && lease != null && claim.term() >= lease.term()) {
                // It may have crossed the confirmation of this very world.
                leave(member);
            } else if (!claim.starts() || member.isPlayer()) {
                handleClaim(member, claim);
            }
        } else if (message instanceof Chunk chunk && lease != null && chunk.key() == lease.number()) {
            Bytes whole = lease.receive(chunk).orElse(null);
            if (whole == null) {
                return;
            } else if (chunk.transferKind() == TransferKind.VIEW) {
                var in = new ByteReader(whole.toArray());
                receive(member, RunOrLeaseTag.number(in.varint()), in);
            } else if (member.id() == electionState.watched()) {
                confirm(lease, AuthorityCheckpoint.CODEC.decode(whole));
            }
        }
    }

    private void handleClaim(Member member, AuthorityClaim claim) {
        ElectionState.Verdict verdict = electionState.evaluate(claim);
        if (verdict == ElectionState.Verdict.OUTDATED) {
            if (electionState.watched() != ElectionState.NOBODY) {
                member.send(electionState.claim(true));
            }
            return;
        }
        boolean known = leaseOf(member.id()) != null;
        electionState = electionState.after(claim);
        // A rival that only repeats itself is no news, but the watched one's answer may be to a newcomer.
        if (known != claim.starts() || verdict == ElectionState.Verdict.ADOPT) {
            participants.stream()
                    .filter(participant -> participant.member() != member && !participant.isRecovering())
                    .forEach(participant -> participant.member().send(claim));
        }
        if (!claim.starts()) {
            leases.remove(leaseOf(member.id()));
        } else if (!known) {
            grant(member);
        }
        if (verdict == ElectionState.Verdict.CLEAR) {
            failures.merge(member.id(), 1, Integer::sum);
            vacancy.reset();
        }
    }

    private void grant(Member member) {
        // A world that starts within the log's reach of the match's start loses none of its ticks.
        boolean fromStart = state.size() == 0 && firstRow == 0 && log.end() < log.reach() / 4;
        int startTick = fromStart ? 0 : AuthorityLease.WHEN_FIRST_HEARD;
        var lease = new AuthorityLease(member, context, electionState.term(), startTick);
        leases.add(lease);
        member.raiseMatchRole(PeakMatchRole.AUTHORITY);
        if (state.size() > 0) {
            ChunkedTransfer.send(member.stream(), TransferKind.STATE, lease.number(), state);
        }
        member.send(
                new GrantLease(lease.number(), new HiddenDice(context.setup().seed(), lease.number()).nextLong()));
    }

    private void confirm(AuthorityLease lease, AuthorityCheckpoint checkpoint) throws MalformedException {
        RelayedPartSource parts = keep(checkpoint);
        journal.requestWrite();
        lease.checkpointed(parts.tick());
        failures.clear();
        // A successor is sent the commands from here on.
        log.commands().forgetBefore(parts.tick());
        actions.settle(Math.max(firstRow, lease.startTick()), parts.tick());
        listener.onFinal(parts.tick());
        if (electionState.term() == 0) {
            announceAuthority(lease.member());
            leases.retainAll(List.of(lease));
        }
        checkpoint.effects().forEach(told -> listener.onEffect(told.effect(), told::isHeardBy));
        if (!context.lobby().isFenced()) {
            outcome.ifPresent(listener::onGameStopped);
        }
    }

    private RelayedPartSource keep(AuthorityCheckpoint checkpoint) throws MalformedException {
        var parts = new RelayedPartSource(context.rules());
        parts.read(checkpoint, log.end());
        confirmed = parts;
        outcome = checkpoint.outcome();
        state = checkpoint.snapshot().state();
        latestCheckpoint = Optional.of(checkpoint.withoutEffects());
        hasUnstoredCheckpoint = true;
        return parts;
    }

    public boolean hasGameStopped() {
        return outcome.isPresent();
    }

    public boolean hasUnstoredCheckpoint() {
        return hasUnstoredCheckpoint;
    }

    /** To a recovered room the authority is lost, so it names one that goes on from the latest checkpoint. */
    public void serializeCheckpoint(Serializer io) throws MalformedException {
        Optional<AuthorityCheckpoint> stored = io.value(latestCheckpoint, AuthorityCheckpoint.CODEC.optional());
        if (io.isReading()) {
            electionState = new ElectionState(ElectionState.NOBODY, 1, ElectionState.NOBODY);
            if (stored.isPresent()) {
                keep(stored.get());
            }
        }
        hasUnstoredCheckpoint = false;
    }

    public void serializeProgress(Serializer io) throws MalformedException {
        actions.serialize(io);
    }

    private void announceAuthority(Member member) {
        electionState = new ElectionState(ElectionState.NOBODY, electionState.term() + 1, member.id());
        participants.stream()
                .filter(participant -> !participant.isRecovering())
                .forEach(participant -> participant.member().send(electionState.claim(true)));
        context.environment().onEvent(Event.NEW_AUTHORITY, member.id(), member.name());
    }

    @Override
    public void turn(long now) {
        if (context.lobby().isFenced()) {
            // The match may be going on at the backup, so nobody here is given rows or asked to simulate.
            return;
        } else if (outcome.isPresent()) {
            listener.onGameStopped(outcome.get());
            return;
        }
        actions.tellPlayers(false);
        AuthorityLease current = leaseOf(electionState.watched());
        // While the clock stands still so may the game, as when its player is loading, or is in another app.
        boolean isHolding =
                context.clock().isStopping() && log.end() >= context.clock().stopTick();
        boolean lost = !isHolding
                && (current == null ? electionState.term() > 0 || vacancy.nanos(now) > TIMEOUT : isLost(current, now));
        double safeTicks = Nanos.toTicks((double) (MAX_UNCONFIRMED + transferNanos()), context.tickRate());
        boolean unsafe = current != null && current.unconfirmedTicks() > safeTicks;
        Member next = lost || unsafe ? successor() : null;
        if (next != null && (lost || next.id() != electionState.watched())) {
            if (current != null) {
                failures.merge(current.member().id(), 1, Integer::sum);
            }
            leases.clear();
            announceAuthority(next);
            grant(next);
        }
        for (AuthorityLease lease : leases) {
            if (!lease.member().connection().isDormant() && !mustNotSeeThePresent(lease.member())) {
                lease.send(now);
            }
        }
    }

    /** Whoever simulates has the match as it is now, which a delayed spectator may only while nobody has a seat. */
    private boolean mustNotSeeThePresent(Member member) {
        return context.isDelayed(member) && isAnySeated();
    }

    private boolean isAnySeated() {
        return participants.stream().anyMatch(ReplicatedParticipant::isPlayer);
    }

    /** A new authority is allowed the time to be sent its checkpoint, and to make its game. */
    private boolean isLost(AuthorityLease lease, long now) {
        boolean isLoading = lease.parts().tick() < 0 && lease.member().silentNanos() <= TIMEOUT;
        long timeout = isLoading ? 2 * TIMEOUT + transferNanos() : TIMEOUT;
        return lease.isOutOfReach() || mustNotSeeThePresent(lease.member()) || lease.idleNanos(now) > timeout;
    }

    private long transferNanos() {
        return Nanos.SECOND * state.size() / SLOWEST_BYTES_A_SECOND;
    }

    /** The lowest live id, passing over those that have just failed. A spectator counts only if nobody has a seat. */
    private @Nullable Member successor() {
        boolean anySeated = isAnySeated();
        ToIntFunction<Member> demerits =
                member -> failures.getOrDefault(member.id(), 0) + (member.id() == electionState.watched() ? 1 : 0);
        return participants.stream()
                .filter(participant -> !participant.isRecovering())
                .map(ReplicatedParticipant::member)
                .filter(member -> member.isPlayer() == anySeated && member.silentNanos() < LIVE)
                .filter(member -> member.stream().isAttached())
                .min(Comparator.comparingInt(demerits).thenComparingInt(Member::id))
                .orElse(null);
    }

    private @Nullable AuthorityLease leaseOf(int member) {
        for (AuthorityLease lease : leases) {
            if (lease.member().id() == member) {
                return lease;
            }
        }
        return null;
    }
}
