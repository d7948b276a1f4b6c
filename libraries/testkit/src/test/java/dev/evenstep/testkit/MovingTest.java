package dev.evenstep.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Bytes;
import dev.evenstep.Delivery;
import dev.evenstep.Events;
import dev.evenstep.Lobby;
import dev.evenstep.Mode;
import dev.evenstep.Netplay;
import dev.evenstep.games.counter.Counter;
import dev.evenstep.games.football.Football;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A room goes from one server to another while its members play. */
class MovingTest {
    private static final Duration TRANSFER = Duration.ofMillis(150);
    private static final int TICKS = 1200;

    private static Plan<Counter> plan(int players, Mode mode) {
        return Simulation.of(Counter.TYPE)
                .players(players)
                .onServer()
                .link(Profile.WIFI)
                .rules(r -> r.withMode(mode).withTickLimit(TICKS));
    }

    @ParameterizedTest
    @CsvSource({
        "2, ROLLBACK, false",
        "4, ROLLBACK, true",
        "2, LOCKSTEP, true",
        "3, LOCKSTEP, false",
        "4, AUTHORITATIVE, true"
    })
    void aMatchPausesForUnderTwoSecondsAndNobodyIsAwayOrLate(int players, Mode mode, boolean serverHasGame)
            throws IOException {
        var files = new ArrayDeque<ByteArrayOutputStream>();
        var plan = plan(players, mode).link(Profile.rtt(80)).record(() -> {
            files.push(new ByteArrayOutputStream());
            return files.element();
        });
        var match = (serverHasGame ? plan.onServerWithGame() : plan).start();
        match.runUntilTick(300);
        long late = match.players().stream()
                .mapToLong(player -> player.stats().lateInputs())
                .sum();
        Duration before = match.time();

        assertThat(match.moveRoom(TRANSFER)).isTrue();
        match.runUntil(() -> {
            assertThat(match.players()).allMatch(Player::isPlaying);
            return match.players().stream().allMatch(player -> player.confirmedTick() >= 420);
        });

        Duration pause = match.time().minus(before).minusSeconds(2);
        assertThat(pause).isBetween(TRANSFER, Duration.ofSeconds(2));
        Checks.finishesInSync(match);
        assertThat(match.players().stream()
                        .mapToLong(player -> player.stats().lateInputs())
                        .sum())
                .isEqualTo(late);
        assertThat(Checks.played(Counter.TYPE, files.element(), Events.NONE).tick())
                .isEqualTo(TICKS);
    }

    @ParameterizedTest
    @CsvSource({"ROLLBACK", "AUTHORITATIVE"})
    void membersThatHaveConnectedBeforehandAreSparedTheRoundTripsOfAHandshake(Mode mode) {
        assertThat(timeAcrossAMove(mode, Duration.ZERO).minus(timeAcrossAMove(mode, Duration.ofMillis(500))))
                .isGreaterThan(Duration.ofMillis(2 * 80));
    }

    private Duration timeAcrossAMove(Mode mode, Duration notice) {
        var match = plan(3, mode).link(Profile.rtt(80)).onServerWithGame().start();
        match.runUntilTick(300);
        Duration before = match.time();

        match.moveRoom(notice, TRANSFER);
        match.runUntilTick(420);

        Duration taken = match.time().minus(before);
        Checks.finishesInSync(match);
        return taken;
    }

    @Test
    void aLobbyKeepsItsOwnerSeatsAndReadyMarksAndThenStarts() {
        var room = plan(3, Mode.ROLLBACK).lobby();
        room.player(2).net().ready(true);
        room.runFor(Duration.ofSeconds(2));
        Lobby before = room.player(0).net().lobby().orElseThrow();

        assertThat(room.moveRoom(TRANSFER)).isTrue();
        room.runFor(Duration.ofSeconds(4));

        assertThat(room.player(1).net().lobby().orElseThrow())
                .usingRecursiveComparison()
                .ignoringFields("members.pingMillis")
                .isEqualTo(before);
        room.startMatch();
        Checks.finishesInSync(room);
    }

    @Test
    void aPlayerThatWasDeadDuringTheMoveTakesItsSeatBackThere() {
        var match = plan(3, Mode.ROLLBACK).start();
        match.runUntilTick(400);
        match.player(2).crash();
        match.runFor(Duration.ofSeconds(3));

        assertThat(match.moveRoom(TRANSFER)).isTrue();
        match.runFor(Duration.ofSeconds(2));
        match.player(2).restart();
        match.runUntil(match.player(2)::isPlaying);

        Checks.finishesInSync(match);
    }

    @Test
    void aNoteThatIsSentDuringTheMoveArrivesOnce() {
        var notes = new ArrayList<Bytes>();
        var match = plan(2, Mode.ROLLBACK)
                .player(
                        0,
                        m -> m.options().events(new Events() {
                            @Override
                            public void note(Lobby.Member from, Bytes bytes) {
                                notes.add(bytes);
                            }
                        }))
                .start();
        match.runUntilTick(100);
        Bytes note = Bytes.of(new byte[] {7});

        match.moveRoom(TRANSFER);
        match.player(1).net().send(Netplay.EVERYONE, note, Delivery.RELIABLE);
        Checks.finishesInSync(match);

        assertThat(notes).containsExactly(note);
    }

    @Test
    void anElectedMatchStaysWhereItIs() {
        var match = Simulation.of(Football.TYPE)
                .onServer()
                .rules(r -> r.withMode(Mode.ELECTED))
                .start();
        match.runUntilTick(30);

        assertThat(match.moveRoom(TRANSFER)).isFalse();
    }

    /** Players run on by direct paths during a move, and one is then given a new presence epoch behind its game. */
    @ParameterizedTest
    @ValueSource(ints = {0, 100, 250, 400})
    void aPlayerThatIsAheadOfTheRoomsClockFillsItsNewPresenceEpoch(int millisUntilReseating) {
        var match = Simulation.of(Counter.TYPE)
                .onServer()
                .link(Profile.BROADBAND)
                .directLink(Profile.LAN)
                .rules(r -> r.withTickLimit(600).withWindow(16))
                .everyPlayer(m -> m.options().direct(true))
                .start();
        match.runUntilTick(120);
        assertThat(match.moveRoom(Duration.ofMillis(300))).isTrue();
        match.runFor(Duration.ofMillis(millisUntilReseating));
        match.player(0).net().assign(match.player(1).id(), List.of(0));

        Checks.finishesInSync(match);
    }
}
