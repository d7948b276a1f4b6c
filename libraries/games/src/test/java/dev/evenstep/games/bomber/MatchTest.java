package dev.evenstep.games.bomber;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Effect;
import dev.evenstep.games.Row;
import dev.evenstep.games.Snapshot;
import dev.evenstep.games.bomber.Bomber.Phase;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MatchTest {
    @ParameterizedTest
    @CsvSource({"2, 11", "5, 11", "6, 13", "9, 15", "10, 15", "16, 21", "17, 21", "25, 25"})
    void theArenaGrowsWithTheSeatsAndEachSpawnHasItsOwnCross(int seats, int innerSide) {
        var game = new Bomber(seats, 1);
        Arena arena = game.arena();

        assertThat(arena.size()).isEqualTo(innerSide + 2);
        assertThat(arena.tile(2, innerSide - 1)).isEqualTo(Tile.WALL);
        for (int seat = 0; seat < seats; seat++) {
            Player player = game.player(seat);
            int spawn = player.place(arena);
            assertThat(arena.tile(spawn)).isEqualTo(Tile.FLOOR);
            assertThat(IntStream.range(0, 4).mapToObj(way -> arena.tile(spawn + arena.stride(way))))
                    .doesNotContain(Tile.BLOCK);
            assertThat(IntStream.range(0, seat).mapToObj(game::player))
                    .allMatch(o -> Math.abs(o.column() - player.column()) + Math.abs(o.row() - player.row()) >= 4);
        }
    }

    @Test
    void halfTheBlocksHideAPowerUpAndEverySeatGetsEverySpawn() {
        var hidden = new ArrayList<PowerUp>();
        var spawns = new HashSet<Integer>();
        for (int seed = 0; seed < 40; seed++) {
            var game = new Bomber(4, seed);
            Arena arena = game.arena();
            spawns.add(game.player(0).place(arena));
            int[] blocks = IntStream.range(0, arena.places())
                    .filter(place -> arena.tile(place) == Tile.BLOCK)
                    .toArray();
            Arrays.stream(blocks).forEach(place -> arena.putBomb(place, 0, 0, 1));
            IntStream.rangeClosed(0, Arena.FLAME_TICKS).forEach(tick -> arena.step(new Row(tick)));
            Arrays.stream(blocks).forEach(place -> hidden.add(arena.powerUp(place)));
        }

        assertThat(spawns).hasSize(4);
        assertThat(hidden).contains(PowerUp.values());
        assertThat(100 * Collections.frequency(hidden, PowerUp.NONE) / hidden.size())
                .isBetween(46, 53);
    }

    @Test
    void threeRoundsWinTheMatchAndADrawScoresForNobody() {
        Yard yard = Yard.open(2);
        yard.kill(0, 1);
        assertThat(yard.game.phase()).isEqualTo(Phase.RESULT);
        assertThat(yard.game.ticksLeft()).isEqualTo(Bomber.PAUSE_TICKS);
        for (int loser : new int[] {0, 1, 0, 1, 0}) {
            assertThat(yard.last.finished).isFalse();
            assertThat(yard.game.winner()).isEqualTo(Bomber.UNDECIDED);
            yard.begin();
            yard.kill(loser);
        }

        assertThat(yard.last.finished).isTrue();
        assertThat(yard.values(Bomber.ROUND_RESULT)).containsExactly(-1L, 1L, 0L, 1L, 0L, 1L);
        assertThat(yard.values(Bomber.MATCH_RESULT)).containsExactly(1L);
        assertThat(yard.game.winner()).isEqualTo(1);
        assertThat(yard.game.round()).isEqualTo(6);
        assertThat(yard.game.player(0).wins()).isEqualTo(2);
    }

    @Test
    void aRoundWaitsForTwoSeatsAndNobodyMovesBeforeIt() {
        var yard = new Yard(3);
        int spawnX = yard.game.player(0).x();
        yard.away[1] = true;
        yard.away[2] = true;
        yard.hold(500, Bomber.LEFT);
        assertThat(yard.game.phase()).isEqualTo(Phase.WAITING);

        yard.away[2] = false;
        yard.hold(Bomber.PAUSE_TICKS - 1, Bomber.RIGHT);
        assertThat(yard.game.phase()).isEqualTo(Phase.COUNTDOWN);
        yard.hold(1);
        assertThat(yard.game.phase()).isEqualTo(Phase.PLAYING);
        assertThat(yard.game.player(0).x()).isEqualTo(spawnX);
        assertThat(yard.game.player(1).isInRound()).isFalse();
    }

    @Test
    void aLateJoinerEntersAtTheNextRoundAndAnAbsentPlayerCanBeKilled() {
        var yard = new Yard(3);
        yard.away[0] = true;
        yard.begin();
        yard.away[0] = false;
        yard.away[1] = true;
        yard.hold(60, Bomber.BOMB);
        assertThat(yard.effects).isEmpty();
        assertThat(yard.game.player(1).isAlive()).isTrue();

        yard.kill(1);
        assertThat(yard.game.roundWinner()).isEqualTo(2);
        yard.begin();
        assertThat(yard.game.player(0).isAlive()).isTrue();
        assertThat(yard.game.player(1).isInRound()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 25})
    void afterTwoMinutesTheWallsCloseInUntilTheRoundEnds(int seats) {
        var yard = new Yard(seats);
        yard.hold(Bomber.PAUSE_TICKS + 2 * 3600 - 1);
        assertThat(yard.game.ticksLeft()).isEqualTo(1);
        assertThat(yard.arena.ticksUntilWall(1, 1)).isEqualTo(1);
        for (int place = 0; place < yard.arena.places(); place++) {
            boolean fixed = place % yard.arena.size() % 2 == 0 && place / yard.arena.size() % 2 == 0;
            assertThat(yard.arena.ticksUntilWall(place)).isBetween(0, fixed ? 0 : ClosingWalls.MAX_TICKS);
        }
        yard.hold(ClosingWalls.MAX_TICKS);

        assertThat(yard.values(Bomber.DEATH)).hasSize(seats - 1).containsOnly(0L);
        assertThat(yard.values(Bomber.ROUND_RESULT)).hasSize(1);
    }

    @Test
    void stepsDoNotAllocate() {
        Brawl brawl = new Brawl(4, 1, 2).run(2 * Brawl.MINUTE);
        var game = new Bomber(4, 1);
        var tick = new Tape(brawl.log);
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        do {
            game.step(tick);
        } while (tick.advance());
        long allocated = threads.getCurrentThreadAllocatedBytes() - before;

        // The JVM itself may allocate a little.
        assertThat(allocated).isLessThan(1024);
        assertThat(game.round()).isGreaterThan(1).isEqualTo(brawl.game.round());
    }

    @Test
    void reversingTheSeatsReversesTheOutcome() {
        for (int seed = 1; seed <= 5; seed++) {
            Brawl brawl = new Brawl(4, seed, 2).run(Bomber.PAUSE_TICKS);
            var reversed = new Bomber(4, seed);
            Snapshot.of(brawl.game).restore(reversed);
            IntStream.range(0, 4).forEach(seat -> reversed.player(seat).copyFrom(brawl.game.player(3 - seat)));
            while (brawl.game.phase() == Phase.PLAYING) {
                byte[][] cells = brawl.run(1).log.get(brawl.tick() - 1);
                reversed.step(new Row(0, cells[3], cells[2], cells[1], cells[0]));
            }

            for (int seat = 0; seat < 4; seat++) {
                assertThat(Snapshot.of(reversed.player(seat))).isEqualTo(Snapshot.of(brawl.game.player(3 - seat)));
            }
        }
    }

    @Test
    void aGameRestoredIntoAFreshOneGoesOnAlike() {
        Brawl brawl = new Brawl(3, 1, 2).run(20 * Brawl.MINUTE);
        var game = new Bomber(3, 1);
        var effects = new ArrayList<Effect>();
        for (int tick = 0; tick < brawl.tick(); tick++) {
            if (tick % 23 == 0) {
                Snapshot saved = Snapshot.of(game);
                game = new Bomber(3, tick);
                saved.restore(game);
            }
            var row = new Row(tick, brawl.log.get(tick));
            game.step(row);
            effects.addAll(row.effects);
        }

        assertThat(game.isOver()).isTrue();
        assertThat(effects).isEqualTo(brawl.effects);
        assertThat(Snapshot.of(game)).isEqualTo(Snapshot.of(brawl.game));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 7, 25})
    void randomBytesAndAbsencesKeepPlayersOnTheLanesAndEndTheMatch(int seats) {
        var random = new SplittableRandom(seats);
        var yard = new Yard(seats);
        for (int i = 0; i < 200_000 && !yard.game.isOver(); i++) {
            yard.away[random.nextInt(seats)] = random.nextInt(8) == 0;
            yard.hold(1 + random.nextInt(20), random.ints(seats).toArray());
            Player player = yard.game.player(i % seats);
            assertThat(player.x() % Player.UNITS == 0 || player.y() % Player.UNITS == 0)
                    .isTrue();
            assertThat(player.isAlive() && yard.arena.tile(player.column(), player.row()) != Tile.FLOOR)
                    .isFalse();
        }

        assertThat(yard.game.isOver()).isTrue();
    }
}
