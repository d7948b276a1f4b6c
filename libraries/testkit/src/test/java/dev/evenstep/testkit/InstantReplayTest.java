package dev.evenstep.testkit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.Bytes;
import dev.evenstep.Effect;
import dev.evenstep.Entity;
import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Mode;
import dev.evenstep.Options;
import dev.evenstep.Viewing;
import dev.evenstep.games.asteroids.Asteroids;
import dev.evenstep.replay.playback.SeekableReplay;
import dev.evenstep.state.StateCodec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A replay of the last seconds, while the match goes on. */
class InstantReplayTest {
    private static final Duration KEPT = ofSeconds(3);
    private static final GameType<Runners> RUNNERS = Runners.at(60);

    private static <G extends Game> Plan<G> plan(GameType<G> type, Mode mode, Duration kept) {
        return Simulation.of(type)
                .link(Profile.WIFI)
                .rules(rules -> rules.withMode(mode).withCountdown(ofSeconds(1)))
                .everyPlayer(machine -> machine.options().instantReplay(kept));
    }

    private static <G extends Game> Viewing<G> open(Player<G> player, Duration last) {
        return player.net().instantReplay(last, Events.NONE).orElseThrow();
    }

    /** Plays a replay to its end beside the match, and returns each state that it has shown by that state's own count of ticks. */
    private static Map<Integer, Bytes> watch(Simulation<Runners> match, Viewing<Runners> replay) {
        var states = new TreeMap<Integer, Bytes>();
        while (!replay.isOver()) {
            match.runFor(ofMillis(10));
            replay.update();
            states.put(replay.game().ticks, new StateCodec().save(replay.game()));
        }
        return states;
    }

    /** The true state after each tick, from a recording of the whole match. */
    private static Map<Integer, Bytes> statesOf(ByteArrayOutputStream file) throws IOException {
        SeekableReplay<Runners> whole = Checks.played(RUNNERS, file, Events.NONE);
        var states = new TreeMap<Integer, Bytes>();
        for (int tick = 0; tick <= whole.replay().ticks(); tick++) {
            whole.seek(tick);
            states.put(whole.game().ticks, new StateCodec().save(whole.game()));
        }
        return states;
    }

    @ParameterizedTest
    @EnumSource
    void aPlayerAHostAndALateSpectatorSeeTheConfirmedStatesOfTheLastSeconds(Mode mode) throws IOException {
        var file = new ByteArrayOutputStream();
        var match = plan(RUNNERS, mode, KEPT)
                .rules(rules -> rules.withTickLimit(900))
                .record(() -> file)
                .start();
        match.runUntilTick(330);
        match.join(machine -> machine.options().spectate(Duration.ZERO));
        match.runUntilTick(620);
        List<Viewing<Runners>> replays =
                match.players().stream().map(player -> open(player, KEPT)).toList();
        for (int i = 0; i < replays.size(); i++) {
            Player<Runners> player = match.player(i);
            Viewing<Runners> replay = replays.get(i);
            assertThat(replay.end()).isEqualTo(Math.min(player.confirmedTick(), player.tick()));
            assertThat(replay.tick()).isEqualTo(replay.start()).isEqualTo(replay.end() - 180);
            assertThat(replay.game()).isNotSameAs(player.game());
        }
        List<Map<Integer, Bytes>> seen =
                replays.stream().map(replay -> watch(match, replay)).toList();
        match.runToEnd();

        Map<Integer, Bytes> truth = statesOf(file);
        assertThat(seen).allSatisfy(states -> {
            // An elected match is recorded by its views, which need not be of the ticks that a member's are.
            states.keySet().retainAll(truth.keySet());
            assertThat(states).hasSizeGreaterThan(mode.hasViews() ? 30 : 160);
            assertThat(truth).containsAllEntriesOf(states);
        });
    }

    @ParameterizedTest
    @EnumSource
    void theLiveMatchSendsTheSameBytesAndEndsAlikeWithOrWithoutIt(Mode mode) {
        var with = plan(RUNNERS, mode, KEPT)
                .rules(rules -> rules.withTickLimit(300))
                .start();
        var without = plan(RUNNERS, mode, Duration.ZERO)
                .rules(rules -> rules.withTickLimit(300))
                .start();
        with.runUntilTick(200);
        watch(with, open(with.player(1), ofSeconds(1)));
        with.runToEnd();
        without.runToEnd();

        assertThat(with.trace()).isEqualTo(without.trace());
        assertThat(with.player(1).ending()).isEqualTo(without.player(1).ending());
    }

