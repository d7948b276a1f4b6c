package dev.evenstep.examples.chip8;

import dev.evenstep.Bytes;
import dev.evenstep.Dice;
import dev.evenstep.Fields;
import dev.evenstep.State;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Runs CHIP-8 instructions. It has no clock: its caller says when one runs, and when a video frame ends. */
final class Cpu implements State {
    static final int MEMORY = 4096;
    static final int START = 0x200;
    static final int FLAGS = 8;
    static final int NO_CHANGE = -1;

    private static final int NO_KEY = -1;
    private static final int GLYPH_ROWS = 5;
    private static final byte[] FONT = HexFormat.of()
            .parseHex("F0909090F0" + "2060202070" + "F010F080F0" + "F010F010F0" + "9090F01010" + "F080F010F0"
                    + "F080F090F0" + "F010204040" + "F090F090F0" + "F090F010F0" + "F090F09090" + "E090E090E0"
                    + "F0808080F0" + "E0909090E0" + "F080F080F0" + "F080F08080");

    final byte[] memory = new byte[MEMORY];
    final int[] v = new int[16];
    final byte[] flags;
    final Display display = new Display();
    int index;
    int counter = START;
    int delayTimer;
    int soundTimer;
    /** Why the machine has stopped; empty while it runs. */
    String fault = "";

    private final boolean vip;
    private final Dice dice;
    private final int[] stack = new int[16];
    private int depth;
    private int awaitedRelease = NO_KEY;
    private boolean awaitsFrame;
    private int newTone = NO_CHANGE;

    /** {@code flags} are cut or padded to size, since they come from another player. */
    Cpu(Rom rom, Quirks quirks, Bytes flags, long seed) {
        System.arraycopy(FONT, 0, memory, 0, FONT.length);
        System.arraycopy(rom.bytes().toArray(), 0, memory, START, rom.bytes().size());
        this.flags = Arrays.copyOf(flags.toArray(), FLAGS);
        vip = quirks == Quirks.VIP;
        dice = new Dice(seed);
    }

    /** Spends one instruction's time, with the keys whose bits are set held down. */
    void cycle(int keys) {
        if (!awaitsFrame && fault.isEmpty()) {
            int code = (read(counter) << 8) | read(counter + 1);
            jump(counter + 2);
            execute(code, keys);
        }
    }

    void endFrame() {
        delayTimer = Math.max(0, delayTimer - 1);
        soundTimer = Math.max(0, soundTimer - 1);
        awaitsFrame = false;
        display.show();
    }

    /** What the sound timer was last set to since the previous call, or {@link #NO_CHANGE}. */
    int takeTone() {
        int tone = newTone;
        newTone = NO_CHANGE;
        return tone;
    }

    private void execute(int code, int keys) {
        int x = (code >> 8) & 0xF;
        int y = (code >> 4) & 0xF;
        int value = code & 0xFF;
        int address = code & 0xFFF;
        switch (code & mask(code)) {
            case 0x0000 -> system(code);
            case 0x1000 -> jump(address);
            case 0x2000 -> call(code, address);
            case 0x3000 -> skipIf(v[x] == value);
            case 0x4000 -> skipIf(v[x] != value);
            case 0x5000 -> skipIf(v[x] == v[y]);
            case 0x6000 -> v[x] = value;
            case 0x7000 -> v[x] = (v[x] + value) & 0xFF;
            case 0x8000 -> v[x] = v[y];
            case 0x8001 -> logic(x, v[x] | v[y]);
            case 0x8002 -> logic(x, v[x] & v[y]);
            case 0x8003 -> logic(x, v[x] ^ v[y]);
            case 0x8004 -> result(x, v[x] + v[y], v[x] + v[y] > 0xFF);
            case 0x8005 -> result(x, v[x] - v[y], v[x] >= v[y]);
            case 0x8006 -> result(x, v[vip ? y : x] >> 1, (v[vip ? y : x] & 1) != 0);
            case 0x8007 -> result(x, v[y] - v[x], v[y] >= v[x]);
            case 0x800E -> result(x, v[vip ? y : x] << 1, v[vip ? y : x] > 0x7F);
            case 0x9000 -> skipIf(v[x] != v[y]);
            case 0xA000 -> index = address;
            case 0xB000 -> jump(address + v[vip ? 0 : x]);
            case 0xC000 -> v[x] = dice.nextInt(256) & value;
            case 0xD000 -> draw(v[x] % Display.WIDTH, v[y] % Display.HEIGHT, code & 0xF);
            case 0xE09E -> skipIf(isDown(keys, v[x]));
            case 0xE0A1 -> skipIf(!isDown(keys, v[x]));
            case 0xF007 -> v[x] = delayTimer;
            case 0xF00A -> awaitKey(x, keys);
            case 0xF015 -> delayTimer = v[x];
            case 0xF018 -> sound(v[x]);
            case 0xF01E -> index = wrap(index + v[x]);
            case 0xF029 -> index = (v[x] & 0xF) * GLYPH_ROWS;
            case 0xF033 -> decimal(v[x]);
            case 0xF055 -> transfer(x, n -> write(index + n, v[n]));
            case 0xF065 -> transfer(x, n -> v[n] = read(index + n));
            case 0xF075 -> eachFlag(x, n -> flags[n] = (byte) v[n]);
            case 0xF085 -> eachFlag(x, n -> v[n] = flags[n] & 0xFF);
            default -> stop(code, "is not a CHIP-8 instruction");
        }
    }

