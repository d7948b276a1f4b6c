package dev.evenstep.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.evenstep.Dice;
import dev.evenstep.Lobby;
import dev.evenstep.Mode;
import dev.evenstep.Stats;
import dev.evenstep.games.counter.Counter;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.PeerIntroduction;
import dev.evenstep.protocol.Message.PeerOffer;
import dev.evenstep.protocol.Message.PeerRoundTrip;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Two players 20 ms from each other, and 80 ms from their server. */
class DirectPathsTest {
    private static final int TICKS = 3000;
    private static final Profile NEAR = Profile.rtt(40);

    private static Plan<Counter> duel() {
        return Simulation.of(Counter.TYPE).rules(r -> r.withTickLimit(TICKS)).player(1, m -> m.clockRate(1.001));
    }

    private static Plan<Counter> apart() {
        return duel().onServer()
                .link(Profile.rtt(160))
                .directLink(NEAR)
                .everyPlayer(m -> m.options().direct(true));
    }

    private static double resimulation(Plan<Counter> plan) {
        var match = plan.start();
        Checks.finishesInSync(match);
        return match.players().stream()
                        .mapToDouble(player -> player.stats().resimulatedTicks())
                        .average()
                        .orElseThrow()
                / TICKS;
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void resimulationFallsToThatOfAHostedDuel(int delay) {
        double hosted = resimulation(duel().link(NEAR).delay(delay));

        assertThat(resimulation(apart().delay(delay))).isCloseTo(hosted, within(0.02));
        assertThat(resimulation(apart().delay(delay).directLink(Profile.rtt(500))))
                .isGreaterThan(hosted + 0.3);
    }

    @Test
    void aCutPathIsLeftWithoutAStallAndTakenAgainWhenItReturns() {
        var match = apart().start();
        var player = match.player(0);
        match.runUntilTick(600);
        assertThat(player.stats().path()).isEqualTo(Stats.Path.DIRECT);
        assertThat(player.stats().rttMillis()).isCloseTo(40, within(2.0));
        int directDelay = player.stats().delay();

        player.cutDirect(Duration.ofSeconds(10));
        match.runFor(Duration.ofSeconds(9));
        assertThat(player.stats().path()).isEqualTo(Stats.Path.UDP);
        assertThat(player.stats().delay()).isGreaterThan(directDelay);

        Checks.finishesInSync(match);
        assertThat(player.stats().path()).isEqualTo(Stats.Path.DIRECT);
        assertThat(match.players()).allMatch(each -> each.stats().stalledTicks() == 0);
    }

    @Test
    void aPlayerThatMovesIsIntroducedAgain() {
        var match = apart().start();
        match.runUntilTick(300);
        match.player(1).changeAddress();
        Checks.finishesInSync(match);

        assertThat(match.players()).allMatch(player -> player.stats().path() == Stats.Path.DIRECT);
    }

    @Test
    void aLateJoinersShortPingIsPublishedSoItsQuickerPathIsUsed() {
        var match = duel().players(3)
                .freeSeats(1)
                .onServer()
                .link(Profile.rtt(16))
                .directLink(Profile.rtt(20))
                .player(0, m -> m.options().direct(true))
                .start();
        match.runUntilTick(300);
        var joiner = match.join(m -> m.options().direct(true));
        match.runFor(Duration.ofSeconds(10));

        assertThat(joiner.net().lobby().orElseThrow().members())
                .extracting(Lobby.Member::pingMillis)
                .containsExactly(16, 16, 16);
        assertThat(match.player(0).stats().path()).isEqualTo(Stats.Path.DIRECT);
        assertThat(joiner.stats().path()).isEqualTo(Stats.Path.DIRECT);
    }

    @Test
    void aPathThatIsSlowerThanTheRoomIsNotUsed() {
        var match = apart().directLink(Profile.rtt(400)).start();
        match.runUntilTick(600);

        assertThat(match.world
                        .peerNetwork
                        .wire(match.player(0).transport, match.player(1).transport)
                        .deliveredBytes())
                .isPositive();
        assertThat(match.players()).allMatch(player -> player.stats().path() == Stats.Path.UDP);
    }

    @Test
    void anAddressThatNeverAnswersGetsTenSmallProbes() {
        var match = apart().freeSeats(1).lobby();
        match.join(machine -> {}).cutDirect(Duration.ofHours(1));
        match.runFor(Duration.ofMinutes(1));

        Stats.Traffic sent = match.world
                .peerNetwork
                .wire(match.player(0).transport, match.player(1).transport)
                .sent();
        assertThat(sent.sentPackets()).isEqualTo(10);
        assertThat(sent.sentBytes()).isEqualTo(400);
    }

    @Test
    void otherCellsOnTheDirectPathOnlyCauseRollbacks() {
        var match = apart().delay(4).freeSeats(1).lobby();
        var liar = match.join(machine -> {});
        var told = new ArrayList<Message>();
        liar.transport.onMessage = Checks.decodingTo(told);
        match.startMatch();
        match.runUntilTick(300);
        long honest = match.player(0).stats().restores();
        var keys = (PeerIntroduction) told.stream()
                .filter(PeerIntroduction.class::isInstance)
                .findFirst()
                .orElseThrow();
        var forger = new Forger(keys.sendKey(), keys.link(), 0);
        var dice = new Dice(1);
        match.world.peerNetwork.wire(liar.transport, match.player(0).transport).tap(datagram -> {
            byte[] plaintext = forger.open(datagram);
            // Mostly the newest cell is changed, and now and then anything after the link's own byte.
            int at = dice.nextInt(4) > 0 ? plaintext.length - 1 : dice.nextInt(plaintext.length);
            plaintext[at] ^= (byte) (at == 0 ? 0 : 1 + dice.nextInt(255));
            return forger.seal(plaintext, 0);
        });

        Checks.finishesInSync(match);
        assertThat(match.player(0).stats().restores()).isGreaterThan(honest + 100);
    }

    @ParameterizedTest
    @CsvSource({
        "ROLLBACK, true, false, false",
        "ROLLBACK, false, false, false",
        "ROLLBACK, true, true, true",
        "LOCKSTEP, true, true, false",
        "AUTHORITATIVE, true, true, false"
    })
    void anAddressIsToldOnlyBetweenRollbackPlayersWhoBothChoseIt(
            Mode mode, boolean first, boolean second, boolean told) {
        var match = apart().rules(r -> r.withSeats(3).withMode(mode))
                .freeSeats(2)
                .player(0, m -> m.options().direct(false))
                .lobby();
        var heard = new ArrayList<ByteArrayOutputStream>();
        match.join(m -> m.options().direct(first));
        match.join(m -> m.options().direct(second));
        match.join(m -> m.options().spectate(Duration.ZERO));
        for (Player<?> player : match.players()) {
            var plaintext = new ByteArrayOutputStream();
            heard.add(plaintext);
            player.transport.onMessage = plaintext::writeBytes;
        }
        match.runFor(Duration.ofSeconds(2));
        for (int i = 0; i < heard.size(); i++) {
            var forger = new Forger(match.player(i), Direction.DOWN);
            ByteArrayOutputStream plaintext = heard.get(i);
            match.player(i).transport.down.tap(datagram -> {
                plaintext.writeBytes(forger.open(datagram));
                return datagram;
            });
        }
        match.startMatch();
        match.runUntilTick(120);

        for (int hearer = 0; hearer < heard.size(); hearer++) {
            for (int other = 0; other < heard.size(); other++) {
                String address = new String(
                        match.player(other).transport.endpoint().address().toArray(), StandardCharsets.ISO_8859_1);
                assertThat(heard.get(hearer)
                                .toString(StandardCharsets.ISO_8859_1)
                                .contains(address))
                        .as("player %d has the address of %d", hearer, other)
                        .isEqualTo(told && hearer * other == 2);
            }
        }
    }

    @Test
    void aPathAboutAsQuickAsTheRoomIsNotSwitchedOnAndOff() {
        var match = apart().link(Profile.of(20, 3, 0))
                .directLink(Profile.of(41, 15, 0.02))
                .start();
        var sent = new ArrayList<Message>();
        match.player(0).transport.onSent = Checks.decodingTo(sent);
        Checks.finishesInSync(match);

        assertThat(sent).filteredOn(PeerRoundTrip.class::isInstance).hasSizeBetween(1, 6);
    }

    @Test
    void aPlayerThatRestartsAgainAndAgainIsIntroducedFiveTimesAMinute() {
        var match = apart().freeSeats(1).lobby();
        var told = new ArrayList<Message>();
        match.player(0).transport.onMessage = Checks.decodingTo(told);
        var other = match.join(machine -> {});
        for (int restart = 0; restart < 20; restart++) {
            match.runFor(Duration.ofSeconds(3));
            other.crash();
            other.restart();
        }

        assertThat(told).filteredOn(PeerIntroduction.class::isInstance).hasSizeBetween(3, 5);
    }

    @Test
    void aPathThatDidNotOpenInTheLobbyIsTriedAgainAtTheStart() {
        var match = apart().freeSeats(1).lobby();
        match.join(machine -> {}).cutDirect(Duration.ofSeconds(5));
        match.runFor(Duration.ofSeconds(10));
        match.startMatch();
        match.runUntilTick(60);

        assertThat(match.player(0).stats().path()).isEqualTo(Stats.Path.DIRECT);
    }

    @Test
    void theRoomIsOfferedNoAddressUntilItsModeHasAUseForIt() {
        var room = apart().rules(r -> r.withMode(Mode.LOCKSTEP)).freeSeats(1).lobby();
        var sent = new ArrayList<Message>();
        room.join(machine -> {}).transport.onSent = Checks.decodingTo(sent);
        room.runFor(Duration.ofSeconds(2));
        assertThat(sent).isNotEmpty().noneMatch(PeerOffer.class::isInstance);

        room.player(0).net().rules(Counter.TYPE.rules());
        room.runFor(Duration.ofSeconds(2));
        assertThat(sent).anyMatch(PeerOffer.class::isInstance);
    }
}
