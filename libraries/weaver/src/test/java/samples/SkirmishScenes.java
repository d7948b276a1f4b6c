package samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.evenstep.Controls;
import dev.evenstep.Entity;
import dev.evenstep.Events;
import dev.evenstep.Mode;
import dev.evenstep.Rules;
import dev.evenstep.replay.BadReplayException;
import dev.evenstep.replay.Replay;
import dev.evenstep.replay.playback.SeekableReplay;
import dev.evenstep.testkit.Direction;
import dev.evenstep.testkit.Plan;
import dev.evenstep.testkit.Player;
import dev.evenstep.testkit.Profile;
import dev.evenstep.testkit.Simulation;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import samples.Skirmish.Bolt;
import samples.Skirmish.Hero;
import samples.Skirmish.Scout;

/** The bodies of {@code EntitiesTest}'s tests. They name the game's classes, so they are loaded beside its woven copy. */
public final class SkirmishScenes {
    private static final Controls<Skirmish> IDLE = (game, input) -> {};
    private static final Duration FRAME = Duration.ofNanos(1_000_000_000 / 60);

    private SkirmishScenes() {}

    /** Keeps what is present by the events alone, and fails on one that is out of turn. */
    private static final class Roster implements Events {
        final Set<Entity> present = new HashSet<>();
        final List<Entity> entered = new ArrayList<>();

        @Override
        public void entered(Entity entity) {
            assertThat(present.add(entity)).isTrue();
            entered.add(entity);
        }

        @Override
        public void left(Entity entity) {
            assertThat(present.remove(entity)).isTrue();
        }
    }

    private static Plan<Skirmish> plan(Mode mode) {
        return Simulation.of(Skirmish.TYPE)
                .rules(rules -> rules.withSeats(4).withMode(mode))
                .link(Profile.rtt(100))
                .onServer();
    }

    private static void eachFrameUntil(Simulation<Skirmish> match, int tick, Runnable look) {
        while (match.player(0).confirmedTick() < tick) {
            match.runFor(FRAME);
            look.run();
        }
    }

    public static void fieldsGoOnlyToTheirAudience(Mode mode) {
        var match = plan(mode).everyPlayer(machine -> machine.controls(IDLE)).start();
        match.runUntilTick(100);
        Skirmish copy = match.player(0).game();

        assertThat(copy.units.of(Hero.class))
                .extracting(hero -> List.of(
                                hero.owner(),
                                hero.gold,
                                hero.mana > 10.1 ? "exact" : "" + hero.mana,
                                hero.mood,
                                hero.isBrave,
                                hero.secret)
                        .toString())
                .containsExactlyInAnyOrder(
                        "[0, 1099511627776, exact, ANGRY, true, 0]",
                        "[1, 0, 0.0, ANGRY, true, 0]",
                        "[2, 0, 10.0, ANGRY, true, 0]");
        assertThat(copy.heroes[3].isAlive()).isFalse();
        assertThat(copy.beacon.near).isSameAs(copy.heroes[0]);
        assertThat(copy.beacon.far).isNull();
    }

    public static void aMemberWithTwoSeatsGetsWhatIsForEither(Mode mode) {
        var match = plan(mode).player(2, machine -> machine.options().seats(2)).start();
        match.runUntilTick(100);

        assertThat(match.player(2).game().heroes[Skirmish.UNPREDICTED_SEAT].gold)
                .isEqualTo((1L << 40) + Skirmish.UNPREDICTED_SEAT);
    }

    public static void eventsFollowTheCopy(Mode mode) {
        var roster = new Roster();
        var match = plan(mode)
                .link(Profile.WIFI)
                .player(0, machine -> machine.options().events(roster))
                .start();
        eachFrameUntil(
                match,
                400,
                () -> assertThat(roster.present)
                        .containsExactlyInAnyOrderElementsOf(match.player(0).game().units));

        assertThat(roster.entered).filteredOn(Scout.class::isInstance).hasSizeGreaterThan(30);
        assertThat(roster.present.size()).isLessThan(roster.entered.size() - 10);
    }

    public static void aTeleportJumpsAndAnAngleTurnsTheShorterWay(Mode mode) {
        var match = plan(mode).everyPlayer(machine -> machine.controls(IDLE)).start();
        match.runUntilTick(60);
        Skirmish.Beacon beacon = match.player(0).game().beacon;
        var moves = new ArrayList<Float>();
        float[] before = {beacon.position.x, beacon.bearing};
        eachFrameUntil(match, 380, () -> {
            moves.add(beacon.position.x - before[0]);
            assertThat((beacon.bearing - before[1] + 360) % 360).isCloseTo(7, within(3f));
            assertThat(beacon.attitude.len()).isCloseTo(1, within(1e-4f));
            before[0] = beacon.position.x;
            before[1] = beacon.bearing;
        });

        assertThat(moves).filteredOn(move -> move < -1).hasSize(3).allMatch(move -> move < -11.5);
        assertThat(moves).allMatch(move -> move < 0.25);
    }

    public static void aBoltIsOneObjectFromTheTriggerToItsEnd(Mode mode) {
        var roster = new Roster();
        var match = plan(mode)
                .everyPlayer(machine -> machine.controls(IDLE))
                .player(1, machine -> machine.options().events(roster))
                .player(
                        1,
                        machine -> machine.controls((game, input) -> input.putBits(false, false, input.tick() == 200)))
                .start();
        Player<Skirmish> shooter = match.player(1);
        match.runUntil(() -> shooter.tick() > 200);
        Bolt bolt = shooter.game().units.of(Bolt.class).get(0);
        assertThat(bolt.id()).isNegative();
        var heights = new ArrayList<Float>();
        while (bolt.isAlive()) {
            heights.add(bolt.position.y);
            match.runFor(FRAME);
        }
        match.runUntilTick(300);

        assertThat(bolt.id()).isPositive();
        assertThat(roster.entered).filteredOn(Bolt.class::isInstance).containsExactly(bolt);
        assertThat(heights).hasSizeBetween(39, 42).isSortedAccordingTo(Comparator.reverseOrder());
    }

