package dev.evenstep.room;

import dev.evenstep.Dice;
import dev.evenstep.Ending;
import dev.evenstep.MatchResult;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.journal.JournalSection;
import dev.evenstep.journal.StoredRoom;
import dev.evenstep.lobby.BadRulesException;
import dev.evenstep.lobby.MatchOutcome;
import dev.evenstep.lobby.Member;
import dev.evenstep.lobby.Reservation;
import dev.evenstep.lobby.RoomLobby;
import dev.evenstep.match.Match;
import dev.evenstep.match.MatchContext;
import dev.evenstep.protocol.Codec;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.Ended;
import dev.evenstep.protocol.Message.ResultClaim;
import dev.evenstep.protocol.RecoveryReport;
import dev.evenstep.protocol.RecoveryReport.MatchProgress;
import dev.evenstep.protocol.Serializer;
import dev.evenstep.protocol.ValueCodec;
import dev.evenstep.replication.ReplicatedMatch;
import dev.evenstep.rollback.InputSyncMatch;
import dev.evenstep.time.Nanos;
import dev.evenstep.transport.p2p.PeerIntroducer;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts a room's matches, one after another, and takes the room back to its lobby when each is over. */
final class MatchRunner {

    private final RoomLobby lobby;
    private final PeerIntroducer peers;
    private final LongSupplier random;

    private @Nullable Match<?> match;

    /** The last match, until its result is stored and its members know how it ended. A recovered room must be able to tell them. */
    private @Nullable Match<?> ended;

    private boolean hasPlayed;

    /** When a reserved room stops waiting for its players. */
    private long reservationDeadline = Nanos.NEVER;

    private int seededMatches;
    private int lastRun;

    MatchRunner(RoomLobby lobby, PeerIntroducer peers, LongSupplier random) {
        this.lobby = lobby;
        this.peers = peers;
        this.random = random;
    }

    /** Null between matches. */
    @Nullable
    Match<?> current() {
        if (match != null && match.isOver()) {
            ended = match;
            match = null;
            lobby.seats().openAll();
            lobby.members().forEach(Member::onMatchEnded);
            lobby.nextVersion();
        }
        return match;
    }

    /** Starts a match with the lobby of that {@code version}, or says why not. */
    Optional<String> start(int version, long now) {
        Rules rules = lobby.rules();
        int fewest = lobby.game().variant(rules.variant()).minSeats();
        if (lobby.environment().isClosing()) {
            return Optional.of("The server is about to stop, and starts no more matches.");
        } else if (lobby.reservation().isPresent()
                && (hasPlayed || !lobby.toLobby().isFull())) {
            return Optional.of(
                    hasPlayed
                            ? "This room was reserved for one match."
                            : "This room was reserved, and waits for all of its players.");
        } else if (!lobby.isAllReady(version)
                || lobby.seats().taken() + rules.views().bots() < fewest) {
            return Optional.of("The match starts when at least " + fewest + " seats are taken and all are ready.");
        }
        lobby.environment().check(rules);
        reportNow();
        hasPlayed = true;
        // A chosen seed gives the same series of matches each time, and still a different one at each rematch.
        long seed =
                rules.seed().isPresent() ? rules.seed().getAsLong() + Dice.mix(seededMatches++) : random.getAsLong();
        create(lobby.toSetup(seed), (now + rules.countdown().toNanos()) / Nanos.MICRO)
                .begin(
                        lobby.members().stream()
                                .filter(member -> member.connection().hasReturned())
                                .toList(),
                        now);
        // The ready marks are used up, so nobody finds them still set when the match ends.
        lobby.nextVersion();
        return Optional.empty();
    }

    /** A reserved room has no owner to start its match. */
    void startIfReserved(long now) {
        if (awaitedReservation().isPresent()) {
            var unused = start(lobby.toLobby().version(), now);
        }
    }

    /** The room's reservation, until its match has begun. */
    Optional<Reservation> awaitedReservation() {
        return lobby.reservation().filter(reservation -> !hasPlayed);
    }

    /** A reserved room's wait for its players begins. */
    void onReserved(Reservation reservation, long now) {
        reservationDeadline = now + reservation.waitSeconds() * Nanos.SECOND;
    }

    boolean isReservationOverdue(long now) {
        return awaitedReservation().isPresent() && now > reservationDeadline;
    }

    void onClaim(Member from, ResultClaim claim, long now) {
        Stream.of(current(), ended)
                .filter(Objects::nonNull)
                .forEach(each -> each.results().onClaim(from, claim));
        collectResult(now);
    }

