package dev.evenstep.games.bomber;

import dev.evenstep.Tick;
import java.util.List;

/** Plays the ticks of a round. Every player finishes each stage before the next begins, so seat order decides nothing. */
final class Round {
    private final Arena arena;
    private final Player[] players;

    Round(Arena arena, Player[] players) {
        this.arena = arena;
        this.players = players;
    }

    /** Returns the new value of {@link Bomber#roundWinner}. */
    int step(Tick tick) {
        arena.step(tick);
        for (int seat = 0; seat < players.length; seat++) {
            press(seat, tick);
        }
        for (int seat = 0; seat < players.length; seat++) {
            if (players[seat].isAlive()) {
                move(seat, tick);
            }
        }
        int survivor = Bomber.DRAW;
        for (int seat = 0; seat < players.length; seat++) {
            if (players[seat].isAlive()) {
                arena.putPowerUp(players[seat].place(arena), PowerUp.NONE);
                survivor = survivor == Bomber.DRAW ? seat : Bomber.UNDECIDED;
            }
        }
        return survivor;
    }

    /** Runs the arena and some of the players. Whether one of them dies is left to the authority. */
    void predict(Tick tick, List<Integer> seats) {
        arena.step(tick);
        for (int seat : seats) {
            press(seat, tick);
            Player player = players[seat];
            if (player.isAlive()) {
                player.walk(arena);
                collect(seat, tick);
                arena.putPowerUp(player.place(arena), PowerUp.NONE);
            }
        }
    }

    private void press(int seat, Tick tick) {
        Player player = players[seat];
        if (player.isAlive() && player.press(tick.input(seat).getByte()) && player.lay(arena, Arena.FUSE_TICKS)) {
            tick.emit(Bomber.BOMB_LAID, seat, player.place(arena));
        }
    }

    private void move(int seat, Tick tick) {
        Player player = players[seat];
        player.walk(arena);
        int place = player.place(arena);

        if (arena.tile(place) == Tile.WALL || arena.flame(place) > 0) {
            player.die();
            tick.emit(Bomber.DEATH, seat, arena.flameOwners(place));
        } else {
            collect(seat, tick);
        }
    }

    private void collect(int seat, Tick tick) {
        PowerUp found = arena.powerUp(players[seat].place(arena));
        if (found != PowerUp.NONE) {
            players[seat].collect(found);
            tick.emit(Bomber.POWER_UP, seat, found.index());
        }
    }
}
