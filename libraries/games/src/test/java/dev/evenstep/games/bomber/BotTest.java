package dev.evenstep.games.bomber;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.evenstep.Controls;
import dev.evenstep.Effect;
import dev.evenstep.Setup;
import dev.evenstep.games.Cell;
import dev.evenstep.games.Row;
import dev.evenstep.games.Snapshot;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BotTest {
    private static final int SECOND = 60;

    /** A round without blocks in which seat 1 stands still, far from seat 0. */
    private static Brawl alone(int delay) {
        Brawl brawl = new Brawl(2, 1, delay).run(Bomber.PAUSE_TICKS);
        Yard yard = Yard.open(2);
        Snapshot.of(yard.game).restore(brawl.game);
        brawl.away[1] = true;
        return brawl;
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 8, 30})
    void theBotDigsThroughToARivalAndKillsItUnharmed(int delay) {
        for (int seed = 1; seed <= 4; seed++) {
            Brawl brawl = new Brawl(2, seed, delay).run(Bomber.PAUSE_TICKS);
            brawl.away[1] = true;
            brawl.run(2 * Brawl.MINUTE);

            assertThat(brawl.effects(Bomber.DEATH))
                    .extracting(Effect::seat, Effect::value)
                    .containsExactly(tuple(1, 1L));
            assertThat(brawl.effects(Bomber.POWER_UP)).hasSizeGreaterThan(3);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 8, 30})
    void theBotFleesAChain(int delay) {
        Brawl brawl = alone(delay);
        Arena arena = brawl.game.arena();
        // The power-up tempts it along a row which burns long before the fuse of that row's bomb says.
        arena.putPowerUp(arena.place(4, 1), PowerUp.RANGE);
        arena.putBomb(arena.place(7, 1), 1, 6, 120);
        arena.putBomb(arena.place(7, 3), 1, 2, delay + 50);

        assertThat(brawl.run(2 * SECOND).effects(Bomber.EXPLOSION)).hasSize(2);
        assertThat(brawl.effects(Bomber.DEATH)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 8})
    void botsWinMatchesAndRarelyKillThemselves(int delay) {
        var deaths = new ArrayList<Effect>();
        for (int seed = 1; seed <= 3; seed++) {
            Brawl brawl = new Brawl(4, seed, delay).run(30 * Brawl.MINUTE);
            assertThat(brawl.game.isOver()).isTrue();
            deaths.addAll(brawl.effects(Bomber.DEATH));
        }

        assertThat(deaths).filteredOn(Brawl::isSelfInflicted).hasSizeLessThan(deaths.size() / 4);
    }

    @Test
    void theBotSurvivesSnapshotsAndChangesOfDelay() {
        Brawl brawl = new Brawl(2, 1, 4).run(Bomber.PAUSE_TICKS);
        brawl.away[1] = true;
        for (int i = 1; i <= 70; i++) {
            brawl.run(50).delay = 2 + i * 5 % 9;
            brawl.run(51).resumeFromSnapshot();
        }

        assertThat(brawl.effects(Bomber.DEATH)).extracting(Effect::seat).containsExactly(1);
    }

    @Test
    void aBotThatJoinsLatePlaysTheNextRoundOfAFullArena() {
        var brawl = new Brawl(25, 1, 4);
        brawl.away[24] = true;
        brawl.run(5 * SECOND).away[24] = false;
        while (brawl.game.round() == 1) {
            brawl.run(1);
        }
        assertThat(brawl.effects).noneMatch(effect -> effect.seat() == 24);

        assertThat(brawl.run(10 * SECOND).effects(Bomber.BOMB_LAID)).anyMatch(effect -> effect.seat() == 24);
    }

    @Test
    void theGameTypeOffersTheBot() {
        Setup setup = Setup.of(Bomber.TYPE.rules().withSeats(16), 1);
        Bomber game = Bomber.TYPE.create(setup);
        Controls<Bomber> bot = Bomber.TYPE.bot();
        var effects = new ArrayList<Effect>();
        for (int tick = 0; tick < Bomber.PAUSE_TICKS + 2 * SECOND; tick++) {
            var cell = new Cell(setup, 15, tick, 0, 1);
            bot.read(game, cell);
            byte[][] cells = new byte[16][1];
            cells[15] = cell.bytes();
            var row = new Row(tick, cells);
            game.step(row);
            effects.addAll(row.effects);
        }

        assertThat(effects).extracting(Effect::kind, Effect::seat).contains(tuple(Bomber.BOMB_LAID, 15));
    }
}
