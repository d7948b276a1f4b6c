package dev.evenstep.games.bomber;

import static dev.evenstep.games.bomber.Bomber.BOMB;
import static dev.evenstep.games.bomber.Bomber.RIGHT;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BombTest {
    private final Yard yard = Yard.open(3);
    private final Arena arena = yard.arena;

    @Test
    void aBombGoesOffAfterTwoSecondsAndBurnsForHalfASecond() {
        yard.put(0, 3, 3);
        yard.hold(120, BOMB | RIGHT);
        assertThat(yard.values(Bomber.BOMB_LAID)).containsExactly(3L * 13 + 3);
        assertThat(arena.fuse(3, 3)).isEqualTo(1);

        yard.hold(30);
        assertThat(yard.values(Bomber.EXPLOSION)).containsExactly(3L * 13 + 3);
        assertThat(yard.flames()).containsExactly("3,2", "2,3", "3,3", "4,3", "3,4");
        yard.hold(1);
        assertThat(yard.flames()).isEmpty();
    }

    @Test
    void aPlayerHasTwoBombsAtATimeAndOneToATile() {
        yard.hold(1, BOMB);
        for (int i = 0; i < 5; i++) {
            yard.hold(1);
            yard.hold(20, BOMB | RIGHT);
        }
        assertThat(yard.values(Bomber.BOMB_LAID)).containsExactly(14L, 15L);

        yard.hold(20);
        yard.hold(1, BOMB);
        assertThat(arena.fuse(6, 1)).isEqualTo(Arena.FUSE_TICKS);
    }

    @Test
    void flamesStopAtTheFirstBlockWhichThenShowsItsPowerUp() {
        arena.putBlock(arena.place(5, 3));
        arena.putBlock(arena.place(6, 3));
        arena.putPowerUp(arena.place(5, 3), PowerUp.RANGE);
        yard.bomb(4, 3, 2, 1);
        yard.bomb(3, 3, 3, 5);
        yard.hold(1);
        assertThat(yard.flames()).contains("5,3").doesNotContain("6,3", "4,2", "4,1");
        assertThat(arena.powerUp(5, 3)).isEqualTo(PowerUp.NONE);

        yard.hold(30);
        assertThat(arena.tile(5, 3)).isEqualTo(Tile.FLOOR);
        assertThat(arena.tile(6, 3)).isEqualTo(Tile.BLOCK);
        assertThat(arena.powerUp(5, 3)).isEqualTo(PowerUp.RANGE);

        yard.bomb(4, 3, 1, 1);
        yard.hold(1);
        assertThat(arena.powerUp(5, 3)).isEqualTo(PowerUp.NONE);
    }

    @Test
    void aChainGoesOffInOneTick() {
        yard.bomb(3, 3, 1, 100);
        yard.bomb(5, 3, 2, 100);
        yard.bomb(5, 5, 2, 1);
        yard.bomb(8, 3, 1, 100);
        yard.hold(1);

        assertThat(yard.values(Bomber.EXPLOSION)).hasSize(3);
        assertThat(arena.fuse(8, 3)).isEqualTo(99);
    }

    @Test
    void walkingIntoAFlameKills() {
        yard.bomb(3, 1, 1, 1);
        yard.hold(20, RIGHT);

        assertThat(yard.game.player(0).isAlive()).isFalse();
        assertThat(yard.values(Bomber.DEATH)).containsExactly(1L);
        assertThat(yard.game.player(0).column()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({"RANGE, 2, 2, 6", "BOMB, 1, 3, 6", "SPEED, 1, 2, 7"})
    void playersWhoReachAPowerUpTogetherBothGetIt(PowerUp powerUp, int range, int bombs, int speed) {
        arena.putPowerUp(arena.place(2, 1), powerUp);
        yard.put(1, 1, 1);
        yard.hold(20, RIGHT, RIGHT);

        assertThat(List.of(yard.game.player(0), yard.game.player(1)))
                .allMatch(player -> player.range() == range && player.bombs() == bombs && player.speed() == speed);
        assertThat(yard.values(Bomber.POWER_UP)).hasSize(2).allMatch(v -> v == powerUp.index());
    }

    @Test
    void bombsLaidTogetherOnOneTileAreShared() {
        yard.put(1, 1, 1).collect(PowerUp.RANGE);
        yard.hold(121, BOMB, BOMB);

        assertThat(yard.flames()).containsExactly("1,1", "2,1", "3,1", "1,2", "1,3");
        assertThat(yard.values(Bomber.DEATH)).containsExactly(0b11L, 0b11L);
    }
}
