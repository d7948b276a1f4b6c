package dev.evenstep.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.Bytes;
import dev.evenstep.Effect;
import dev.evenstep.Ending.Reason;
import dev.evenstep.Fields;
import dev.evenstep.GameType;
import dev.evenstep.Mode;
import dev.evenstep.Netplay;
import dev.evenstep.Tick;
import dev.evenstep.View;
import dev.evenstep.Viewable;
import dev.evenstep.replay.BadReplayException;
import dev.evenstep.replay.Replay;
import dev.evenstep.replay.playback.SeekableReplay;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever a game's code throws, and wherever, is shown as the game's fault. Nothing else is. */
class GameCallGuardTest {
    private static final String MESSAGE = "planted";
    private static final GameType<Probe> SOUND = type((method, ticks) -> {});

    private final RecordedEvents heard = new RecordedEvents();

    /** Tells {@code called} the name of each of its methods that runs, and how many ticks it has had. */
    private static final class Probe implements Viewable {
        private final BiConsumer<String, Integer> called;
        private int ticks;

        Probe(BiConsumer<String, Integer> called) {
            this.called = called;
            called.accept("factory", 0);
        }

        @Override
        public void step(Tick tick) {
            called.accept("step", ticks++);
            tick.emit(0, 0, ticks);
        }

        @Override
        public void fields(Fields f) {
            called.accept("fields", ticks);
            ticks = f.int32("ticks", ticks);
        }

        @Override
        public int parts() {
            called.accept("parts", ticks);
            return 1;
        }

        @Override
        public void part(int part, View view) {
            called.accept("part", ticks);
            ticks = view.int32("ticks", ticks);
        }

        @Override
        public int priority(int part, int seat) {
            called.accept("priority", ticks);
            return seat == SPECTATOR ? 1 : PREDICTED;
        }

        @Override
        public boolean hears(Effect effect, int seat) {
            called.accept("hears", ticks);
            return true;
        }

        @Override
        public void predict(Tick tick, List<Integer> seats) {
            called.accept("predict", ticks++);
            tick.emit(0, 0, ticks);
        }
    }

    private static GameType.Builder<Probe> builder(BiConsumer<String, Integer> called) {
        return GameType.builder("probe", setup -> new Probe(called))
                .modes(Mode.values())
                .seats(1, 4)
                .bot((setup, seat) -> (game, input) -> {
                    called.accept("bot", game.ticks);
                    input.putByte(input.tick() / 7);
                });
    }

    private static GameType<Probe> type(BiConsumer<String, Integer> called) {
        return builder(called).build();
    }

    /** Throws an error of a kind that no list of expected ones would name. */
    private static BiConsumer<String, Integer> throwingIn(String broken, int from) {
        return (method, ticks) -> {
            if (method.equals(broken) && ticks >= from) {
                throw new InternalError(MESSAGE);
            }
        };
    }

    private static Plan<Probe> plan(GameType<Probe> type, Mode mode) {
        return Simulation.of(type)
                .link(Profile.WIFI)
                .rules(r -> r.withMode(mode).withTickLimit(400));
    }

    private static String report(Player<?> player) {
        String message = player.ending().message();
        return new String(
                player.files()
                        .get(message.substring(message.indexOf("failure-")))
                        .toArray(),
                UTF_8);
    }

    private void assertFailed(Player<?> player) {
        assertThat(player.ending().reason()).isEqualTo(Reason.GAME_ERROR);
        assertThat(player.ending().message()).contains(MESSAGE, "(GameCallGuardTest.java:");
        assertThat(player.net().phase()).isEqualTo(Netplay.Phase.LOBBY);
        assertThat(heard.thrown).singleElement().isInstanceOf(InternalError.class);
        assertThat(report(player))
                .contains("InternalError: " + MESSAGE, "at " + getClass().getName());
    }

