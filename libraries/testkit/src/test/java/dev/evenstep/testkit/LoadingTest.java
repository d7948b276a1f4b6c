package dev.evenstep.testkit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Bytes;
import dev.evenstep.Lobby;
import dev.evenstep.Mode;
import dev.evenstep.Netplay;
import dev.evenstep.Setup;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Between the lobby and tick 0: choosing, loading, and switching to another app. */
class LoadingTest {
    @ParameterizedTest
    @MethodSource("dev.evenstep.testkit.Orders#modesAndRates")
    void tickZeroWaitsForWhoeverIsLoadingAndTheOthersSeeWho(Mode mode, int tickRate, int frames) {
        var match = Orders.plan(mode, tickRate, frames)
                .players(3)
                .rules(r -> r.withTickLimit(2 * tickRate))
                .lobby();
        match.player(1).net().loading(true);
        match.startMatch();
        match.runFor(ofSeconds(40));

        assertThat(match.players()).extracting(Player::confirmedTick).containsOnly(0);
        assertThat(match.player(0).net().phase()).isEqualTo(Netplay.Phase.COUNTDOWN);
        assertThat(match.player(0).net().stillLoading())
                .extracting(Lobby.Member::id)
                .containsExactly(match.player(1).id());

        match.player(1).net().loading(false);
        match.runFor(ofMillis(800));
        assertThat(match.player(0).net().stillLoading()).isEmpty();
        assertThat(match.players()).extracting(Player::confirmedTick).containsOnly(0);
        Checks.finishesInSync(match);
    }

    @ParameterizedTest
    @CsvSource({"PRIVATE, 60", "LISTED, 30"})
    void theWaitIsBounded(Lobby.Access access, int seconds) {
        var match = Orders.plan(Mode.AUTHORITATIVE, 20, 60).lobby();
        match.player(0).net().access(access);
        match.player(1).net().loading(true);
        match.startMatch();
        match.runFor(ofSeconds(seconds - 1));
        assertThat(match.player(0).confirmedTick()).isZero();

        match.runFor(ofSeconds(4));
        assertThat(match.player(0).confirmedTick()).isPositive();
    }

    @ParameterizedTest
    @CsvSource({"40, 1048576", "600, 300"})
    void anOwnerMayTryLevelAfterLevelAndEveryoneReadsTheLastInTheLobby(int levels, int size) {
        var room = Orders.plan(Mode.LOCKSTEP, 30, 144).lobby();
        Bytes level = Bytes.EMPTY;
        for (int i = 1; i <= levels; i++) {
            var bytes = new byte[size];
            Arrays.fill(bytes, (byte) i);
            level = Bytes.of(bytes);
            room.player(0).net().ownerSetup(level);
            room.player(0)
                    .net()
                    .rules(room.player(0).net().lobby().orElseThrow().rules().withTickLimit(i));
            room.runFor(ofMillis(3000 / levels));
        }
        room.runFor(ofSeconds(30));

        Setup next = room.player(1).net().nextSetup().orElseThrow();
        assertThat(next.ownerBytes()).isEqualTo(level);
        assertThat(next.rules().tickLimit()).isEqualTo(levels);
        assertThat(room.players()).allMatch(player -> player.net().phase() == Netplay.Phase.LOBBY);
    }

    @ParameterizedTest
    @EnumSource
    void whoeverIsGivenASeatPlaysWithTheSetupBytesThatTheyChoseLast(Mode mode) {
        var room = Orders.plan(mode, 120, 30)
                .rules(r -> r.withTickLimit(30))
                .player(1, m -> m.options().seatSetup(Bytes.of((byte) 1)))
                .lobby();
        Player<Orders> substitute =
                room.join(m -> m.options().spectate(Duration.ZERO).seatSetup(Bytes.of((byte) 2)));
        room.runFor(ofSeconds(1));
        substitute.net().seatSetup(Bytes.of(new byte[40_000]));
        var sizes = new ArrayList<Integer>();
        for (Player<Orders> next : List.of(substitute, room.player(1), substitute)) {
            room.player(0).net().assign(next.id(), List.of(1));
            room.runFor(ofSeconds(1));
            room.startMatch();
            sizes.add(room.player(0).net().setup().players().get(1).bytes().size());
            room.runToEnd();
        }

        assertThat(sizes).containsExactly(40_000, 1, 40_000);
    }

    @ParameterizedTest
    @CsvSource({"0, 80", "1, 240", "0, 550"})
    void aMemberKeepsItsPlaceInTheLobbyWhileItsGameIsInTheBackground(int member, int seconds) {
        var room = Orders.plan(Mode.ROLLBACK, 60, 15)
                .rules(r -> r.withTickLimit(60))
                .lobby();
        room.player(member).freeze(ofSeconds(seconds));
        room.runFor(ofSeconds(seconds + 5));

        assertThat(room.player(0).net().isOwner()).isTrue();
        room.startMatch();
        Checks.finishesInSync(room);
    }
}
