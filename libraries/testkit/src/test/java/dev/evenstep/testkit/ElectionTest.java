package dev.evenstep.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.evenstep.Bytes;
import dev.evenstep.Dice;
import dev.evenstep.Effect;
import dev.evenstep.Ending;
import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.InputFormat;
import dev.evenstep.Lobby;
import dev.evenstep.Mode;
import dev.evenstep.Netplay;
import dev.evenstep.games.football.Football;
import dev.evenstep.games.football.Team;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Elected mode on a server that lacks the game. Player n has the id n + 1. */
class ElectionTest {
    private final List<RecordedEvents> heard =
            Stream.generate(RecordedEvents::new).limit(5).toList();

    private <G extends Game> Plan<G> plan(GameType<G> type, int players, Duration countdown) {
        Plan<G> plan = Simulation.of(type)
                .onServer()
                .link(Profile.BROADBAND)
                .players(players)
                .rules(r -> r.withMode(Mode.ELECTED).withCountdown(countdown));
        IntStream.range(0, heard.size())
                .forEach(i -> plan.player(i, m -> m.options().events(heard.get(i))));
        return plan;
    }

    private static int authority(Player<?> player) {
        return player.net().authority().map(Lobby.Member::id).orElse(0);
    }

    private static int goals(Player<Football> player) {
        return player.game().score(Team.RED) + player.game().score(Team.BLUE);
    }