    /** Reports the last match's result if it is due, and returns whether none is left to report. */
    boolean collectResult(long now) {
        if (current() != null || ended == null) {
            return true;
        }
        boolean isStored = ended.results().update(now);
        if (isStored && ended.isEndKnownToAll()) {
            ended = null;
            lobby.journal().markRecordChanged();
        }
        return isStored;
    }

    /** Reports the last match's result with the claims that have come, and forgets that match. */
    void reportNow() {
        if (current() == null && ended != null) {
            ended.results().reportNow();
            ended = null;
        }
    }

    /** Brings a newcomer, or a member's new process, into any running match. */
    void enter(Member member, long now) {
        Match<?> running = current();
        if (running != null) {
            lobby.setupBytes().sendRunningMatch(running.context().setup(), member);
            running.enter(member, now);
        }
    }

    /** A member has returned to its recovered room. It may know of more than the journal did, or of less. */
    void onReport(Member member, RecoveryReport report, long now) throws MalformedException {
        Match<?> running = current();
        Optional<Integer> itsMatch = report.match().map(MatchProgress::matchId);
        Optional<Match<?>> known = Stream.<Match<?>>of(running, ended)
                .filter(each ->
                        each != null && itsMatch.equals(Optional.of(each.id())) && each.participantOf(member) != null)
                .findAny();
        if (known.isPresent()) {
            known.get().onReturned(member, report.match().orElseThrow(), now);
        } else if (itsMatch.isPresent()) {
            String message = "The room was recovered without your part in this match.";
            member.send(new Ended(new Ending(Ending.Reason.LEFT_BEHIND, 0, OptionalLong.empty(), message)));
        }
        if (running == null || known.equals(Optional.of(running))) {
            return;
        } else if (itsMatch.or(report::endedMatchId).equals(Optional.of(running.id()))) {
            running.leave(member, Ending.Reason.LEFT);
        } else {
            enter(member, now);
        }
    }

    /** For a room that is closing, before its members are gone. It tells the backend who came to a match that never began. */
    void reportIfUnplayed() {
        awaitedReservation().ifPresent(reservation -> {
            List<MatchResult.Seat> seats = IntStream.range(
                            0, reservation.roster().size())
                    .mapToObj(seat -> {
                        Optional<Member> holder = lobby.members().stream()
                                .filter(member -> member.seats().contains(seat))
                                .findFirst();
                        String subject = reservation.roster().get(seat).subject();
                        return new MatchResult.Seat(
                                seat, subject, holder.map(Member::name).orElse(""), holder.isPresent(), "");
                    })
                    .toList();
            lobby.environment()
                    .onResult(new MatchOutcome(
                            0,
                            reservation.reference(),
                            lobby.rules().variant(),
                            MatchResult.NOT_PLAYED,
                            0,
                            MatchResult.Verification.SERVER,
                            "",
                            seats));
        });
    }

    private Match<?> create(Setup setup, long originMicros) {
        MatchContext context = MatchContext.of(lobby, setup, originMicros, this::nextRun);
        match = setup.rules().mode().hasViews() ? new ReplicatedMatch(context) : new InputSyncMatch(context, peers);
        return match;
    }

    private int nextRun() {
        lobby.journal().markRecordChanged();
        return ++lastRun;
    }

    /** The match that the journal has, if any. */
    private @Nullable Match<?> journaled() {
        Match<?> latest = match == null ? ended : match;
        return latest != null && latest.isJournaled() ? latest : null;
    }

    void writeJournal(boolean whole) {
        Match<?> latest = journaled();
        if (latest != null) {
            latest.writeJournal(whole);
        }
    }

    /** Writes what {@link #recover} reads. */
    void serialize(Serializer io, long now) throws MalformedException {
        Match<?> latest = journaled();
        if (serializeCounts(io, latest != null) && latest != null) {
            io.number(latest.context().originMicros());
            latest.serialize(io, now);
        }
    }

    void recover(Serializer io, StoredRoom stored, long now) throws MalformedException {
        if (serializeCounts(io, false)) {
            Setup setup = ValueCodec.SETUP.decode(
                    stored.latest(JournalSection.Kind.MATCH_SETUP).content());
            BadRulesException.check(lobby.game(), setup.rules(), lobby.environment());
            Match<?> recovered = create(setup, io.number(0L));
            recovered.serialize(io, now);
            recovered.restore(stored, now);
        }
    }

    /** Returns whether a match follows. */
    private boolean serializeCounts(Serializer io, boolean hasMatch) throws MalformedException {
        seededMatches = io.number(seededMatches);
        lastRun = io.value(lastRun, Codec.varint(Integer.MAX_VALUE / 8));
        hasPlayed = io.flag(hasPlayed);
        reservationDeadline = io.number(reservationDeadline);
        return io.flag(hasMatch);
    }
}
