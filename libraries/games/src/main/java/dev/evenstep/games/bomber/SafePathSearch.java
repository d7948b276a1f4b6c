package dev.evenstep.games.bomber;

/** Finds the tiles that a player can reach alive, waiting for flames where it must, and the first key towards each. */
final class SafePathSearch {
    private final Arena arena;
    private final BlastPrediction danger;
    private final boolean[] seen;
    // One entry for each tile reached, the player's own first.
    private final int[] places;
    private final int[] times;
    private final int[] firstKeys;
    private int size;

    SafePathSearch(Arena arena, BlastPrediction danger) {
        this.arena = arena;
        this.danger = danger;
        seen = new boolean[arena.places()];
        places = new int[arena.places()];
        times = new int[arena.places()];
        firstKeys = new int[arena.places()];
    }

    /**
     * Searches from where {@code player} is at {@code start}, a time as in {@link BlastPrediction}.
     *
     * @param margin the ticks to keep between the player and any flame
     * @param avoided the places not to enter
     */
    void search(Player player, int start, int margin, boolean[] avoided) {
        System.arraycopy(avoided, 0, seen, 0, seen.length);
        size = 0;
        add(player.place(arena), start, 0);
        int tileTicks = ticks(Player.UNITS, player);
        for (int i = 0; i < size; i++) {
            for (int direction = 0; direction < Arena.DIRECTIONS; direction++) {
                int next = places[i] + arena.stride(direction);
                if (seen[next] || !arena.isOpen(next)) {
                    continue;
                }
                int soonest = times[i] + (i == 0 ? ticksToEnter(next, player) : tileTicks);
                boolean waits =
                        danger.until(next) + margin > soonest && danger.from(next) <= soonest + tileTicks + margin;
                int time = waits ? danger.until(next) + margin : soonest;
                if (time + margin <= deadline(i) && time < arena.ticksUntilWall(next)) {
                    int key = waits ? 0 : 1 << direction;
                    add(next, time, i == 0 ? key : firstKeys[i]);
                }
            }
        }
    }

    private int ticksToEnter(int place, Player player) {
        int dx = place % arena.size() * Player.UNITS - player.x();
        int dy = place / arena.size() * Player.UNITS - player.y();
        return ticks(Math.abs(dx) + Math.abs(dy) - Player.UNITS / 2, player);
    }

    private static int ticks(int units, Player player) {
        return (units + player.speed() - 1) / player.speed();
    }

    private void add(int place, int time, int firstKey) {
        seen[place] = true;
        places[size] = place;
        times[size] = time;
        firstKeys[size++] = firstKey;
    }

    int size() {
        return size;
    }

    int place(int index) {
        return places[index];
    }

    /** When the player enters the tile. */
    int time(int index) {
        return times[index];
    }

    /** When a player who stayed on the tile would die. */
    int deadline(int index) {
        return danger.deadline(places[index], times[index]);
    }

    /** Gives 0 if the route begins by staying. */
    int firstKey(int index) {
        return firstKeys[index];
    }
}
