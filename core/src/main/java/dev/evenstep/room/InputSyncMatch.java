package dev.evenstep.room;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Desync;
import dev.evenstep.Ending;
import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.Text;
import dev.evenstep.input.HistoryListener;
import dev.evenstep.input.InputLog;
import dev.evenstep.input.Snapshot;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Begin;
import dev.evenstep.protocol.Message.Delay;
import dev.evenstep.protocol.Message.DesyncNotice;
import dev.evenstep.protocol.Message.Ended;
import dev.evenstep.protocol.Message.Hash;
import dev.evenstep.protocol.Message.LoadSnapshot;
import dev.evenstep.protocol.ValueCodec;
import dev.evenstep.time.Nanos;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A match whose members follow the log: what each is sent, what is done about a desync, and when it ends. */
final class InputSyncMatch
        implements InputChannel.Listener, Match, ChecksumVoting.Listener, SnapshotCoordinator.Listener {
    private static final long REVIEW = 100 * Nanos.MILLI;

    /** This many are bad luck; more are a different game. */
    private static final int REPAIRS_A_MINUTE = 3;

    private final Setup setup;
    private final IntSupplier runs;
    private final RoomEnvironment environment;
    private final HistoryListener history;
    private final @Nullable ServerSimulation serverSimulation;
    private final long originMicros;
    private final List<MatchParticipant> participants = new ArrayList<>();
    private final InputChannel.MatchContext matchContext;
    private final SeatPresenceTracker presenceTracker;
    private final InputDelayCalculator delayCalculator;
    private final ChecksumVoting voting;
    private final SnapshotCoordinator snapshots;

    private final long leadInAt;
    private long reviewAt;
    private @Nullable Desync split;
    private boolean over;
    private int minSeats;
    private @Nullable MigrationPause migrationPause;

    private InputSyncMatch(
            GameInfo game,
            Setup setup,
            long originMicros,
            boolean arbitrated,
            IntSupplier runs,
            RoomEnvironment environment) {
        this.environment = environment;
        this.setup = setup;
        this.runs = runs;
        Rules rules = setup.rules();
        this.originMicros = originMicros;
        serverSimulation = environment
                .game()
                .filter(type -> arbitrated
                        && environment.simulatesInputSyncMatches()
                        && type.info().equals(game))
                .map(type -> new ServerSimulation(type, setup, environment))
                .orElse(null);
        history = environment.history();

        var sequencer = new InputSequencer(
                game, rules.seats(), serverSimulation == null ? history : history.and(serverSimulation));
        var clock = new MatchClock(originMicros * Nanos.MICRO, game.tickRate(), rules.window());
        matchContext = new InputChannel.MatchContext(
                game,
                rules,
                sequencer,
                clock,
                new InputArchive(game, sequencer.log()),
                new SpectatorDelay(game, rules, clock));
        presenceTracker = new SeatPresenceTracker(matchContext);
        delayCalculator = new InputDelayCalculator(game, rules);
        voting = new ChecksumVoting(participants, game, rules, this);
        snapshots = new SnapshotCoordinator(matchContext, participants, serverSimulation, this);
        // Packets start before tick 0, so that its row is in hand on time.
        leadInAt = clock.nanosAt(-game.maxLead());
    }

    /** Tells the members to begin. {@code runs} gives numbers that the room has never used. */
    InputSyncMatch(
            GameInfo game, Setup setup, List<Member> members, IntSupplier runs, RoomEnvironment environment, long now) {
        this(game, setup, (now + setup.rules().countdown().toNanos()) / Nanos.MICRO, true, runs, environment);
        history.begin(setup);
        environment.onEvent(RoomEnvironment.Event.MATCH_BEGAN, 0, setup.rules().variant());
        members.forEach(member -> participants.add(new MatchParticipant(member)));
        minSeats = Math.max(game.variant(setup.rules().variant()).minSeats(), Math.min(2, heldSeats()));
        delayCalculator.update(participants, participant -> {}, now);
        int run = runs.getAsInt();
        for (MatchParticipant participant : participants) {
            participant.channel = new InputChannel(participant, run, 0, matchContext);
            participant.member.send(new Begin(run, setup.seed(), originMicros, participant.delay));
        }
    }

    /** Carries on a match that another room has packed, after its setup. */
    static InputSyncMatch unpack(
            ByteReader in,
            GameInfo game,
            Setup setup,
            LobbyRoster roster,
            IntSupplier runs,
            RoomEnvironment environment,
            long now)
            throws MalformedException {
        Snapshot state = in.bool() ? new Snapshot(in.varint(), in.bytes(Limits.SNAPSHOT_BYTES)) : null;
        var match = new InputSyncMatch(game, setup, in.varlong(Nanos.MAX_MICROS), state != null, runs, environment);
        if (match.serverSimulation != null) {
            match.serverSimulation.startFrom(requireNonNull(state));
        }
        match.minSeats = in.varint();
        match.matchContext.clock().slip(in.varint());
        match.matchContext.sequencer().unpack(in);
        match.matchContext.archive().unpack(in);
        match.participants.addAll(
                in.list(Limits.MEMBERS, i -> MatchParticipant.unpack(i, roster, match.matchContext, now)));
        match.voting.unpack(in);
        match.participants.stream()
                .filter(participant -> participant.channel == null || participant.inRepair)
                .forEach(match.snapshots::need);
        match.migrationPause = new MigrationPause(match.matchContext.clock(), roster.members(), now);
        return match;
    }

    @Override
    public boolean canMove() {
        return split == null && participants.stream().noneMatch(participant -> participant.departed);
    }

    @Override
    public void pack(ByteWriter out) {
        Optional<Snapshot> state = confirmed() == 0
                ? Optional.of(Snapshot.START)
                : Optional.ofNullable(serverSimulation).flatMap(ServerSimulation::snapshot);
        ValueCodec.write(out, setup);
        out.bool(state.isPresent());
        state.ifPresent(snapshot -> out.varint(snapshot.tick()).bytes(snapshot.state()));
        out.varint(originMicros).varint(minSeats).varint(matchContext.clock().slip());
        matchContext.sequencer().pack(out);
        matchContext.archive().pack(out);
        out.list(participants, (to, participant) -> participant.pack(to));
        voting.pack(out);
    }

    @Override
    public int confirmed() {
        return matchContext.sequencer().log().end();
    }

    @Override
    public Setup setup() {
        return setup;
    }

    @Override
    public long heldBytes(MemoryMeter meter) {
        return Match.uncountedBytes(setup, meter)
                + matchContext.archive().bytes()
                + snapshots.bytes()
                + voting.undecidedBytes()
                + (serverSimulation == null ? 0 : serverSimulation.bytes());
    }

    @Override
    public long heldBytes(Member member) {
        return 0;
    }

    @Override
    public void shed() {
        if (!snapshots.shed()) {
            matchContext.archive().stopGrowing();
        }
    }

    @Override
    public void growAgain() {
        matchContext.archive().growAgain();
    }

    @Override
    public boolean isOver() {
        return over;
    }

    @Override
    public void enter(Member member, long now) {
        MatchParticipant participant = member.participant;
        if (participant == null) {
            participant = new MatchParticipant(member);
            participant.epoch = 1;
            participants.add(participant);
        } else if (participant.isPresent()) {
            presenceTracker.seat(participant, now);
        }
        reseat();
        participant.channel = null;
        participant.inRepair = false;
        member.send(new Begin(0, setup.seed(), originMicros, participant.delay));
        snapshots.need(participant);
    }

    @Override
    public void reseat() {
        for (MatchParticipant participant : participants) {
            if (participant.seats != InputLog.mask(participant.member.seats)) {
                participant.seats = InputLog.mask(participant.member.seats);
                participant.goAway();
            }
        }
    }

    @Override
    public void leave(Member member, Ending.Reason reason) {
        MatchParticipant participant = member.participant;
        if (participant == null) {
            return;
        } else if (participant.hasStopped()
                && !participant.inRepair
                && participant.seats != 0
                && reason == Ending.Reason.LEFT) {
            // A player that leaves at the end of its game keeps its vote on how that went.
            participant.departed = true;
            return;
        }
        participants.remove(participant);
        member.participant = null;
        snapshots.forget(participant);
        if (participant.seats != 0 && heldSeats() < minSeats) {

            end(
                    reason == Ending.Reason.LEFT_BEHIND ? Ending.Reason.PLAYER_LOST : reason,
                    Match.departure(member, reason),
                    null);
        }
    }

    private int heldSeats() {
        return participants.stream()
                .mapToInt(participant -> Integer.bitCount(participant.seats))
                .sum();
    }

    @Override
    public void receive(Member member, ByteReader in, long now) throws MalformedException {
        MatchParticipant participant = member.participant;
        if (participant != null && participant.channel != null) {
            participant.channel.receive(in, presenceTracker.inputLimit(now), this, now);
        }
    }

    @Override
    public void onReturnRequest(MatchParticipant participant, InputChannel channel, long now) {
        if (!participant.hasStopped()
                && channel.lag() <= matchContext.sequencer().log().reach() / 2) {
            presenceTracker.seat(participant, now);
        }
    }

    @Override
    public void onChecksum(MatchParticipant participant, int tick, long checksum, long now) throws MalformedException {
        if (tick > participant.reported.tick && !participant.hasStopped()) {
            voting.vote(participant, tick, checksum, null, now);
        }
    }

    @Override
    public void receive(Member member, Message message, long now) throws MalformedException {
        MatchParticipant participant = member.participant;
        if (participant == null) {
            return;
        } else if (!(message instanceof Hash hash)) {
            snapshots.receive(participant, message);
        } else if (participant.channel == null || hash.run() != participant.channel.run) {
            return;
        } else if (hash.tick() == participant.reported.tick
                && hash.tick() > 0
                && hash.last().isEmpty()) {
            // It came in a datagram too.
            return;
        } else if (hash.tick() > matchContext.sequencer().log().end()) {
            throw new MalformedException("a hash of a tick that is not confirmed");
        } else if (hash.last().equals(Optional.of(Ending.Reason.GAME_ERROR))) {
            leave(member, Ending.Reason.GAME_ERROR);
        } else {
            if (hash.last().isPresent()) {
                // The others play on without it. If their games do not stop too, their next hashes show that.
                participant.goAway();
            }
            participant.channel.acknowledgeChecksum();
            voting.vote(participant, hash.tick(), hash.hash(), hash.last().orElse(null), now);
        }
    }

    @Override
    public long advance(long now) {
        if (now >= reviewAt) {
            reviewAt = now + REVIEW;
            review(now);
        }
        boolean sending = now >= leadInAt;
        migrationPause = migrationPause != null && migrationPause.holds(now) ? migrationPause : null;
        long wake =
                !sending ? leadInAt : migrationPause == null ? presenceTracker.advance(participants, now) : Nanos.NEVER;
        int news = matchContext.sequencer().confirm();
        matchContext.archive().update();
        for (ChecksumVote truth; serverSimulation != null && (truth = serverSimulation.nextHash()) != null; ) {
            voting.acceptServerChecksum(truth, now);
        }
        wake = Math.min(wake, snapshots.advance(now));
        for (int i = 0; i < participants.size() && !over; i++) {
            MatchParticipant participant = participants.get(i);
            boolean awake = sending && !participant.member.isDormant();
            wake = Math.min(
                    wake,
                    awake && participant.channel != null
                            ? participant.channel.send(news, now)
                            : participant.member.link.idle(now));
        }
        if (split != null && snapshots.isIdle()) {
            end(Ending.Reason.DESYNC, "The players' games had come to differ by tick " + split.tick() + ".", null);
        }
        return wake;
    }

    private void review(long now) {
        delayCalculator.update(
                participants,
                participant -> participant.member.send(new Delay(OptionalInt.of(participant.delay))),
                now);
        voting.review(now);
        for (int i = 0; i < participants.size(); i++) {
            MatchParticipant participant = participants.get(i);
            if (participant.channel != null && participant.channel.isOutOfReach()) {
                participant.channel = null;
                snapshots.need(participant);
            }
        }
    }

    @Override
    public void onMinority(MatchParticipant participant, int tick) {
        if (split != null) {
            return;
        }
        var news = new DesyncNotice(new Desync(participant.agreed, tick, OptionalInt.of(participant.member.id)));
        (participant.seats == 0 ? List.of(participant) : participants).forEach(told -> told.member.send(news));
        participant.inRepair = true;
        environment.onEvent(RoomEnvironment.Event.DESYNC, participant.member.id, "by tick " + tick);
        if (participant.departed) {
            leave(participant.member, Ending.Reason.LEFT);
        } else if (participant.repairs.tryConsume(1, REPAIRS_A_MINUTE, REPAIRS_A_MINUTE / 60.0, reviewAt)) {
            snapshots.need(participant);
        } else {
            endFor(
                    participant,
                    Ending.Reason.DESYNC,
                    "This game keeps coming to differ from the others. Check that it is the same build.");
        }
    }

    @Override
    public void onNoMajority(List<MatchParticipant> side, List<MatchParticipant> rest, int tick) {
        if (split == null) {
            int agreed = Stream.concat(side.stream(), rest.stream())
                    .mapToInt(participant -> participant.agreed)
                    .min()
                    .orElseThrow();
            var news = new DesyncNotice(new Desync(agreed, tick, OptionalInt.empty()));
            split = news.desync();
            environment.onEvent(RoomEnvironment.Event.DESYNC, 0, "by tick " + tick);
            participants.forEach(participant -> participant.member.send(news));
            snapshots.compare(side, rest);
        }
    }

    @Override
    public void stopped(ChecksumVote last) {
        if (split == null) {
            Ending.Reason reason =
                    last.last == Ending.Reason.TICK_LIMIT ? Ending.Reason.TICK_LIMIT : Ending.Reason.FINISHED;
            end(reason, Match.conclusion(reason), last);
        }
    }

    @Override
    public void load(MatchParticipant participant, int tick, Bytes digest) {
        participant.channel = new InputChannel(participant, runs.getAsInt(), tick, matchContext);
        participant.reported.set(0, 0, null);
        voting.forget(participant);
        participant.agreed = tick;
        participant.inRepair = false;
        participant.capture = -1;
        participant.member.send(new LoadSnapshot(participant.channel.run, tick, digest));
    }

    @Override
    public void unrecoverable(MatchParticipant participant) {
        endFor(
                participant,
                Ending.Reason.LEFT_BEHIND,
                "Nobody could send the state of this match. You can play in the next.");
    }

    /** Ends the match for one member, which stays in the room. */
    private void endFor(MatchParticipant participant, Ending.Reason reason, String message) {
        participant.member.send(new Ended(reason, message, 0, OptionalLong.empty()));
        leave(participant.member, reason);
    }

    @Override
    public void abandon(String message) {
        participants.clear();
        end(Ending.Reason.LEFT, message, null);
    }

    /** Gives everyone the rows that it lacks, so that all end on one tick. */
    private void end(Ending.Reason reason, String message, @Nullable ChecksumVote last) {
        if (!over) {
            over = true;
            environment.onEvent(RoomEnvironment.Event.MATCH_ENDED, 0, Text.slug(reason));
            int confirmed = matchContext.archive().flush();
            var ended = new Ended(
                    reason,
                    message,
                    last == null ? confirmed : last.tick,
                    last == null ? OptionalLong.empty() : OptionalLong.of(last.hash));
            history.end(new Ending(reason, ended.tick(), ended.hash(), message));
            for (MatchParticipant participant : participants) {
                if (participant.channel != null) {
                    participant.channel.sendByStream();
                }
                participant.member.send(ended);
            }
        }
    }
}