    @ParameterizedTest
    @CsvSource({
        "ROLLBACK, factory, 0",
        "ROLLBACK, fields, 0",
        "ROLLBACK, fields, 100",
        "ROLLBACK, fields, 400",
        "ROLLBACK, bot, 100",
        "LOCKSTEP, factory, 0",
        "LOCKSTEP, fields, 100",
        "LOCKSTEP, bot, 100",
        "AUTHORITATIVE, factory, 0",
        "AUTHORITATIVE, parts, 0",
        "AUTHORITATIVE, part, 100",
        "AUTHORITATIVE, priority, 100",
        "AUTHORITATIVE, predict, 100",
        "AUTHORITATIVE, bot, 100",
        "ELECTED, factory, 0",
        "ELECTED, step, 100",
        "ELECTED, fields, 100",
        "ELECTED, hears, 100"
    })
    void aMemberWhoseGameThrowsGetsTheExceptionAndAReportWhileTheOthersPlayOn(Mode mode, String method, int from) {
        var match = plan(SOUND, mode)
                .players(3)
                .onServer()
                .player(
                        0,
                        m -> m.forked(type(throwingIn(method, from))).options().events(heard))
                .start();
        match.runFor(ofSeconds(20));

        assertFailed(match.player(0));
        assertThat(match.player(1).ending().reason()).isEqualTo(Reason.TICK_LIMIT);
    }

    @ParameterizedTest
    @CsvSource({"ROLLBACK, factory", "AUTHORITATIVE, factory", "ROLLBACK, fields"})
    void aLateJoinerWhoseGameThrowsIsTakenOutOfTheMatch(Mode mode, String method) {
        var match = plan(SOUND, mode)
                .players(3)
                .freeSeats(1)
                .rules(r -> r.withTickLimit(2000))
                .start();
        match.runUntilTick(400);
        Player<Probe> joiner = match.join(m -> m.forked(type(throwingIn(method, method.equals("fields") ? 100 : 0)))
                .options()
                .events(heard));
        match.runFor(ofSeconds(5));

        assertFailed(joiner);
        // The room no longer counts its seat as held, so one more departure leaves too few.
        match.player(1).net().close();
        match.runFor(ofSeconds(2));
        assertThat(match.player(0).ending().reason()).isEqualTo(Reason.LEFT);
    }

    /** The room cannot refuse such rules if it is a relay, or has another build of the game. */
    @Test
    void anElectedMemberThatHasNoBotForTheRulesGetsAGameError() {
        GameType<Probe> botless = GameType.builder("probe", setup -> new Probe((method, ticks) -> {}))
                .modes(Mode.values())
                .seats(1, 4)
                .build();
        var match = plan(SOUND, Mode.ELECTED)
                .rules(r -> r.withSeats(3).withBots(1))
                .onServer()
                .player(0, m -> m.forked(botless).controls((game, input) -> input.putByte(0)))
                .start();
        match.runFor(ofSeconds(10));

        assertThat(match.player(0).ending().reason()).isEqualTo(Reason.GAME_ERROR);
        assertThat(match.player(0).ending().message()).contains("probe has no bot");
    }

    @Test
    void theReportOfAPrivateStateHasNoMessage() {
        var broken = builder(throwingIn("fields", 100)).privateState().build();
        var match = plan(broken, Mode.ROLLBACK).start();
        match.runToEnd();

        assertThat(report(match.player(0))).contains("InternalError").doesNotContain(MESSAGE);
    }

    @ParameterizedTest
    @EnumSource(Mode.class)
    void afterAFactoryHasThrownOnASeatsSetupTheNextMatchIsPlayed(Mode mode) {
        var type = GameType.builder(
                        "picky",
                        setup -> new Probe(
                                throwingIn(setup.players().get(1).bytes().size() > 0 ? "factory" : "", 0)))
                .modes(Mode.values())
                .bot((setup, seat) -> (game, input) -> {})
                .build();
        var match = plan(type, mode)
                .player(1, m -> m.options().seatSetup(Bytes.of((byte) 9)).events(heard))
                .lobby();
        match.players().forEach(player -> player.net().rematch());
        match.runFor(ofSeconds(5));
        assertFailed(match.player(1));

        match.player(1).net().seatSetup(Bytes.EMPTY);
        match.startMatch();
        match.runToEnd();
        assertThat(match.players()).allMatch(player -> player.ending().reason() == Reason.TICK_LIMIT);
    }

    @Test
    void leavingWithAGameWhoseFieldsThrowIsAGameError() {
        var broken = new AtomicBoolean();
        var match = plan(
                        type((method, ticks) ->
                                throwingIn(broken.get() ? "fields" : "", 0).accept(method, ticks)),
                        Mode.ROLLBACK)
                .start();
        match.runUntilTick(100);
        broken.set(true);
        match.player(1).net().close();

        assertThat(match.player(1).ending().reason()).isEqualTo(Reason.GAME_ERROR);
    }

