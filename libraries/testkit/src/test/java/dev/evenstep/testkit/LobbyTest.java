package dev.evenstep.testkit;

import static dev.evenstep.testkit.Checks.finishesInSync;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;
import dev.evenstep.Lobby;
import dev.evenstep.Mode;
import dev.evenstep.Netplay;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.Setup;
import java.time.Duration;
import java.util.HashSet;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class LobbyTest {
    private final RecordedEvents host = new RecordedEvents();
    private final RecordedEvents guest = new RecordedEvents();

    private Plan<Toy> plan() {
        return Simulation.of(Toy.HELD)
                .link(Profile.FAR)
                .rules(r -> r.withTickLimit(60))
                .player(0, m -> m.options().events(host).name("Ada"))
                .player(1, m -> m.options().events(guest).name(" \u001b[2JBob\u202e\n the\tGreat "));
    }

    private static Lobby lobbyOf(Simulation<?> room) {
        room.runFor(ofSeconds(2));
        return room.player(0).net().lobby().orElseThrow();
    }

    @Test
    void showsMembersWithCleanNamesAndTheirPing() {
        Lobby lobby = lobbyOf(plan().lobby());

        assertThat(lobby.members()).extracting(Lobby.Member::name).containsExactly("Ada", "[2JBob the Great");
        assertThat(lobby.members().get(1).pingMillis()).isBetween(160, 200);
        assertThat(lobby.owner()).isEqualTo(lobby.members().get(0).id());
    }

    @Test
    void anyChangeClearsReadyMarksEvenThoseOnTheirWay() {
        var room = plan().lobby();
        room.player(0).net().ready(true);
        assertThat(lobbyOf(room).members()).extracting(Lobby.Member::ready).containsExactly(true, false);

        room.player(1).net().ready(true);
        room.player(0).net().rules(Toy.HELD.rules().withMode(Mode.LOCKSTEP));

        assertThat(lobbyOf(room).members()).extracting(Lobby.Member::ready).containsExactly(false, false);
    }

    @Test
    void aStartNeedsEverySeatReady() {
        var room = plan().lobby();
        room.player(0).net().ready(true);
        room.player(0).net().start();
        room.runFor(ofSeconds(1));

        assertThat(host.refusals).containsExactly(Reason.NOT_READY);
        assertThat(room.player(0).net().phase()).isEqualTo(Netplay.Phase.LOBBY);
    }

    @Test
    void onlyTheOwnerRulesKicksStartsAndSetsTheMatchUp() {
        var room = plan().lobby();
        Netplay<Toy> net = room.player(1).net();
        net.rules(Toy.HELD.rules().withWindow(3));
        net.kick(lobbyOf(room).owner());
        net.start();
        net.ownerSetup(Bytes.of((byte) 1));

        assertThat(lobbyOf(room).rules().window()).isEqualTo(8);
        assertThat(lobbyOf(room).members()).hasSize(2);
        assertThat(guest.refusals).containsOnly(Reason.NOT_ALLOWED).hasSize(4);
    }

    @Test
    void rulesWithTooFewSeatsAreRefused() {
        var room = plan().lobby();
        room.player(0).net().rules(Toy.HELD.rules().withSeats(1));

        assertThat(lobbyOf(room).rules().seats()).isEqualTo(2);
        assertThat(host.refusals).containsExactly(Reason.BAD_RULES);
    }

    @Test
    void everyoneHasAllSetupBytesBeforeTheFirstTick() {
        var level = new byte[Limits.SETUP_BYTES];
        new SplittableRandom(1).nextBytes(level);
        var match = plan().player(0, m -> m.options().ownerSetup(Bytes.of(level)))
                .player(1, m -> m.options().seatSetup(Bytes.of((byte) 7)))
                .start();
        finishesInSync(match);

        Setup setup = match.player(1).net().setup();
        assertThat(setup).isEqualTo(match.player(0).net().setup());
        assertThat(setup.ownerBytes()).isEqualTo(Bytes.of(level));
        assertThat(setup.players()).extracting(Setup.Player::bytes).containsExactly(Bytes.EMPTY, Bytes.of((byte) 7));
    }

    @Test
    void allStartTogetherWhateverTheirRoundTrip() {
        var match = plan().link(Profile.rtt(400))
                .everyPlayer(m -> m.framesPerSecond(1000))
                .start();
        match.runUntil(() -> match.player(0).tick() + match.player(1).tick() > 0);
        Duration first = match.time();
        match.runUntil(() -> match.player(0).tick() * match.player(1).tick() > 0);

        assertThat(match.time().minus(first)).isLessThan(Duration.ofMillis(5));
    }

    @Test
    void aSeatWhoseDatagramsPassNeitherWayIsNeverReady() {
        var room = plan().lobby();
        room.player(1).blockUdp(Duration.ofHours(1), Direction.BOTH);
        room.player(1).transport.tunnels = false;
        room.startMatch();

        assertThat(room.player(0).isInMatch()).isFalse();
        assertThat(room.player(1).net().refusal()).isPresent();
    }

    @Test
    void inLockstepTheLargestDelayAppliesToAll() {
        var match = plan().rules(r -> r.withMode(Mode.LOCKSTEP))
                .player(0, m -> m.options().delay(3))
                .player(1, m -> m.options().delay(7))
                .start();

        assertThat(match.players()).extracting(player -> player.stats().delay()).containsExactly(7, 7);
    }

    @Test
    void twentyRematchesAreEachADifferentMatch() {
        var room = plan().link(Profile.AWFUL).lobby();
        var hashes = new HashSet<Long>();
        for (int i = 0; i <= 20; i++) {
            room.startMatch();
            finishesInSync(room);
            hashes.add(room.player(1).ending().hash().orElseThrow());
        }

        assertThat(hashes).hasSize(21);
    }

    @Test
    void readyMarksAreUsedUpByTheStart() {
        var match = plan().start();
        match.runUntil(() -> !match.player(0).isInMatch());

        assertThat(match.player(0).net().lobby().orElseThrow().canStart()).isFalse();
    }
}
