package dev.evenstep.games.bomber;

import dev.evenstep.HiddenDice;

/** Lays out a round: its blocks, what they hide, and who starts where. */
final class ArenaGenerator {
    private static final int BLOCK_PERCENT = 70;

    private final int size;
    private final int[] spawns;
    // Filled anew for each round, so it is no part of the state.
    private final int[] shuffled;

    /** Takes the spawns from an even lattice, each as far as possible from those before it. */
    ArenaGenerator(int size, int seats) {
        this.size = size;
        int across = 2;
        while (across * across < seats) {
            across++;
        }
        spawns = new int[seats];
        shuffled = new int[seats];
        for (int taken = 0; taken < seats; taken++) {
            int widest = 0;
            for (int point = 0; point < across * across; point++) {
                int place = lane(point / across, across) * size + lane(point % across, across);
                int gap = gap(place, taken);
                if (gap > widest) {
                    widest = gap;
                    spawns[taken] = place;
                }
            }
        }
    }

    /** The odd coordinate nearest to one of {@code across} evenly spaced lines. */
    private int lane(int line, int across) {
        return 1 + 2 * ((line * (size - 3) + across - 1) / (2 * (across - 1)));
    }

    /** The squared distance to the nearest of the first spawns. */
    private int gap(int place, int taken) {
        int gap = Integer.MAX_VALUE;
        for (int i = 0; i < taken; i++) {
            int dx = place % size - spawns[i] % size;
            int dy = place / size - spawns[i] / size;
            gap = Math.min(gap, dx * dx + dy * dy);
        }
        return gap;
    }

    void deal(Arena arena, Player[] players, HiddenDice dice) {
        arena.reset();
        for (int place = 0; place < arena.places(); place++) {
            boolean nearSpawn = gap(place, spawns.length) <= 1;
            if (arena.tile(place) == Tile.FLOOR && !nearSpawn && dice.nextInt(100) < BLOCK_PERCENT) {
                arena.putBlock(place);
                if (dice.nextInt(2) == 0) {
                    arena.putPowerUp(place, PowerUp.ALL[1 + dice.nextInt(PowerUp.ALL.length - 1)]);
                }
            }
        }
        // Spawns differ in their neighbours and in when the walls reach them, so no seat keeps one.
        for (int i = 0; i < spawns.length; i++) {
            int other = dice.nextInt(i + 1);
            shuffled[i] = shuffled[other];
            shuffled[other] = spawns[i];
        }
        for (int seat = 0; seat < players.length; seat++) {
            players[seat].spawn(shuffled[seat] % size, shuffled[seat] / size);
        }
    }
}
