package dev.evenstep.room;

import dev.evenstep.Dice;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.lobby.Member;
import dev.evenstep.lobby.RoomLobby;
import dev.evenstep.match.Match;
import dev.evenstep.match.MatchContext;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Serializer;
import dev.evenstep.protocol.ValueCodec;
import dev.evenstep.replication.ReplicatedMatch;
import dev.evenstep.rollback.InputSyncMatch;
import dev.evenstep.time.Nanos;
import dev.evenstep.transport.p2p.PeerIntroducer;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Starts a room's matches, one after another, and takes the room back to its lobby when each is over. */
final class MatchRunner {

    private final RoomLobby lobby;
    private final PeerIntroducer peers;
    private final LongSupplier random;

    private @Nullable Match<?> match;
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
        } else if (!lobby.isAllReady(version)
                || lobby.seats().taken() + rules.views().bots() < fewest) {
            return Optional.of("The match starts when at least " + fewest + " seats are taken and all are ready.");
        }
        lobby.environment().check(rules);
        // A chosen seed gives the same series of matches each time, and still a different one at each rematch.
        long seed =
                rules.seed().isPresent() ? rules.seed().getAsLong() + Dice.mix(seededMatches++) : random.getAsLong();
        create(lobby.toSetup(seed), (now + rules.countdown().toNanos()) / Nanos.MICRO)
                .begin(lobby.members(), now);
        // The ready marks are used up, so nobody finds them still set when the match ends.
        lobby.nextVersion();
        return Optional.empty();
    }

    private Match<?> create(Setup setup, long originMicros) {
        MatchContext context = MatchContext.of(lobby, setup, originMicros, () -> ++lastRun);
        match = setup.rules().mode().hasViews() ? new ReplicatedMatch(context) : new InputSyncMatch(context, peers);
        return match;
    }

    void serialize(Serializer io, long now) throws MalformedException {
        seededMatches = io.number(seededMatches);
        lastRun = io.number(lastRun);
        if (io.flag(match != null)) {
            Setup setup = io.field(match, running -> running.context().setup(), ValueCodec.SETUP);
            long originMicros = io.number(match == null ? 0 : match.context().originMicros());
            (match == null ? create(setup, originMicros) : match).serialize(io, lobby, now);
        }
    }
}
