package dev.evenstep.rollback;

import dev.evenstep.Bytes;
import dev.evenstep.Desync;
import dev.evenstep.Ending;
import dev.evenstep.Game;
import dev.evenstep.input.InputArchive;
import dev.evenstep.journal.StoredRoom;
import dev.evenstep.lobby.Member;
import dev.evenstep.lobby.RoomEnvironment.Event;
import dev.evenstep.match.Match;
import dev.evenstep.match.MatchContext;
import dev.evenstep.match.MatchJournal;
import dev.evenstep.match.ModeRecovery;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.BotInput;
import dev.evenstep.protocol.Message.DesyncNotice;
import dev.evenstep.protocol.Message.Ended;
import dev.evenstep.protocol.Message.Hash;
import dev.evenstep.protocol.Message.LoadSnapshot;
import dev.evenstep.rollback.desync.ChecksumVote;
import dev.evenstep.rollback.desync.ChecksumVoting;
import dev.evenstep.rollback.join.SnapshotCoordinator;
import dev.evenstep.time.Nanos;
import dev.evenstep.transport.p2p.PeerIntroducer;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A match of lockstep or rollback, at the room. It sends every member the log of input, and acts on the votes on their hashes. */
public final class InputSyncMatch extends Match<InputSyncParticipant>
        implements ChecksumVoting.Listener, SnapshotCoordinator.Listener {
    /** How soon it looks again whether the journal has what members are waiting to be told. */
    private static final long STORE_POLL_INTERVAL = 2 * Nanos.MILLI;

    private static final long REVIEW_INTERVAL = 100 * Nanos.MILLI;

    private final InputArchive archive;
    private final ServerSimulation serverSimulation;
    private final InputDelayCalculator delays;
    private final ChecksumVoting voting;
    private final SnapshotCoordinator snapshots;
    private final MatchJournal journal;

    /** Null unless the rules have bots play the seats that are away. */
    private final @Nullable BotTakeover bots;

    /** Packets start before tick 0, so that its row is in hand on time. */
    private final long packetsStartAt;

    private int confirmed;
    private long reviewAt;

    private boolean quiet;

    /** A desync without a majority. The match ends once each side has the other's state, for its report. */
    private @Nullable Desync split;

    public InputSyncMatch(MatchContext context, PeerIntroducer peers) {
        super(context);
        archive = new InputArchive(context.game(), context.log());
        serverSimulation = new ServerSimulation(context);
        delays = new InputDelayCalculator(context.game(), context.rules(), peers);
        voting = new ChecksumVoting(participants, context.game(), context.rules(), this);
        snapshots = new SnapshotCoordinator(context, archive, participants, serverSimulation, this);
        journal = new MatchJournal(context, participants, new InputSyncJournal(context, archive, serverSimulation));
        bots = context.rules().botTakeover() ? new BotTakeover(context, participants) : null;
        packetsStartAt = context.clock().nanosAt(-context.game().maxLead());
    }

    @Override
    public MatchJournal journal() {
        return journal;
    }

    @Override
    protected InputSyncParticipant newParticipant(Member member, long now) {
        return new InputSyncParticipant(member, context, archive);
    }

    @Override
    protected void onBegin(int run, long now) {
        delays.update(participants, now);
        participants.forEach(participant -> participant.startRun(run, 0));
    }

    @Override
    protected void onEnter(InputSyncParticipant participant, long now) {
        if (participant.input().isPresent()) {
            participant.takeSeats(now);
        }
        participant.endRun();
        participant.setStatus(InputSyncParticipant.Status.IN_SYNC);
        snapshots.need(participant);
    }

    @Override
    public void leave(Member member, Ending.Reason reason) {
        InputSyncParticipant participant = participantOf(member);
        boolean playerLeft = member.isPlayer() && (reason == Ending.Reason.LEFT || reason == Ending.Reason.KICKED);
        if (playerLeft && participant != null && participant.hasStopped() && !participant.isDesynced()) {
            // A player that leaves at the end of its game keeps its vote on how that went.
            participant.setStatus(InputSyncParticipant.Status.DEPARTED);
        } else {
            super.leave(member, reason);
        }
    }

    @Override
    protected void onLeave(InputSyncParticipant participant) {
        snapshots.forget(participant);
    }

    @Override
    protected void onPacket(InputSyncParticipant participant, ByteReader in, long now) throws MalformedException {
        InputChannel channel = participant.channel();
        if (channel != null) {
            channel.receive(in, voting, now);
        }
    }

    @Override
    protected void onMessage(InputSyncParticipant participant, Message message, long now) throws MalformedException {
        InputChannel channel = participant.channel();
        int votedTick = participant.latestVote().tick();
        if (message instanceof BotInput input && bots != null) {
            bots.receive(participant, input, now);
        } else if (!(message instanceof Hash hash)) {
            snapshots.receive(participant, message);
        } else if (channel == null || hash.run() != channel.run()) {
            return;
        } else if (hash.tick() == votedTick && votedTick > 0 && hash.last().isEmpty()) {
            // It came in a datagram too.
            return;
        } else if (hash.tick() > context.log().end()) {
            throw new MalformedException("a hash of a tick that is not confirmed");
        } else if (hash.last().equals(Optional.of(Ending.Reason.GAME_ERROR))) {
            leave(participant.member(), Ending.Reason.GAME_ERROR);
        } else if (hash.last().isPresent() && serverSimulation.isRunning()) {
            // The room's own game has run that tick and gone on, which outweighs any number of votes.
            participant.input().goAway();
            if (!participant.isDesynced()) {
                onMinority(participant, hash.tick());
            }
        } else {
            if (hash.last().isPresent()) {
                // The others play on without it. If their games do not stop too, their next hashes show that.
                participant.input().goAway();
            }
            channel.acknowledgeChecksum();
            voting.vote(participant, hash.tick(), hash.hash(), hash.last().orElse(null), now);
        }
    }

    @Override
    protected Optional<Game> ownGame(int tick) {
        return serverSimulation.gameAt(tick);
    }

    @Override
    protected int commandTick(int size, long now) {
        return tickAfterDelivery(size, now);
    }

    @Override
    protected boolean plays(InputSyncParticipant participant, int seat) {
        return super.plays(participant, seat) || (bots != null && bots.plays(participant, seat));
    }

    @Override
    protected long onAdvance(long now) {
        if (now >= reviewAt) {
            reviewAt = now + REVIEW_INTERVAL;
            review(now);
        }
        long wake = now < packetsStartAt ? packetsStartAt : Nanos.NEVER;
        if (updateClock(now) && now >= packetsStartAt) {
            if (bots != null) {
                bots.update();
            }
            wake = context.sequencer().sequenceAllInput(now);
        }
        for (int end = context.log().end(); confirmed < end; confirmed++) {
            context.history().row(confirmed, context.log());
        }
        serverSimulation.catchUp();
        settleCommands(confirmed);
        archive.keepFrom(snapshots.oldestTick());
        archive.update();
        quiet = isEveryPlayerQuiet();
        serverSimulation.reportChecksums(voting, now);
        wake = Math.min(wake, snapshots.advance(now));
        wake = Math.min(wake, sendPackets(now));
        if (split != null && snapshots.isIdle()) {
            end(Ending.Reason.DESYNC, "The players' games had come to differ by tick " + split.tick() + ".");
        }
        return wake;
    }

    @Override
    protected long sendPacket(InputSyncParticipant participant, long now) {
        InputChannel channel = participant.channel();
        Member member = participant.member();
        if (!journal.isPresenceStored()) {
            return Math.min(member.link().idle(now), now + STORE_POLL_INTERVAL);
        }
        return channel == null || now < packetsStartAt
                ? member.link().idle(now)
                : channel.sendIfDue(quiet, journal.storedCommandsEnd(), now);
    }

    /** Whether no input is to be expected soon: every player is paused, or has given its own far ahead. */
    private boolean isEveryPlayerQuiet() {
        for (int i = 0; i < participants.size(); i++) {
            InputChannel channel = participants.get(i).channel();
            if (participants.get(i).input().isPresent() && (channel == null || !channel.isQuiet())) {
                return false;
            }
        }
        return !context.sequencer().bots().isPresent() || context.clock().isStopping();
    }

    private void review(long now) {
        delays.update(participants, now);
        voting.review(now);
        for (int i = 0; i < participants.size(); i++) {
            InputChannel channel = participants.get(i).channel();
            if (channel != null && channel.isOutOfReach()) {
                participants.get(i).endRun();
                snapshots.need(participants.get(i));
            }
        }
    }

    @Override
    public void onMinority(InputSyncParticipant participant, int tick) {
        if (split != null) {
            return;
        }
        Member member = participant.member();
        var notice = new DesyncNotice(new Desync(participant.agreedTick(), tick, OptionalInt.of(member.id())));
        (member.isPlayer() ? participants : List.of(participant))
                .forEach(told -> told.member().send(notice));
        context.environment().onEvent(Event.DESYNC, member.id(), "by tick " + tick);
        boolean departed = participant.hasDeparted();
        participant.setStatus(InputSyncParticipant.Status.DESYNCED);
        if (departed) {
            leave(member, Ending.Reason.LEFT);
        } else if (participant.allowsRepair(reviewAt)) {
            snapshots.need(participant);
        } else {
            String message = "This game keeps coming to differ from the others. Check that it is the same build.";
            endFor(member, Ending.Reason.DESYNC, message);
        }
    }

    @Override
    public void onNoMajority(List<InputSyncParticipant> side, List<InputSyncParticipant> rest, int tick) {
        if (split == null) {
            Stream<InputSyncParticipant> all = Stream.concat(side.stream(), rest.stream());
            int agreed = all.mapToInt(InputSyncParticipant::agreedTick).min().orElseThrow();
            var notice = new DesyncNotice(new Desync(agreed, tick, OptionalInt.empty()));
            split = notice.desync();
            context.environment().onEvent(Event.DESYNC, 0, "by tick " + tick);
            participants.forEach(participant -> participant.member().send(notice));
            snapshots.compare(side, rest);
        }
    }

    @Override
    public void onGameStopped(ChecksumVote last) {
        if (split == null) {
            Ending.Reason reason =
                    last.stopReason() == Ending.Reason.TICK_LIMIT ? Ending.Reason.TICK_LIMIT : Ending.Reason.FINISHED;
            end(new Ending(reason, last.tick(), OptionalLong.of(last.hash()), conclusion(reason)));
        }
    }

    @Override
    public void onSnapshotDelivered(InputSyncParticipant participant, int tick, Bytes digest) {
        int run = context.runs().getAsInt();
        participant.startRun(run, tick);
        voting.forget(participant);
        participant.member().send(new LoadSnapshot(run, tick, digest));
    }

    @Override
    public void onNoSnapshot(InputSyncParticipant participant) {
        String message = "Nobody could send the state of this match. You can play in the next.";
        endFor(participant.member(), Ending.Reason.LEFT_BEHIND, message);
    }

    /** Ends the match for one member, which stays in the room. */
    private void endFor(Member member, Ending.Reason reason, String message) {
        Optional.ofNullable(participantOf(member))
                .ifPresent(participant -> participant.input().goAway());
        member.send(new Ended(new Ending(reason, 0, OptionalLong.empty(), message)));
        leave(member, reason);
    }

    @Override
    protected void end(Ending.Reason reason, String message) {
        end(new Ending(reason, context.log().end(), OptionalLong.empty(), message));
    }

    private void end(Ending ending) {
        if (!isOver()) {
            participants.forEach(this::sendRest);
            finish(ending, ending);
        }
    }

    @Override
    protected void sendRest(InputSyncParticipant participant) {
        archive.flush();
        Optional.ofNullable(participant.channel()).ifPresent(channel -> channel.sendByStream(Integer.MAX_VALUE));
    }

    @Override
    public long heldBytes(ToLongFunction<Bytes> countOnce) {
        return archive.bytes() + snapshots.bytes() + voting.undecidedBytes() + serverSimulation.bytes();
    }

    @Override
    public void setShortOfMemory(boolean shortOfMemory) {
        if (!shortOfMemory) {
            archive.growAgain();
        } else if (!snapshots.dropSome()) {
            archive.stopGrowing();
        }
    }

    @Override
    public boolean canMove() {
        return split == null && participants.stream().noneMatch(InputSyncParticipant::hasDeparted);
    }

    @Override
    protected ModeRecovery<InputSyncParticipant> restoreProgress(StoredRoom stored) throws MalformedException {
        journal.restore(stored);
        return new InputSyncRecovery(
                context, participants, archive, serverSimulation, snapshots, rows -> confirmed = rows);
    }
}
