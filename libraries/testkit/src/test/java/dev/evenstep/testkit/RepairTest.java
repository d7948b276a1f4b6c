package dev.evenstep.testkit;

import static dev.evenstep.testkit.Checks.finishesInSync;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.Controls;
import dev.evenstep.Desync;
import dev.evenstep.Dice;
import dev.evenstep.Ending;
import dev.evenstep.Events;
import dev.evenstep.Fields;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.InputFormat;
import dev.evenstep.Netplay;
import dev.evenstep.Tick;
import dev.evenstep.replay.Replay;
import dev.evenstep.replay.playback.InputLogPlayback;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What becomes of a member whose game goes wrong. */
class RepairTest {
    private static final int BAD_TICK = 601;

    /** 64 KiB of state, in which a fault stays where it fell. */
    private static final class Town implements Game {
        final int[] houses = new int[16 << 10];
        final Dice well = new Dice(1);
        private final boolean faulty;

        Town(boolean faulty) {
            this.faulty = faulty;
        }

        static GameType<Town> type(boolean faulty) {
            var format = InputFormat.held(2);
            return GameType.builder("town", setup -> new Town(faulty))
                    .input(format)
                    .seats(2, 4)
                    .bot((setup, seat) -> {
                        Controls<Toy> bot = Toy.bot(format, seat, 0.1);
                        return (game, input) -> bot.read(null, input);
                    })
                    .build();
        }

        @Override
        public void step(Tick tick) {
            IntStream.range(0, tick.seats())
                    .forEach(seat -> houses[seat] += tick.input(seat).getShort());
            houses[777] += faulty && tick.number() == BAD_TICK ? 5 : 0;
        }

        @Override
        public void fields(Fields f) {
            f.object("well", well);
            f.ints("houses", houses);
        }
    }

    private final RecordedEvents host = new RecordedEvents();

    private Plan<Town> town(int players, int faulty) {
        return Simulation.of(Town.type(false))
                .players(players)
                .link(Profile.of(50, 5, 0.01))
                .rules(r -> r.withTickLimit(1200))
                .player(0, m -> m.options().events(host))
                .player(faulty, m -> m.forked(Town.type(true)));
    }

    private static String report(Player<?> player) {
        return player.files().entrySet().stream()
                .filter(file -> file.getKey().endsWith(".txt"))
                .map(file -> new String(file.getValue().toArray(), UTF_8))
                .collect(Collectors.joining());
    }