    /** Players 0 and 1 start to simulate as the match begins, and the claim of the {@code nearer} reaches the room first. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aRaceLeavesOneAuthorityWhicheverClaimComesFirst(int nearer) {
        var match = plan(Football.TYPE, 2, Duration.ZERO)
                .everyPlayer(m -> m.options().simulate(true))
                .player(nearer, m -> m.link(Profile.rtt(20)))
                .player(1 - nearer, m -> m.link(Profile.rtt(160)))
                .lobby();
        Player<Football> spectator =
                match.join(m -> m.link(Profile.LAN).options().spectate(Duration.ZERO));
        match.runFor(Duration.ofSeconds(1));
        Player<Football> loser = match.player(1);
        var sent = new Uplink(match, loser);
        match.players().forEach(player -> player.net().rematch());

        match.runUntil(() -> authority(spectator) != 0);
        var yieldedAt = new AtomicReference<Duration>();
        Duration end = match.time().plusSeconds(2);
        match.runUntil(() -> {
            assertThat(authority(spectator))
                    .as("the spectator is never left without a world")
                    .isNotZero();
            yieldedAt.compareAndSet(null, authority(loser) == 1 ? match.time() : null);
            return match.time().compareTo(end) > 0;
        });

        assertThat(heard.get(0).authorities).containsExactly(1);
        assertThat(heard.get(1).authorities).containsExactly(2, 1);
        assertThat(heard.get(2).authorities).isEqualTo(nearer == 0 ? List.of(1) : List.of(2, 1));
        assertThat(sent.latest().isZero())
                .as("the loser got as far as simulating only if it came first")
                .isEqualTo(nearer == 0);
        match.runUntil(() -> match.players().stream().allMatch(player -> goals(player) > 0));
        match.runFor(Duration.ofSeconds(1));
        assertThat(sent.latest()).isLessThan(yieldedAt.get());
        assertThat(heard.subList(0, 3))
                .allSatisfy(member -> assertThat(member.confirmed)
                        .filteredOn(effect -> effect.kind() == Football.GOAL)
                        .hasSize(1));
    }

    @Test
    void aSuccessorThatIsNamedAtTheTickLimitStillAppliesTheCommandsThatWereTaken() {
        GameType<Toy> type = Toy.builder(
                        InputFormat.held(2),
                        (toy, tick) -> tick.commands(1).forEach(command -> tick.emit(7, 1, command.size())))
                .modes(Mode.ELECTED)
                .build();
        var match =
                plan(type, 3, Duration.ZERO).rules(r -> r.withTickLimit(240)).start();
        match.runUntilTick(200);
        match.player(0).freeze(Duration.ofSeconds(5));
        match.player(1).net().command(Bytes.of(new byte[3]));
        match.runUntil(() -> match.player(1).net().ending().isPresent());

        assertThat(match.player(1).ending().reason()).isEqualTo(Ending.Reason.TICK_LIMIT);
        assertThat(heard.get(1).confirmed)
                .filteredOn(effect -> effect.kind() == 7)
                .singleElement()
                .extracting(Effect::tick)
                .isEqualTo(239);
    }

    @Test
    void aRaceEndsWithoutTheRoomsWordAndTheLosersViewsLeaveNoTrace() {
        var match = plan(Walkers.TYPE, 2, Duration.ofSeconds(20))
                .player(0, m -> m.options().simulate(false))
                .player(1, m -> m.options().simulate(true))
                .start();
        match.runFor(Duration.ofSeconds(1));
        Walkers underTheLoser = match.player(0).game();
        assertThat(authority(match.player(0))).isEqualTo(2);

        // Both simulate for a moment, as the second claims anew before it hears of the first.
        match.player(1).net().simulate(false);
        match.player(1).net().simulate(true);
        match.player(0).net().simulate(true);
        match.runFor(Duration.ofMillis(300));

        assertThat(match.players())
                .allMatch(player -> authority(player) == 1 && player.net().phase() == Netplay.Phase.COUNTDOWN);
        assertThat(match.player(0).game()).isNotSameAs(underTheLoser);
    }

    /** Before the first checkpoint the room has no claim of its own to give, so only the winner can answer. */
    @Test
    void aMemberThatArrivesSimulatingIsAnsweredByTheWinner() {
        var match = plan(Walkers.TYPE, 3, Duration.ofSeconds(20)).freeSeats(1).start();
        match.runFor(Duration.ofSeconds(1));
        Player<Walkers> late = match.join(m -> m.options().simulate(true));
        match.runFor(Duration.ofSeconds(1));

        assertThat(heard.get(2).authorities).containsExactly(3, 1);
        assertThat(heard.get(1).authorities).containsExactly(1);
        assertThat(late.isInMatch()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aConfirmedWorldIsNotDisplacedEvenByALowerId(boolean arrives) {
        var match = plan(Walkers.TYPE, 3, Duration.ZERO)
                .player(0, m -> m.options().simulate(false))
                .player(1, m -> m.options().simulate(true))
                .start();
        match.runUntilTick(120);
        Player<Walkers> lowest = match.player(0);
        heard.get(0).authorities.clear();

        lowest.net().simulate(true);
        if (arrives) {
            lowest.crash();

            heard.get(0).authorities.clear();
            lowest.restart();
            lowest.net().simulate(true);
        }
        match.runFor(Duration.ofSeconds(2));

        assertThat(heard.get(0).authorities).containsExactly(1, 2);
        assertThat(heard.get(2).authorities).containsExactly(2);
        assertThat(lowest.isPlaying()).isTrue();
        assertThat(lowest.game().ticks).isCloseTo(match.room.room.tick().orElseThrow(), within(20));
    }

    @Test
    void theRoomNamesTheLowestIdIfNobodyVolunteers() {
        var match = plan(Walkers.TYPE, 2, Duration.ofSeconds(3))
                .everyPlayer(m -> m.options().simulate(false))
                .rules(r -> r.withTickLimit(100))
                .start();
        Checks.finishesInSync(match);

        assertThat(heard.get(1).authorities).containsExactly(1);
        assertThat(match.player(1).game().ticks).isEqualTo(100);
    }

    /** How an authority can be lost. */
    enum Loss {
        CRASH,
        VANISH,
        FREEZE,
        OUTAGE,
        RESIGN,
        LEAVE;

        void befall(Player<?> player) {
            switch (this) {
                case CRASH -> player.crash();
                case VANISH -> player.vanish();
                case FREEZE -> player.freeze(Duration.ofSeconds(4));
                case OUTAGE -> player.outage(Duration.ofSeconds(4), Direction.BOTH);
                case RESIGN -> player.net().simulate(false);
                case LEAVE -> player.net().close();
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void theLowestLiveIdTakesOverWithinThreeSeconds(Loss loss) {
        var match = plan(Walkers.TYPE, 4, Duration.ZERO)
                .link(Profile.FAR)
                .rules(r -> r.withTickLimit(900))
                .start();
        match.runUntilTick(200);
        match.player(1).vanish();
        match.runFor(Duration.ofSeconds(1));
        Player<Walkers> memberChecker = match.player(3);
        int goals = memberChecker.game().goals;

        loss.befall(match.player(0));
        match.runFor(Duration.ofSeconds(3));

        assertThat(heard.get(3).authorities).containsExactly(1, 3);
        assertThat(memberChecker.net().waiting()).isZero();
        assertThat(memberChecker.confirmedTick())
                .isCloseTo(match.room.room.tick().orElseThrow(), within(30));
        match.runToEnd();
        assertThat(memberChecker.game().goals).isGreaterThan(goals);
        assertThat(goalNumbers(heard.get(3), Walkers.GOAL))
                .isEqualTo(LongStream.rangeClosed(1, memberChecker.game().goals)
                        .boxed()
                        .toList());
        if (loss == Loss.FREEZE || loss == Loss.OUTAGE || loss == Loss.RESIGN) {
            assertThat(heard.get(0).authorities).containsExactly(1, 3);
            assertThat(match.player(0).game().places).isEqualTo(memberChecker.game().places);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aMatchThatALeaverEndsShowsEveryoneTheStateThatItsEffectsBelongTo(int leaver) {
        for (int seed = 1; seed <= 12; seed++) {
            heard.forEach(member -> member.confirmed.clear());
            var match = plan(Walkers.TYPE, 2, Duration.ZERO)
                    .link(Profile.WIFI)
                    .seed(seed)
                    .everyPlayer(m -> m.controls((game, input) -> input.putByte(40)))
                    .start();
            Player<Walkers> spectator = match.join(m -> m.options().spectate(Duration.ZERO));
            match.runUntilTick(100 + seed);
            match.player(leaver).net().close();
            match.runToEnd();

            Walkers left = match.player(1 - leaver).game();
            assertThat(spectator.game().places).isEqualTo(left.places);
            assertThat(goalNumbers(heard.get(1 - leaver), Walkers.GOAL))
                    .isNotEmpty()
                    .hasSize(left.goals);
        }
    }

    @Test
    void aSpectatorSimulatesOnceNobodyHasASeat() {
        var match = plan(Walkers.TYPE, 2, Duration.ZERO)
                .rules(r -> r.withTickLimit(600))
                .start();
        match.runUntilTick(100);
        match.players().forEach(player -> match.player(0).net().assign(player.id(), List.of()));
        match.runFor(Duration.ofSeconds(1));
        match.player(0).net().close();
        match.runToEnd();

        assertThat(match.player(1).ending().reason()).isEqualTo(Ending.Reason.TICK_LIMIT);
    }

    @Test
    void anAuthorityWhoseCheckpointsStopIsReplacedThoughItsViewsCome() {
        var match = plan(Walkers.TYPE, 2, Duration.ZERO).start();
        match.runUntilTick(100);
        match.player(0)
                .transport
                .connection()
                .toRoom
                .holdUntil(match.time().plusSeconds(20).toNanos());
        match.runFor(Duration.ofSeconds(4));

        assertThat(heard.get(1).authorities).containsExactly(1, 2);
    }

    @Test
    void aStopThatCrossesTheFirstConfirmationStillCounts() {
        var match = plan(Walkers.TYPE, 2, Duration.ZERO).link(Profile.rtt(200)).start();
        var checkpointed = new AtomicBoolean();
        match.player(0).transport.onSent = message -> checkpointed.compareAndSet(false, Uplink.isChunk(message));
        match.runUntil(checkpointed::get);
        match.player(0).net().simulate(false);
        match.runFor(Duration.ofMillis(400));

        assertThat(authority(match.player(1))).isEqualTo(2);
    }

    private static List<Long> goalNumbers(RecordedEvents heard, int kind) {
        return heard.confirmed.stream()
                .filter(effect -> effect.kind() == kind)
                .map(Effect::value)
                .toList();
    }

    @Test
    void largeStatesAndViewsSurviveAFailoverAndAReplayHoldsTheViews() throws IOException {
        var file = new ByteArrayOutputStream();
        var type = Walkers.type(10_000, (game, tick) -> {});
        var match = plan(type, 4, Duration.ZERO)
                .record(() -> file)
                .rules(r -> r.withBots(1).withBudget(100_000).withTickLimit(600))
                .start();
        match.runUntilTick(200);
        match.player(0).crash();
        match.runToEnd();

        Walkers seen = match.player(2).game();
        Walkers replayed = Checks.played(type, file, Events.NONE).game();
        assertThat(seen.ticks).isBetween(400, 599);
        assertThat(replayed.places).isEqualTo(seen.places).doesNotContain(0);
        assertThat(replayed.trails).isDeepEqualTo(seen.trails);
        assertThat(replayed.secrets).containsOnly(0);
    }

    @Test
    @Tag("system")
    @Tag("clockless")
    void aThousandFailoversNeitherLoseAGoalNorCountOneTwice() {
        int[] goalsUndone = IntStream.rangeClosed(1, 1000)
                .parallel()
                .map(ElectionTest::failOverAtAGoal)
                .toArray();

        // The authority is lost in the moments around a goal, so some are confirmed and some never are.
        System.out.println(
                Arrays.stream(goalsUndone).sum() + " of 1000 failovers undid a goal that was not yet confirmed");
        assertThat(Arrays.stream(goalsUndone).sum()).isBetween(100, 900);
    }

    /** Returns 1 if the first authority took its goal with it, and otherwise 0. */
    private static int failOverAtAGoal(int seed) {
        var dice = new Dice(seed);
        var heard = new RecordedEvents();
        // The games that have a seed: the simulator's own, and then each authority's.
        var worlds = new ArrayList<Football>();
        GameType<Football> type = GameType.builder("football", setup -> {
                    Football game = Football.TYPE.create(setup);
                    worlds.addAll(setup.seed() == 0 ? List.of() : List.of(game));
                    return game;
                })
                .input(Football.TYPE.info().input())
                .modes(Mode.ELECTED)
                .seats(2, 8)
                .bot((setup, seat) -> Football.TYPE.bot())
                .build();
        Profile link = List.of(Profile.BROADBAND, Profile.WIFI, Profile.BURSTY).get(dice.nextInt(3));
        var match = Simulation.of(type)
                .onServer()
                .players(3)
                .seed(seed)
                .rules(r -> r.withCountdown(Duration.ZERO))
                .link(link)
                .player(2, m -> m.options().events(heard))
                .start();
        Player<Football> memberChecker = match.player(2);

        match.runUntil(
                () -> worlds.size() > 2 || (worlds.size() == 2 && worlds.get(1).phase() == Football.Phase.GOAL));
        if (worlds.size() > 2) {
            // Bursts of loss held up the checkpoints for three seconds, so the room chose another authority before any
            // goal. That is rare, so the seed that takes this one's place must not meet it too.
            assertThat(seed).isLessThanOrEqualTo(1000);
            return failOverAtAGoal(seed + 1000);
        }
        match.runFor(Duration.ofMillis(dice.nextInt(40)));
        Loss.values()[dice.nextInt(Loss.values().length)].befall(match.player(0));
        match.runUntil(() -> worlds.size() == 3);
        Football successor = worlds.get(2);
        int kept = successor.score(Team.RED) + successor.score(Team.BLUE);
        // It plays on to a quiet moment: a kick-off, by which every goal so far has long been confirmed.
        match.runUntil(() -> successor.phase() == Football.Phase.GOAL || !memberChecker.isInMatch());
        match.runUntil(() -> successor.phase() != Football.Phase.GOAL);

        List<Long> goals = goalNumbers(heard, Football.GOAL);
        // The room passes over a member that it has not heard for 750 ms, which only a long burst of loss brings about.
        assertThat(heard.authorities)
                .as("seed %d", seed)
                .isIn(List.of(1, 2), link.equals(Profile.BURSTY) ? List.of(1, 3) : List.of(1, 2));
        assertThat(goals.stream().map(Football::goalNumber))
                .as("seed %d", seed)
                .isEqualTo(IntStream.rangeClosed(1, goals.size()).boxed().toList());
        for (Team team : Team.values()) {
            assertThat(goals.stream().filter(goal -> Football.goalTeam(goal) == team))
                    .as("seed %d", seed)
                    .hasSize(successor.score(team))
                    .hasSize(memberChecker.game().score(team));
        }
        return kept == 0 ? 1 : 0;
    }
}
