package dev.evenstep.room;

import dev.evenstep.Dice;
import dev.evenstep.MatchResult;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.lobby.MatchOutcome;
import dev.evenstep.lobby.Member;
import dev.evenstep.lobby.Reservation;
import dev.evenstep.lobby.RoomLobby;
import dev.evenstep.match.Match;
import dev.evenstep.match.MatchContext;
import dev.evenstep.match.ResultCollector;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.ResultClaim;
import dev.evenstep.protocol.Serializer;
import dev.evenstep.protocol.ValueCodec;
import dev.evenstep.replication.ReplicatedMatch;
import dev.evenstep.rollback.InputSyncMatch;
import dev.evenstep.time.Nanos;
import dev.evenstep.transport.p2p.PeerIntroducer;
import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Starts a room's matches, one after another, and takes the room back to its lobby when each is over. */
final class MatchRunner {

    private final RoomLobby lobby;
    private final PeerIntroducer peers;
    private final LongSupplier random;

    private @Nullable Match<?> match;

    /** That of the last match, for as long as it waits for the players' claims. */
    private @Nullable ResultCollector unreported;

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
            unreported = match.results();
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
                .begin(lobby.members(), now);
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

    /** The wait counts from the first call. */
    boolean isReservationOverdue(long now) {
        Optional<Reservation> awaited = awaitedReservation();
        awaited.ifPresent(reservation ->
                reservationDeadline = Math.min(reservationDeadline, now + reservation.waitSeconds() * Nanos.SECOND));
        return awaited.isPresent() && now > reservationDeadline;
    }

    void onClaim(Member from, ResultClaim claim, long now) {
        Match<?> running = current();
        ResultCollector results = running == null ? unreported : running.results();
        if (results != null) {
            results.onClaim(from, claim);
        }
        collectResult(now);
    }

    /** Reports the last match's result if it is due, and returns whether none is left to report. */
    boolean collectResult(long now) {
        if (current() == null && unreported != null && unreported.update(now)) {
            unreported = null;
        }
        return unreported == null;
    }

    /** Reports the last match's result with the claims that have come. */
    void reportNow() {
        if (current() == null && unreported != null) {
            unreported.reportNow();
            unreported = null;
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
        MatchContext context = MatchContext.of(lobby, setup, originMicros, () -> ++lastRun);
        match = setup.rules().mode().hasViews() ? new ReplicatedMatch(context) : new InputSyncMatch(context, peers);
        return match;
    }

    void serialize(Serializer io, long now) throws MalformedException {
        seededMatches = io.number(seededMatches);
        lastRun = io.number(lastRun);
        hasPlayed = io.flag(hasPlayed);
        reservationDeadline = io.number(reservationDeadline);
        if (io.flag(match != null)) {
            Setup setup = io.field(match, running -> running.context().setup(), ValueCodec.SETUP);
            long originMicros = io.number(match == null ? 0 : match.context().originMicros());
            (match == null ? create(setup, originMicros) : match).serialize(io, lobby, now);
        }
    }
}
