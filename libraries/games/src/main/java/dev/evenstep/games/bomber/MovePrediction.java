package dev.evenstep.games.bomber;

import dev.evenstep.InputWriter;

/** Remembers the keys that a seat has sent, and works out where they will have taken its player. */
final class MovePrediction {
    private static final int HISTORY = 256;

    /** The present arena, plus the bombs that the seat is about to lay, whose fuses are longer by the wait. */
    final Arena arena;
    /** The player at the start of the input's tick. */
    final Player player;

    private final byte[] keys = new byte[HISTORY];
    private int nextTick;
    private int firstKnownTick;

    MovePrediction(int seats, int seat) {
        arena = new Arena(seats);
        player = new Player(seat);
    }

    /** Returns false while keys that this bot did not send are on the way, as after a snapshot or an absence. */
    boolean look(Bomber game, InputWriter input) {
        arena.copyFrom(game.arena());
        player.copyFrom(game.player(input.seat()));
        int now = input.tick() - input.delay();
        if (nextTick < now) {
            firstKnownTick = input.tick();
        }
        for (int tick = now; tick < input.tick(); tick++) {
            // A tick that the bot was not asked about repeats the one before it.
            if (tick >= nextTick) {
                keys[slot(tick)] = (byte) player.keys();
            }
            if (player.press(keys[slot(tick)])) {
                player.lay(arena, fuseAfter(tick - now));
            }
            player.walk(arena);
            int place = player.place(arena);
            player.collect(arena.powerUp(place));
            arena.putPowerUp(place, PowerUp.NONE);
        }
        return now >= firstKnownTick;
    }

    /** The fuse that stands for a bomb which is laid after {@code wait} more ticks. */
    static int fuseAfter(int wait) {
        return wait + 1 + Arena.FUSE_TICKS;
    }

    void send(int held, InputWriter input) {
        input.putByte(held);
        keys[slot(input.tick())] = (byte) held;
        nextTick = input.tick() + 1;
    }

    private static int slot(int tick) {
        return Math.floorMod(tick, HISTORY);
    }
}