    @ParameterizedTest
    @CsvSource({"factory, 0", "fields, 0", "fields, 100", "fields, 401"})
    void anErrorFromAServersCopyLeavesTheMatchToTheMembers(String method, int from) {
        var match = plan(type(throwingIn(method, from)), Mode.ROLLBACK)
                .rules(r -> r.withTickLimit(900))
                .onServerWithGame()
                .everyPlayer(m -> m.forked(SOUND))
                .lobby();
        match.players().forEach(player -> player.net().rematch());
        match.runUntil(() -> match.player(0).confirmedTick() > 402);
        // The server's copy has not been hashed since tick 360, and is now saved.
        assertThat(match.moveRoom(ofMillis(100))).isTrue();
        match.runToEnd();

        assertThat(match.players()).allMatch(player -> player.ending().reason() == Reason.TICK_LIMIT);
    }

    @ParameterizedTest
    @CsvSource({"step", "fields", "part", "priority", "hears", "bot"})
    void anErrorFromAnAuthoritativeRoomsGameEndsTheMatchButNotTheRoom(String method) {
        var match = plan(type(throwingIn(method, 100)), Mode.AUTHORITATIVE)
                .rules(r -> r.withSeats(3).withBots(1))
                .onServer()
                .everyPlayer(m -> m.forked(SOUND))
                .start();
        match.runToEnd();
        match.runFor(ofSeconds(1));

        assertThat(match.player(0).ending().reason()).isEqualTo(Reason.GAME_ERROR);
        assertThat(match.player(0).net().phase()).isEqualTo(Netplay.Phase.LOBBY);
    }

    @ParameterizedTest
    @ValueSource(strings = {"fields", "factory"})
    void anErrorWhileAnAuthoritativeRoomMovesEndsTheMatchButNotTheRoom(String broken) {
        var moving = new AtomicBoolean();
        var match = plan(
                        type((method, ticks) ->
                                throwingIn(moving.get() ? broken : "", 0).accept(method, ticks)),
                        Mode.AUTHORITATIVE)
                .onServer()
                .everyPlayer(m -> m.forked(SOUND))
                .start();
        match.runUntilTick(70);
        moving.set(true);
        assertThat(match.moveRoom(ofMillis(100))).isTrue();
        match.runFor(ofSeconds(5));

        assertThat(match.player(0).ending().reason()).isEqualTo(Reason.GAME_ERROR);
        assertThat(match.player(0).net().phase()).isEqualTo(Netplay.Phase.LOBBY);
    }

    @ParameterizedTest
    @CsvSource({"ROLLBACK, fields", "ROLLBACK, step", "AUTHORITATIVE, part"})
    void aReplayStopsWhereItsGameThrows(Mode mode, String method) throws IOException {
        var file = new ByteArrayOutputStream();
        plan(SOUND, mode).player(1, m -> m.options().record(() -> file)).start().runToEnd();
        Replay replay = Replay.read(new ByteArrayInputStream(file.toByteArray()));

        SeekableReplay<Probe> playback = SeekableReplay.of(type(throwingIn(method, 100)), replay, heard);
        playback.playTo(400);

        assertThat(playback.isOver()).isTrue();
        assertThat(playback.failure().orElseThrow()).hasMessage(MESSAGE);
        assertThat(heard.thrown).containsExactly(playback.failure().orElseThrow());

        playback.seek(20);
        playback.playTo(50);
        assertThat(playback.tick()).isEqualTo(50);
        assertThat(playback.isOver()).isFalse();

        assertThatThrownBy(() -> SeekableReplay.of(type(throwingIn("factory", 0)), replay, heard))
                .isInstanceOf(BadReplayException.class)
                .hasMessageContaining(MESSAGE);
    }

    @ParameterizedTest
    @EnumSource(Mode.class)
    void theSimulatorThrowsWhatAConstructorDoes(Mode mode) {
        var refusal = new IllegalArgumentException("no such level");
        GameType<Probe> type = type((method, ticks) -> {
            throw refusal;
        });

        assertThatThrownBy(plan(type, mode)::start).isSameAs(refusal);
    }

    @Test
    void theSimulatorThrowsAViolationThatItFindsInAnAuthoritativeRoom() {
        var outside = new AtomicInteger();
        var type = Walkers.type(0, (game, tick) -> game.goals += outside.incrementAndGet());
        var match = Simulation.of(type).rules(r -> r.withTickLimit(200)).start();

        assertThatThrownBy(match::runToEnd).isInstanceOf(Violation.class).hasMessageContaining("same-as-offline");
    }
}