    public static void aMispredictionIsEasedOut(Mode mode) {
        var match = plan(mode).everyPlayer(machine -> machine.controls(IDLE)).start();
        match.runUntilTick(Skirmish.GUST_TICK - 20);
        var heights = new ArrayList<>(List.of(0f));
        eachFrameUntil(
                match,
                Skirmish.GUST_TICK + 30,
                () -> heights.add(match.player(0).game().heroes[0].position.y));

        assertThat(heights.get(heights.size() - 1)).isCloseTo(1, within(0.01f));
        assertThat(IntStream.range(1, heights.size()).mapToObj(i -> heights.get(i) - heights.get(i - 1)))
                .allMatch(move -> move >= 0 && move < 0.3);
    }

    private static Map<Integer, String> placesById(Skirmish game, Predicate<Skirmish.Unit> counted) {
        return game.units.of(Skirmish.Unit.class).stream()
                .filter(counted)
                .collect(Collectors.toMap(
                        Entity::id,
                        unit -> Math.round(unit.position.x * 2) + " "
                                + unit.getClass().getSimpleName()));
    }

    public static void copiesAgreeOnceTheNetworkHeals(Mode mode) {
        var match = plan(mode)
                .link(Profile.AWFUL)
                .everyPlayer(machine -> machine.controls(IDLE))
                .start();
        Player<Skirmish> steady =
                match.join(machine -> machine.link(Profile.LAN).options().spectate(Duration.ZERO));
        Player<Skirmish> unlucky = match.join(machine -> machine.options().spectate(Duration.ZERO));
        match.runUntilTick(500);
        unlucky.outage(Duration.ofSeconds(2), Direction.UP);
        match.runUntilTick(700);
        unlucky.outage(Duration.ofSeconds(4), Direction.BOTH);
        match.moveRoom(Duration.ofMillis(200));
        match.runUntilTick(Skirmish.CALM_TICK + 100);
        Player<Skirmish> late = match.join(machine -> machine.options().spectate(Duration.ZERO));
        match.runFor(Duration.ofSeconds(4));

        assertThat(placesById(steady.game(), unit -> true)).hasSizeGreaterThan(20);
        assertThat(List.of(unlucky, late))
                .extracting(each -> placesById(each.game(), unit -> true))
                .containsOnly(placesById(steady.game(), unit -> true));
    }

    public static void aDelayedSpectatorEndsWithWhatTheOthersSee(Mode mode) {
        var match = plan(mode)
                .rules(rules -> rules.withTickLimit(500).withSpectators(new Rules.Spectators(4, Duration.ofSeconds(2))))
                .start();
        Player<Skirmish> watcher = match.join(machine -> machine.options().spectate(Duration.ZERO));
        match.runUntilTick(200);
        assertThat(watcher.tick()).isLessThan(match.player(0).confirmedTick() - 110);
        assertThat(watcher.game().units.of(Scout.class)).isNotEmpty();
        match.runToEnd();

        assertThat(placesById(watcher.game(), unit -> true))
                .containsAllEntriesOf(placesById(match.player(0).game(), Scout.class::isInstance));
    }

    /** The room's is of the log in authoritative mode, with the lags in it, and of a spectator's views in elected mode. */
    public static void replaysShowTheMatchAgain(Mode mode) throws IOException, BadReplayException {
        var ofRoom = new ByteArrayOutputStream();
        var ofMember = new ByteArrayOutputStream();
        var match = plan(mode)
                .rules(rules -> rules.withTickLimit(400))
                .record(() -> ofRoom)
                .player(0, machine -> machine.options().record(() -> ofMember))
                .start();
        match.runToEnd();

        for (ByteArrayOutputStream file : List.of(ofRoom, ofMember)) {
            var roster = new Roster();
            var replay =
                    SeekableReplay.of(Skirmish.TYPE, Replay.read(new ByteArrayInputStream(file.toByteArray())), roster);
            replay.seek(300);
            replay.seek(100);
            replay.playTo(400);
            assertThat(replay.firstDifference()).isEmpty();
            assertThat(placesById(replay.game(), unit -> true))
                    .containsAllEntriesOf(placesById(match.player(0).game(), Scout.class::isInstance));
            assertThat(roster.present).isNotEmpty().containsExactlyInAnyOrderElementsOf(replay.game().units);
        }
    }

    public static void aSuccessorUsesNoIdThatAMemberHasSeen(Mode mode) {
        var match = plan(mode).start();
        var scoutsById = new HashMap<Integer, Float>();
        Player<Skirmish> watcher = match.join(machine -> machine.options().spectate(Duration.ZERO));
        Runnable look = () -> watcher.game()
                .units
                .of(Scout.class)
                .forEach(scout -> assertThat(scoutsById.computeIfAbsent(scout.id(), id -> scout.position.y))
                        .isCloseTo(scout.position.y, within(0.03f)));
        eachFrameUntil(match, 200, look);
        // Its views go on while its checkpoints do not.
        match.player(0).holdControl(Duration.ofSeconds(1));
        match.player(0).breakControl();
        eachFrameUntil(match, 215, look);
        match.player(0).crash();
        int before = scoutsById.size();
        for (int frame = 0; frame < 300; frame++) {
            match.runFor(FRAME);
            look.run();
        }

        assertThat(scoutsById).hasSizeGreaterThan(before + 10);
    }
}
