package dev.evenstep.games.bomber;

import dev.evenstep.Effect;
import dev.evenstep.games.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A match whose positions and keys a test arranges. */
final class Yard {
    final Bomber game;
    final Arena arena;
    final List<Effect> effects = new ArrayList<>();
    final boolean[] away;
    Row last;

    private int tick;

    Yard(int seats) {
        game = new Bomber(seats, 7);
        arena = game.arena();
        away = new boolean[seats];
    }

    /** A round that has just begun without blocks. Seat 0 is at (1, 1), and the others along the bottom. */
    static Yard open(int seats) {
        var yard = new Yard(seats);
        yard.begin();
        return yard;
    }

    /** Waits for the next round, and arranges it as {@link #open} does. */
    void begin() {
        for (int i = 0; i < 2 * Bomber.PAUSE_TICKS && game.phase() != Bomber.Phase.PLAYING; i++) {
            hold(1);
        }
        arena.reset();
        for (int seat = 0; seat < game.seats(); seat++) {
            if (game.player(seat).isInRound()) {
                put(seat, seat == 0 ? 1 : 13 - 2 * seat, seat == 0 ? 1 : 11);
            }
        }
    }

    Player put(int seat, int column, int row) {
        game.player(seat).spawn(column, row);
        game.player(seat).enter(true);
        return game.player(seat);
    }

    /** A bomb of seat 0. */
    void bomb(int x, int y, int range, int fuse) {
        arena.putBomb(arena.place(x, y), 0, range, fuse);
    }

    /** Sets off a bomb under each of these seats. */
    void kill(int... seats) {
        for (int seat : seats) {
            bomb(game.player(seat).column(), game.player(seat).row(), 1, 1);
        }
        hold(1);
    }

    /** Plays some ticks with the first seats holding these keys, and the others none. */
    void hold(int ticks, int... keys) {
        byte[][] cells = new byte[game.seats()][];
        Arrays.setAll(cells, seat -> away[seat] ? null : new byte[] {(byte) (seat < keys.length ? keys[seat] : 0)});
        for (int i = 0; i < ticks; i++) {
            last = new Row(tick++, cells);
            game.step(last);
            effects.addAll(last.effects);
        }
    }

    /** The values of all effects of one kind so far. */
    List<Long> values(int kind) {
        return effects.stream().filter(e -> e.kind() == kind).map(Effect::value).toList();
    }

    /** The burning tiles, in reading order. */
    List<String> flames() {
        return IntStream.range(0, arena.places())
                .filter(place -> arena.flame(place) > 0)
                .mapToObj(place -> place % arena.size() + "," + place / arena.size())
                .toList();
    }
}