    /** The bits of a code that say which instruction it is. */
    private static int mask(int code) {
        return switch (code >> 12) {
            case 0x5, 0x8, 0x9 -> 0xF00F;
            case 0xE, 0xF -> 0xF0FF;
            default -> 0xF000;
        };
    }

    /** Any other 0NNN calls the machine code of a processor that is not here, so it does nothing. */
    private void system(int code) {
        if (code == 0x00E0) {
            display.clear();
        } else if (code == 0x00EE && depth == 0) {
            stop(code, "returns from no call");
        } else if (code == 0x00EE) {
            jump(stack[--depth]);
        }
    }

    private void call(int code, int address) {
        if (depth == stack.length) {
            stop(code, "overflows the stack");
        } else {
            stack[depth++] = counter;
            jump(address);
        }
    }

    private void jump(int address) {
        counter = wrap(address);
    }

    private void skipIf(boolean condition) {
        jump(counter + (condition ? 2 : 0));
    }

    private void logic(int x, int value) {
        v[x] = value;
        if (vip) {
            v[0xF] = 0;
        }
    }

    /** The carry is written last, so it wins when X is F. */
    private void result(int x, int value, boolean carry) {
        v[x] = value & 0xFF;
        v[0xF] = carry ? 1 : 0;
    }

    private void draw(int x, int y, int rows) {
        boolean collides = false;
        for (int row = 0; row < rows; row++) {
            collides |= display.flip(x, y + row, read(index + row));
        }
        v[0xF] = collides ? 1 : 0;
        awaitsFrame = vip;
    }

    /** Repeats itself until a key has gone down and come up again. */
    private void awaitKey(int x, int keys) {
        if (awaitedRelease != NO_KEY && !isDown(keys, awaitedRelease)) {
            v[x] = awaitedRelease;
            awaitedRelease = NO_KEY;
            return;
        }
        if (awaitedRelease == NO_KEY && keys != 0) {
            awaitedRelease = Integer.numberOfTrailingZeros(keys);
        }
        jump(counter - 2);
    }

    private static boolean isDown(int keys, int key) {
        return ((keys >> (key & 0xF)) & 1) != 0;
    }

    private void sound(int frames) {
        soundTimer = frames;
        newTone = frames;
    }

    private void decimal(int value) {
        write(index, value / 100);
        write(index + 1, value / 10 % 10);
        write(index + 2, value % 10);
    }

    private void transfer(int last, IntConsumer move) {
        IntStream.rangeClosed(0, last).forEach(move);
        if (vip) {
            index = wrap(index + last + 1);
        }
    }

    private static void eachFlag(int last, IntConsumer move) {
        IntStream.rangeClosed(0, Math.min(last, FLAGS - 1)).forEach(move);
    }

    private void stop(int code, String why) {
        HexFormat hex = HexFormat.of().withUpperCase();
        fault = "The ROM stopped: " + hex.toHexDigits((short) code) + " at " + hex.toHexDigits(wrap(counter - 2), 3)
                + " " + why + ".";
    }

    private int read(int address) {
        return memory[wrap(address)] & 0xFF;
    }

    private void write(int address, int value) {
        memory[wrap(address)] = (byte) value;
    }

    private static int wrap(int address) {
        return address & (MEMORY - 1);
    }

    @Override
    public void fields(Fields f) {
        f.bytes("memory", memory);
        f.ints("v", v);
        f.bytes("flags", flags);
        f.object("display", display);
        f.object("dice", dice);
        f.ints("stack", stack);
        depth = f.int32("depth", depth);
        index = f.int32("index", index);
        counter = f.int32("counter", counter);
        delayTimer = f.int32("delayTimer", delayTimer);
        soundTimer = f.int32("soundTimer", soundTimer);
        awaitedRelease = f.int32("awaitedRelease", awaitedRelease);
        awaitsFrame = f.bool("awaitsFrame", awaitsFrame);
        newTone = f.int32("newTone", newTone);
        fault = f.string("fault", fault);
    }
}
