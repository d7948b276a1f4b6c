package dev.evenstep.games.bomber;

import dev.evenstep.Fields;
import dev.evenstep.State;
import dev.evenstep.Tick;
import dev.evenstep.View;
import java.util.Objects;

/**
 * The square of tiles, with the bombs, flames and power-ups on them. Columns count from the left and rows from the top,
 * and both include the border.
 */
public final class Arena implements State {
    public static final int FUSE_TICKS = 120;
    public static final int FLAME_TICKS = 30;

    static final int DIRECTIONS = 4;

    private static final int MIN_INNER_SIDE = 11;
    private static final int TILES_PER_SEAT = 25;

    private final int size;
    private final int[] strides;
    private final int[] closingTicks;

    // These are indexed by place, which is y * size + x. Owners are sets of seats, as bits.
    private final boolean[] blocks;
    private final byte[] powerUps;
    private final short[] fuses;
    private final byte[] ranges;
    private final int[] bombOwners;
    private final byte[] flames;
    private final int[] flameOwners;
    private int clock;

    /** The tiles as members see them, a plane of bytes for each of: contents, bomb, its owner, flame. */
    private final byte[] seen;

    Arena(int seats) {
        // The side is odd so that a lane runs along each border.
        int side = MIN_INNER_SIDE;
        while ((side + 1) * (side + 1) <= TILES_PER_SEAT * seats) {
            side += 2;
        }
        size = side + 2;
        strides = new int[] {-size, size, -1, 1};
        closingTicks = ClosingWalls.closingTicks(size);
        blocks = new boolean[places()];
        powerUps = new byte[places()];
        fuses = new short[places()];
        ranges = new byte[places()];
        bombOwners = new int[places()];
        flames = new byte[places()];
        flameOwners = new int[places()];
        seen = new byte[4 * places()];
    }

    /** The number of columns, and of rows. */
    public int size() {
        return size;
    }

    public Tile tile(int x, int y) {
        return tile(place(x, y));
    }

    /** {@link PowerUp#NONE} while a block hides it. */
    public PowerUp powerUp(int x, int y) {
        return powerUp(place(x, y));
    }

    /** The ticks until the bomb there goes off by itself, or 0 if there is none. */
    public int fuse(int x, int y) {
        return fuse(place(x, y));
    }

    /** The ticks for which the floor or block there still burns. */
    public int flame(int x, int y) {
        return flame(place(x, y));
    }

    /** The ticks of play until the tile is a wall, or 0 if it is one. */
    public int ticksUntilWall(int x, int y) {
        return ticksUntilWall(place(x, y));
    }

    int places() {
        return size * size;
    }

    int place(int x, int y) {
        return Objects.checkIndex(y, size) * size + Objects.checkIndex(x, size);
    }

    /** What to add to a place to go one tile up, down, left or right: the order of the keys' bits. */
    int stride(int direction) {
        return strides[direction];
    }

    /** The ticks played in this round. */
    int clock() {
        return clock;
    }

    Tile tile(int place) {
        if (closingTicks[place] <= clock) {
            return Tile.WALL;
        }
        return blocks[place] ? Tile.BLOCK : Tile.FLOOR;
    }

    boolean isOpen(int place) {
        return tile(place) == Tile.FLOOR && fuses[place] == 0;
    }

    PowerUp powerUp(int place) {
        return blocks[place] ? PowerUp.NONE : PowerUp.ALL[powerUps[place]];
    }

    int fuse(int place) {
        return fuses[place];
    }

    int range(int place) {
        return ranges[place];
    }

    int flame(int place) {
        return flames[place];
    }

    int flameOwners(int place) {
        return flameOwners[place];
    }

    int ticksUntilWall(int place) {
        return Math.max(0, closingTicks[place] - clock);
    }

    int bombsOf(int seat) {
        int bombs = 0;
        for (int owners : bombOwners) {
            bombs += owners >> seat & 1;
        }
        return bombs;
    }

    /** Leaves only the border and the pillars, and restarts the clock. */
    void reset() {
        clock = 0;
        for (int place = 0; place < places(); place++) {
            clear(place);
        }
    }

    void clear(int place) {
        blocks[place] = false;
        powerUps[place] = 0;
        flames[place] = 0;
        flameOwners[place] = 0;
        removeBomb(place);
    }

    void putBlock(int place) {
        blocks[place] = true;
    }

    void putPowerUp(int place, PowerUp powerUp) {
        powerUps[place] = powerUp.index();
    }

