package dev.evenstep.games.bomber;

/** Predicts when each tile burns, chains included. Times count ticks from the next one, which is 0. */
final class BlastPrediction {
    static final int NEVER = 1 << 20;

    private final Arena arena;
    // A tile that burns twice counts as burning in between.
    private final int[] from;
    private final int[] until;
    private final int[] bombs;

    BlastPrediction(Arena arena) {
        this.arena = arena;
        from = new int[arena.places()];
        until = new int[arena.places()];
        bombs = new int[arena.places()];
    }

    /** When the tile starts to burn, or {@link #NEVER}. */
    int from(int place) {
        return from[place];
    }

    /** When its last flame is out, or 0 if it has none coming. */
    int until(int place) {
        return until[place];
    }

    /** When a player who is on the tile from {@code time} on dies there. */
    int deadline(int place, int time) {
        return Math.min(until[place] > time ? from[place] : NEVER, arena.ticksUntilWall(place) - 1);
    }

    void predict() {
        int count = 0;
        for (int place = 0; place < from.length; place++) {
            until[place] = arena.flame(place);
            from[place] = until[place] > 0 ? 0 : NEVER;
            if (arena.fuse(place) > 0) {
                bombs[count++] = place;
            }
        }
        // The earliest goes first, because it may bring others forward or open a way for their flames.
        while (count > 0) {
            int first = 0;
            for (int i = 1; i < count; i++) {
                first = blastTime(bombs[i]) < blastTime(bombs[first]) ? i : first;
            }
            blast(bombs[first]);
            bombs[first] = bombs[--count];
        }
    }

    private int blastTime(int bomb) {
        return Math.min(arena.fuse(bomb) - 1, from[bomb]);
    }

    private void blast(int bomb) {
        int time = blastTime(bomb);
        burn(bomb, time);
        for (int direction = 0; direction < Arena.DIRECTIONS; direction++) {
            int place = bomb;
            boolean stopped = false;
            for (int left = arena.range(bomb); left > 0 && !stopped; left--) {
                place += arena.stride(direction);
                boolean gone = until[place] > 0 && until[place] - 1 <= time;
                stopped = arena.tile(place) == Tile.WALL || (arena.tile(place) == Tile.BLOCK && !gone);
                burn(place, time);
            }
        }
    }

    private void burn(int place, int time) {
        from[place] = Math.min(from[place], time);
        until[place] = Math.max(until[place], time + Arena.FLAME_TICKS);
    }
}
