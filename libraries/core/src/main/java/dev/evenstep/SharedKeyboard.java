package dev.evenstep;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * For a game that was written for players who share one keyboard. Each seat's input presses that seat's keys, so the rules go on asking
 * about keys as they always have. In a woven game, {@code Gdx.input.isKeyPressed} and {@code isKeyJustPressed} are answered from here
 * during {@link #step}. It remembers the keys of the tick before, so keep it in the game's state.
 */
public final class SharedKeyboard implements State {
    /** The most for one seat. */
    public static final int MAX_KEYS = Integer.SIZE;

    private static final ThreadLocal<@Nullable SharedKeyboard> STEPPING = new ThreadLocal<>();

    /** Which bit of which seat's input a key is. */
    private record Binding(int seat, int bit) {}

    private final List<List<Integer>> keysBySeat;
    private final Map<Integer, Binding> bindings = new HashMap<>();
    private final int[] held;
    private final int[] heldBefore;

    /**
     * Takes each seat's key codes. List them in the same order for every seat, such as up, down, left, right and fire: online, a player may
     * use any seat's keys for their own. The type's input needs a byte for each eight.
     */
    public SharedKeyboard(int[]... keysBySeat) {
        Limits.check("The number of sets of keys", keysBySeat.length, 1, Limits.SEATS);
        this.keysBySeat = Stream.of(keysBySeat)
                .map(keys -> IntStream.of(keys).boxed().toList())
                .toList();
        held = new int[keysBySeat.length];
        heldBefore = new int[keysBySeat.length];
        int count = Limits.check("The number of a seat's keys", keysBySeat[0].length, 1, MAX_KEYS);
        for (int seat = 0; seat < keysBySeat.length; seat++) {
            Limits.check("The number of keys of seat " + seat, keysBySeat[seat].length, count, count);
            for (int bit = 0; bit < count; bit++) {
                if (bindings.put(keysBySeat[seat][bit], new Binding(seat, bit)) != null) {
                    throw new IllegalArgumentException("The key " + keysBySeat[seat][bit] + " is listed twice.");
                }
            }
        }
    }

    /** Presses and releases keys as the tick's input says, and then runs the game's rules for that tick. */
    public void step(Tick tick, Runnable rules) {
        for (int seat = 0; seat < Math.min(held.length, tick.seats()); seat++) {
            boolean[] bits = tick.input(seat).getBits(keysPerSeat());
            heldBefore[seat] = held[seat];
            held[seat] = 0;
            for (int bit = 0; bit < bits.length; bit++) {
                held[seat] |= bits[bit] ? 1 << bit : 0;
            }
        }
        SharedKeyboard outer = STEPPING.get();
        STEPPING.set(this);
        try {
            rules.run();
        } finally {
            STEPPING.set(outer);
        }
    }

    /** For woven code: the keyboard whose {@link #step} this thread is in. Throws an {@link IllegalStateException} if there is none. */
    public static SharedKeyboard stepping() {
        SharedKeyboard keyboard = STEPPING.get();
        if (keyboard == null) {
            throw new IllegalStateException(
                    "The game asked Gdx.input about a key, which other players' machines cannot answer."
                            + " Read tick.input(seat), or run that code inside SharedKeyboard.step.");
        }
        return keyboard;
    }

    /** Whether the key's seat holds it in this tick. A key that no seat has is never pressed. */
    public boolean isKeyPressed(int key) {
        return isIn(held, key);
    }

    /** Whether the key's seat holds it in this tick, and did not in the one before. */
    public boolean isKeyJustPressed(int key) {
        return isIn(held, key) && !isIn(heldBefore, key);
    }

    private boolean isIn(int[] bitsBySeat, int key) {
        Binding binding = bindings.get(key);
        return binding != null && (bitsBySeat[binding.seat] >>> binding.bit & 1) != 0;
    }

    /** Each seat's key codes. */
    public List<List<Integer>> keysBySeat() {
        return keysBySeat;
    }

    /** How many keys each seat has. */
    public int keysPerSeat() {
        return keysBySeat.get(0).size();
    }

    /** Writes one seat's input, from a real keyboard. Each of the seat's keys counts as held if it, or any seat's key in its place, is. */
    public void write(InputWriter input, IntPredicate isHeld) {
        var bits = new boolean[keysPerSeat()];
        bindings.forEach((key, binding) -> bits[binding.bit] |= isHeld.test(key));
        input.putBits(bits);
    }

    @Override
    public void fields(Fields f) {
        f.ints("held", held);
        f.ints("heldBefore", heldBefore);
    }
}