    /** Bombs that are laid on one tile in one tick become one, which has the longer range and belongs to both. */
    void putBomb(int place, int seat, int range, int fuse) {
        fuses[place] = (short) fuse;
        ranges[place] = (byte) Math.max(ranges[place], range);
        bombOwners[place] |= 1 << seat;
    }

    private void removeBomb(int place) {
        fuses[place] = 0;
        ranges[place] = 0;
        bombOwners[place] = 0;
    }

    /** Closes the walls, burns flames and fuses down, and sets off the bombs that are due. */
    void step(Tick tick) {
        clock++;
        for (int place = 0; place < flames.length; place++) {
            if (closingTicks[place] == clock) {
                clear(place);
            } else if (flames[place] > 0 && --flames[place] == 0) {
                blocks[place] = false;
                flameOwners[place] = 0;
            }
        }
        for (int place = 0; place < fuses.length; place++) {
            if (fuses[place] > 0 && (--fuses[place] == 0 || flames[place] > 0)) {
                explode(place, tick);
            }
        }
    }

    // A block stands until its flame is out and a bomb stops no flame, so the order within a chain changes nothing.
    private void explode(int bomb, Tick tick) {
        int range = ranges[bomb];
        int owners = bombOwners[bomb];
        removeBomb(bomb);
        tick.emit(Bomber.EXPLOSION, bomb);
        ignite(bomb, owners, tick);
        for (int stride : strides) {
            int place = bomb;
            for (int left = range; left > 0 && !blocks[place] && tile(place + stride) != Tile.WALL; left--) {
                place += stride;
                ignite(place, owners, tick);
            }
        }
    }

    private void ignite(int place, int owners, Tick tick) {
        flames[place] = FLAME_TICKS;
        flameOwners[place] |= owners;
        if (!blocks[place]) {
            powerUps[place] = 0;
        }
        if (fuses[place] > 0) {
            explode(place, tick);
        }
    }

    void copyFrom(Arena other) {
        System.arraycopy(other.blocks, 0, blocks, 0, places());
        System.arraycopy(other.powerUps, 0, powerUps, 0, places());
        System.arraycopy(other.fuses, 0, fuses, 0, places());
        System.arraycopy(other.ranges, 0, ranges, 0, places());
        System.arraycopy(other.bombOwners, 0, bombOwners, 0, places());
        System.arraycopy(other.flames, 0, flames, 0, places());
        System.arraycopy(other.flameOwners, 0, flameOwners, 0, places());
        clock = other.clock;
    }

    @Override
    public void fields(Fields f) {
        f.bools("blocks", blocks);
        f.bytes("powerUps", powerUps);
        f.shorts("fuses", fuses);
        f.bytes("ranges", ranges);
        f.ints("bombOwners", bombOwners);
        f.bytes("flames", flames);
        f.ints("flameOwners", flameOwners);
        clock = f.int32("clock", clock);
    }

    /** Fuses and flames are given by when they end, so that they change only then. A shared bomb shows one owner. */
    void view(View view) {
        clock = view.int32("clock", clock);
        int places = places();
        for (int place = 0; place < places && !view.isLoading(); place++) {
            seen[place] = (byte) ((blocks[place] ? 1 : 0) | powerUp(place).index() << 1 | ranges[place] << 3);
            seen[places + place] = ending(fuses[place]);
            seen[2 * places + place] =
                    (byte) (bombOwners[place] == 0 ? 0 : 1 + Integer.numberOfTrailingZeros(bombOwners[place]));
            seen[3 * places + place] = ending(flames[place]);
        }
        view.bytes("tiles", seen);
        for (int place = 0; place < places && view.isLoading(); place++) {
            blocks[place] = (seen[place] & 1) != 0;
            powerUps[place] = (byte) (seen[place] >> 1 & 3);
            ranges[place] = (byte) (seen[place] >> 3 & 15);
            fuses[place] = (short) ticksUntil(seen[places + place]);
            bombOwners[place] = seen[2 * places + place] == 0 ? 0 : 1 << (seen[2 * places + place] - 1);
            flames[place] = (byte) ticksUntil(seen[3 * places + place]);
        }
    }

    private byte ending(int ticksLeft) {
        return (byte) (ticksLeft == 0 ? 0 : 1 + (clock + ticksLeft) % 255);
    }

    private int ticksUntil(byte ending) {
        return ending == 0 ? 0 : Math.floorMod(Byte.toUnsignedInt(ending) - 1 - clock, 255);
    }
}
