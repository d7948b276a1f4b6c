package dev.evenstep.games.bomber;

import dev.evenstep.Fields;
import dev.evenstep.State;
import dev.evenstep.View;

/** One seat's figure: where it is, what it has collected, and how its keys move it. */
public final class Player implements State {
    /** The units of {@link #x} and {@link #y} in a tile. */
    public static final int UNITS = 120;

    static final int MAX_BOMBS = 8;
    static final int MAX_RANGE = 8;
    static final int MAX_SPEED = 10;

    private static final int START_BOMBS = 2;
    private static final int START_SPEED = 3 * UNITS / 60;
    // A player who leans less than this towards an opening is not pulled round the corner into it.
    private static final int MIN_LEAN = UNITS / 4;
    private static final int VERTICAL = Bomber.UP | Bomber.DOWN;
    private static final int HORIZONTAL = Bomber.LEFT | Bomber.RIGHT;

    private final int seat;
    // At least one of these is a whole number of tiles: a player is always on a lane.
    private int x;
    private int y;
    private int keys;
    private boolean verticalFirst;
    private int bombs;
    private int range;
    private int speed;
    private boolean inRound;
    private boolean alive;
    private int wins;

    Player(int seat) {
        this.seat = seat;
    }

    /** In {@link #UNITS}: {@code column() * UNITS} when the player is in the middle of a tile. */
    public int x() {
        return x;
    }

    /** See {@link #x}. */
    public int y() {
        return y;
    }

    /** The column of the nearest tile, which is the one where the player lays, collects and burns. */
    public int column() {
        return (x + UNITS / 2) / UNITS;
    }

    /** See {@link #column}. */
    public int row() {
        return (y + UNITS / 2) / UNITS;
    }

    /** How many bombs the player may have in the arena at once. */
    public int bombs() {
        return bombs;
    }

    /** How many tiles the flames of the player's next bomb reach. */
    public int range() {
        return range;
    }

    /** In {@link #UNITS} a tick. */
    public int speed() {
        return speed;
    }

    /** Whether the seat was present when this round started or, before it starts, is present now. */
    public boolean isInRound() {
        return inRound;
    }

    /** False for a seat that is not in the round. */
    public boolean isAlive() {
        return alive;
    }

    public int wins() {
        return wins;
    }

    int place(Arena arena) {
        return arena.place(column(), row());
    }

    int keys() {
        return keys;
    }

    void spawn(int column, int row) {
        x = column * UNITS;
        y = row * UNITS;
        keys = 0;
        verticalFirst = false;
        bombs = START_BOMBS;
        range = 1;
        speed = START_SPEED;
        enter(false);
    }

    void enter(boolean present) {
        inRound = present;
        alive = present;
    }

    void die() {
        alive = false;
    }

    /** Returns the new number of wins. */
    int win() {
        return ++wins;
    }

    void collect(PowerUp powerUp) {
        switch (powerUp) {
            case RANGE -> range = Math.min(range + 1, MAX_RANGE);
            case BOMB -> bombs = Math.min(bombs + 1, MAX_BOMBS);
            case SPEED -> speed = Math.min(speed + 1, MAX_SPEED);
            case NONE -> {}
        }
    }

    /** Takes a tick's input, and returns whether the bomb key went down. */
    boolean press(int input) {
        int pressed = input & ~keys;
        keys = input & (VERTICAL | HORIZONTAL | Bomber.BOMB);
        if ((pressed & (VERTICAL | HORIZONTAL)) != 0) {
            verticalFirst = (pressed & VERTICAL) != 0;
        }
        return (pressed & Bomber.BOMB) != 0;
    }

    /** Returns false if the player has no bomb left, or the tile has a wall or an older bomb. */
    boolean lay(Arena arena, int fuse) {
        int place = place(arena);
        if ((!arena.isOpen(place) && arena.fuse(place) != fuse) || arena.bombsOf(seat) >= bombs) {
            return false;
        }
        arena.putBomb(place, seat, range, fuse);
        return true;
    }

    /** Moves for one tick. Opposite keys cancel; of two others the newer leads, and the older applies when it cannot. */
    void walk(Arena arena) {
        int dx = held(Bomber.RIGHT) - held(Bomber.LEFT);
        int dy = held(Bomber.DOWN) - held(Bomber.UP);
        boolean moved = true;
        for (int unit = 0; unit < speed && moved; unit++) {
            moved = verticalFirst
                    ? nudge(arena, 0, dy) || nudge(arena, dx, 0)
                    : nudge(arena, dx, 0) || nudge(arena, 0, dy);
        }
    }

    private int held(int key) {
        return (keys & key) == 0 ? 0 : 1;
    }

    /** Moves one unit that way, or sideways towards a lane that is open that way. Returns false if it can do neither. */
    private boolean nudge(Arena arena, int dx, int dy) {
        if (dx == 0 && dy == 0) {
            return false;
        }
        int offX = x - column() * UNITS;
        int offY = y - row() * UNITS;
        int ahead = place(arena) + dy * arena.size() + dx;
        int lean = dx == 0 ? offX : offY;
        if (lean == 0) {
            return (offX * dx + offY * dy < 0 || arena.isOpen(ahead)) && shift(dx, dy);
        }
        int sideX = Integer.signum(offX);
        int sideY = Integer.signum(offY);
        if (arena.isOpen(ahead)) {
            return shift(-sideX, -sideY);
        }
        int side = sideY * arena.size() + sideX;
        boolean opening = arena.isOpen(place(arena) + side) && arena.isOpen(ahead + side);
        return opening && Math.abs(lean) >= MIN_LEAN && shift(sideX, sideY);
    }

    private boolean shift(int dx, int dy) {
        x += dx;
        y += dy;
        return true;
    }

    void copyFrom(Player other) {
        x = other.x;
        y = other.y;
        keys = other.keys;
        verticalFirst = other.verticalFirst;
        bombs = other.bombs;
        range = other.range;
        speed = other.speed;
        inRound = other.inRound;
        alive = other.alive;
        wins = other.wins;
    }

    @Override
    public void fields(Fields f) {
        x = f.int32("x", x);
        y = f.int32("y", y);
        gear(f);
    }

    void view(View view) {
        x = view.smooth("x", x, MAX_SPEED);
        y = view.smooth("y", y, MAX_SPEED);
        gear(view);
    }

    private void gear(Fields f) {
        keys = f.int32("keys", keys);
        verticalFirst = f.bool("verticalFirst", verticalFirst);
        bombs = f.int32("bombs", bombs);
        range = f.int32("range", range);
        speed = f.int32("speed", speed);
        inRound = f.bool("inRound", inRound);
        alive = f.bool("alive", alive);
        wins = f.int32("wins", wins);
    }
}