    @ParameterizedTest
    @EnumSource(names = {"ROLLBACK", "AUTHORITATIVE"})
    void itGivesTheEffectsOfItsOwnTicksAndSeeksNoFurtherBackThanThose(Mode mode) {
        var live = new RecordedEvents();
        var replayed = new RecordedEvents();
        var match = plan(RUNNERS, mode, KEPT)
                .player(1, machine -> machine.options().events(live))
                .start();
        match.runUntilTick(400);
        Viewing<Runners> replay =
                match.player(1).net().instantReplay(ofSeconds(2), replayed).orElseThrow();
        watch(match, replay);

        List<Effect> expected = live.confirmed.stream()
                .filter(effect -> effect.tick() >= replay.start() && effect.tick() < replay.end())
                .toList();
        assertThat(replayed.cues).isNotEmpty().isEqualTo(expected).isEqualTo(replayed.confirmed);
        replay.seek(0);
        assertThat(replay.tick()).isEqualTo(replay.end() - 120);
    }

    @ParameterizedTest
    @EnumSource(names = {"LOCKSTEP", "AUTHORITATIVE"})
    void aLateJoinerHasOnlyWhatCameAfterItAndADelayedSpectatorNothingThatItHasNotBeenShown(Mode mode) {
        var match = plan(RUNNERS, mode, KEPT).start();
        assertThat(match.player(1).net().instantReplay(KEPT, Events.NONE)).isEmpty();
        Player<Runners> delayed = match.join(machine -> machine.options().spectate(ofSeconds(4)));
        match.runUntil(() -> match.player(0).tick() > 420);
        Player<Runners> late = match.join(machine -> machine.options().spectate(Duration.ZERO));
        match.runUntil(late::isInMatch);
        assertThat(late.net().instantReplay(KEPT, Events.NONE)).isEmpty();
        match.runFor(ofSeconds(2));

        assertThat(open(late, KEPT).start()).isBetween(400, 480);
        Viewing<Runners> replay = open(delayed, KEPT);
        assertThat(replay.end())
                .isEqualTo(delayed.tick())
                .isLessThan(match.player(0).tick() - 230);
        assertThat(replay.start()).isEqualTo(replay.end() - 180);
    }

    @Test
    void itCanBeWatchedAfterTheMatchAndAfterTheRoomIsGone() {
        var match = plan(RUNNERS, Mode.ROLLBACK, KEPT)
                .rules(rules -> rules.withTickLimit(200))
                .start();
        match.runToEnd();
        match.player(0).net().close();
        match.runUntil(() -> match.player(1).net().refusal().isPresent());

        assertThat(watch(match, open(match.player(1), ofSeconds(1))))
                .containsEntry(200, new StateCodec().save(match.player(1).game()));
    }

    @Test
    void itHasCommandsAndRowsFromFurtherBackThanALogUsuallyKeeps() {
        var match = plan(Orders.at(10), Mode.LOCKSTEP, ofSeconds(60))
                .everyPlayer(machine -> machine.framesPerSecond(10))
                .start();
        match.runUntilTick(400);
        match.player(0).net().command(Bytes.of((byte) 1));
        match.runUntilTick(895);
        Viewing<Orders> replay = open(match.player(1), ofSeconds(60));

        assertThat(replay.game().commands).containsExactly(0, 0);
        replay.seek(replay.end());
        assertThat(replay.game().commands).containsExactly(1, 0);
        assertThat(replay.game().digests).isEqualTo(match.player(1).game().digests);
    }

    @Test
    void openingOneTakesNoMoreStepsLateInAMatchThanHalfTheTimeKept() {
        int[] steps = {0};
        var match =
                plan(Toy.with((toy, tick) -> steps[0]++), Mode.ROLLBACK, KEPT).start();
        for (int tick = 200; tick < 900; tick += 70) {
            match.runUntilTick(tick);
            steps[0] = 0;
            open(match.player(1), KEPT);
            assertThat(steps[0]).isLessThanOrEqualTo(100);
        }
    }

    @Test
    void withEntitiesItHasThoseThatCameLongBeforeIt() {
        var match = plan(Asteroids.TYPE, Mode.AUTHORITATIVE, ofSeconds(1)).start();
        match.runUntilTick(100);
        int seen = match.player(1).game().entities().size();
        match.runUntilTick(160);
        var shown = new HashSet<Entity>();
        Events sprites = new Events() {
            @Override
            public void entered(Entity entity) {
                shown.add(entity);
            }

            @Override
            public void left(Entity entity) {
                shown.remove(entity);
            }
        };
        Viewing<Asteroids> replay =
                match.player(1).net().instantReplay(ofSeconds(1), sprites).orElseThrow();

        assertThat(shown)
                .hasSize(seen)
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(replay.game().entities());
    }

    @Test
    void moreThanIsKeptIsRefused() {
        Player<Runners> player =
                plan(RUNNERS, Mode.ROLLBACK, Duration.ZERO).lobby().player(0);

        assertThatThrownBy(() -> open(player, KEPT)).hasMessageContaining("the 0 ms that Options.instantReplay keeps");
        assertThatThrownBy(() -> new Options().instantReplay(ofSeconds(61)))
                .hasMessageContaining("from 0 to 60 seconds");
    }
}