    private static <G extends Game> InputLogPlayback<G> replayed(GameType<G> type, byte[] file) throws IOException {
        var playback = new InputLogPlayback<>(type, Replay.read(new ByteArrayInputStream(file)), Events.NONE);
        playback.playTo(Integer.MAX_VALUE);
        assertThat(playback.replay().damage()).isEmpty();
        return playback;
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void repairNamesTheOddPlayerAndMendsIt(int faulty) throws IOException {
        var recording = new ByteArrayOutputStream();
        var match = town(4, faulty)
                .player(faulty, m -> m.options().record(() -> recording))
                .start();
        Player<Town> odd = match.player(faulty);
        match.runUntil(() -> odd.game().houses[777] == 5);
        Duration corrupted = match.time();
        match.runUntil(() -> odd.game().houses[777] == 0 && odd.isPlaying() && odd.confirmedTick() > 660);

        assertThat(match.time().minus(corrupted)).isLessThan(ofSeconds(3));
        assertThat(host.desyncs).containsExactly(new Desync(600, 660, OptionalInt.of(odd.id())));
        assertThat(report(odd))
                .contains(
                        "last agreed tick: 600",
                        "game: town 1",
                        "build: Evenstep",
                        "[differing fields]\nhouses[777]: here 5, there 0\n\n[log]\n600 ",
                        "\n659 ");
        finishesInSync(match);
        assertThat(match.player(1).stats().stalledTicks()).isZero();

        InputLogPlayback<Town> playback = replayed(Town.type(false), recording.toByteArray());
        assertThat(playback.firstDifference()).isEmpty();
        assertThat(odd.ending().hash()).hasValue(playback.hash());
    }

    @Test
    void withTwoPlayersNobodyIsBlamedAndBothReport() {
        var match = town(2, 1).start();
        match.runToEnd();

        assertThat(host.desyncs).containsExactly(new Desync(600, 660, OptionalInt.empty()));
        assertThat(match.players())
                .extracting(player -> player.ending().reason())
                .containsOnly(Ending.Reason.DESYNC);
        assertThat(report(match.player(0))).contains("no majority", "houses[777]: here 0, there 5");
        assertThat(report(match.player(1))).contains("no majority", "houses[777]: here 5, there 0");
    }

    @Test
    void aMemberWithManySeatsHasOneVote() {
        var match = town(4, 1).player(1, m -> m.options().seats(3)).start();
        match.runToEnd();

        assertThat(host.desyncs).extracting(Desync::blamed).containsExactly(OptionalInt.empty());
    }

    @Test
    void aSpectatorsMismatchAffectsOnlyThatSpectator() {
        var match = town(2, 2).start();
        Player<Town> spectator = match.join(m -> m.options().spectate(Duration.ZERO));
        finishesInSync(match);

        assertThat(host.desyncs).isEmpty();
        assertThat(report(spectator)).contains("houses[777]: here 5, there 0");
    }

    @Test
    void aGameThatIsAlwaysWrongIsPutOutAndTheOthersPlayOn() {
        var match = Simulation.of(Toy.HELD)
                .players(3)
                .link(Profile.WIFI)
                .rules(r -> r.withTickLimit(1200))
                .player(2, m -> m.forked(Toy.with((toy, tick) -> toy.sum++)))
                .start();
        match.runToEnd();

        assertThat(match.players())
                .extracting(player -> player.ending().reason())
                .containsExactly(Ending.Reason.TICK_LIMIT, Ending.Reason.TICK_LIMIT, Ending.Reason.DESYNC);
    }

    @Test
    void aGameThatFinishesAloneIsRepairedAndPlaysOn() {
        var match = Simulation.of(Toy.HELD)
                .players(3)
                .link(Profile.WIFI)
                .rules(r -> r.withTickLimit(900))
                .player(
                        2,
                        m -> m.forked(Toy.with((toy, tick) -> {
                            if (tick.number() == 400) {
                                tick.finish();
                            }
                        })))
                .start();
        finishesInSync(match);

        assertThat(match.player(0).awaySince(2)).isEmpty();
    }

    @Test
    void aSnapshotThatTheWitnessDisputesIsNotUsed() {
        // With hashes this rare, the host is wrong and nobody knows it yet. As the nearest, it is asked first.
        var match = town(4, 0).freeSeats(1).rules(r -> r.withHashInterval(3600)).start();
        match.runUntilTick(700);
        Player<Town> joiner = match.join(m -> {});
        match.runUntil(joiner::isPlaying);

        assertThat(match.player(0).game().houses[777]).isEqualTo(5);
        assertThat(joiner.game().houses[777]).isZero();
    }

    private static GameType<Toy> throwingOn(int number) {
        return Toy.with((toy, tick) -> {
            if (tick.number() == number) {
                throw new IllegalStateException("no such tile");
            }
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {500, 50_000})
    void aStepThatThrowsEndsThatMembersMatchWithAReplayThatReproducesIt(int tick) throws IOException {
        var match = Simulation.of(Toy.HELD)
                .players(3)
                .link(Profile.WIFI)
                .rules(r -> r.withTickLimit(tick + 2400))
                .player(1, m -> m.forked(throwingOn(tick)))
                .start();
        match.runUntil(() -> match.player(1).net().ending().isPresent());
        match.runFor(Duration.ofSeconds(1));
        long sentToPlayer = match.player(1).inbound().sentBytes();
        match.runFor(Duration.ofSeconds(10));
        assertThat(match.player(1).inbound().sentBytes())
                .as("the room goes on answering its pings")
                .isGreaterThan(sentToPlayer + 1000);
        match.runToEnd();

        assertThat(match.players())
                .extracting(player -> player.ending().reason())
                .containsExactly(Ending.Reason.TICK_LIMIT, Ending.Reason.GAME_ERROR, Ending.Reason.TICK_LIMIT);
        assertThat(match.player(1).net().phase()).isEqualTo(Netplay.Phase.LOBBY);
        var file = match.player(1).files().entrySet().iterator().next();
        assertThat(match.player(1).ending().message())
                .contains("tick " + tick, "no such tile (RepairTest.java:", file.getKey());
        InputLogPlayback<Toy> playback =
                replayed(throwingOn(tick), file.getValue().toArray());
        assertThat(playback.failure().orElseThrow()).hasMessage("no such tile");
        assertThat(playback.tick()).isEqualTo(tick + 1);
        // The replay that is always kept does not grow with the match.
        assertThat(playback.replay().start() > 0).isEqualTo(tick > 1000);
    }

    @Test
    void theListenerIsGivenWhatTheStepThrewOnce() {
        var heard = new RecordedEvents();
        Simulation.of(throwingOn(50))
                .link(Profile.FAR)
                .player(1, m -> m.options().events(heard))
                .start()
                .runToEnd();

        assertThat(heard.thrown).extracting(Throwable::getMessage).containsExactly("no such tile");
    }

    @Test
    void aNullFieldIsNamed() {
        class Named implements Game {
            String name = "";

            @Override
            public void step(Tick tick) {
                name = tick.number() < 50 ? "" : null;
            }

            @Override
            public void fields(Fields f) {
                name = f.string("name", name);
            }
        }
        var match = Simulation.of(
                        GameType.builder("named", setup -> new Named()).build())
                .everyPlayer(m -> m.controls((game, input) -> {}))
                .start();

        match.runToEnd();

        assertThat(match.player(0).ending().message()).contains("'name' is null");
    }

    @Test
    void aMatchThatNeverEndsFailsItsTestInsteadOfHangingIt() {
        var type = GameType.builder("endless", Toy.HELD::create).tickRate(10).build();
        var match = Simulation.of(type)
                .everyPlayer(m -> m.controls((game, input) -> {}))
                .start();

        assertThatThrownBy(match::runToEnd).isInstanceOf(Violation.class).hasMessageContaining("withTickLimit");
    }

    @Test
    void whenEveryonesStepThrowsEveryoneHasTheReplay() {
        var match = Simulation.of(throwingOn(500)).link(Profile.FAR).start();
        match.runToEnd();

        assertThat(match.players()).allSatisfy(player -> {
            assertThat(player.ending().reason()).isEqualTo(Ending.Reason.GAME_ERROR);
            assertThat(player.files()).hasSize(1);
        });
    }

    @Test
    void aThrowThatOnlyAWrongPredictionCausesDoesNoHarm() {
        var thrown = new AtomicInteger();
        var type = Toy.with((toy, tick) -> {
            if (tick.input(1).getByte() != (tick.number() < 2 ? 0 : tick.number() / 20)) {
                thrown.incrementAndGet();
                throw new IllegalStateException();
            }
        });
        var match = Simulation.of(type)
                .link(Profile.FAR)
                .delay(2)
                .rules(r -> r.withTickLimit(600))
                .player(1, m -> m.controls((game, input) -> input.putByte(input.tick() / 20)))
                .start();
        finishesInSync(match);

        assertThat(thrown).hasValueGreaterThan(20);
    }

    @Test
    void aLateJoinersReplaySeeksAnywhere() throws IOException {
        var recording = new ByteArrayOutputStream();
        var whole = new ByteArrayOutputStream();
        var match = Simulation.of(Toy.HELD)
                .rules(r -> r.withTickLimit(3000))
                .player(0, m -> m.options().record(() -> whole))
                .start();
        match.runUntilTick(700);
        match.join(m -> m.options().spectate(Duration.ZERO).record(() -> recording));
        match.runUntil(match.player(2)::isPlaying);
        finishesInSync(match);
        InputLogPlayback<Toy> late = replayed(Toy.HELD, recording.toByteArray());
        int start = late.replay().start();

        assertThat(start).isBetween(700, 720);
        for (int tick : new int[] {2000, 0, 2999, 1337, 1336, 9999}) {
            var straight = new InputLogPlayback<>(
                    Toy.HELD, Replay.read(new ByteArrayInputStream(whole.toByteArray())), Events.NONE);
            straight.playTo(Math.max(start, tick));
            late.seek(tick);
            assertThat(List.of(late.tick(), late.hash())).isEqualTo(List.of(straight.tick(), straight.hash()));
        }
    }

    @Test
    void aDisputeWaitsForAVoterThatIsBrieflyAway() {
        var match = town(3, 1).start();
        match.runUntilTick(520);
        match.player(2).outage(ofSeconds(4), Direction.BOTH);
        finishesInSync(match);

        assertThat(host.desyncs)
                .extracting(Desync::blamed)
                .containsExactly(OptionalInt.of(match.player(1).id()));
    }

    @Test
    void aJoinerThatCannotVoteDoesNotSpoilAMajority() {
        var match = town(4, 1).freeSeats(1).start();
        match.runUntilTick(635);
        Player<Town> joiner = match.join(m -> {});
        match.runUntil(joiner::isPlaying);
        finishesInSync(match);

        assertThat(host.desyncs)
                .extracting(Desync::blamed)
                .containsExactly(OptionalInt.of(match.player(1).id()));
    }

    @Test
    void aFailedAssertionIsAFailureOfTheGameToo() {
        var match = Simulation.of(
                        Toy.with((toy, tick) -> assertThat(tick.number()).isLessThan(50)))
                .start();
        match.runToEnd();

        assertThat(match.player(1).ending().reason()).isEqualTo(Ending.Reason.GAME_ERROR);
    }
}
