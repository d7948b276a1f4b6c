package dev.evenstep.examples.chip8;

import dev.evenstep.Dice;
import dev.evenstep.Fields;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.InputFormat;
import dev.evenstep.Limits;
import dev.evenstep.Tick;

/** The machine as a game: a tick is a quarter of a video frame, whatever the program does in it. */
final class Chip8 implements Game {
    static final int FRAME_RATE = 60;
    static final int TICKS_PER_FRAME = 4;
    static final int DEFAULT_SPEED = 4;

    /** The sound timer was set. The value is the tone's length in frames, and 0 ends it. */
    static final int TONE = 0;
    /** The flag registers changed. The value is all eight, so that a save is never half done. */
    static final int SAVE = 1;

    final Cpu cpu;
    private final int speed;

    Chip8(Cpu cpu, int speed) {
        this.cpu = cpu;
        this.speed = speed;
    }

    /** Describes a machine that runs {@code speed} instructions in each tick, and whose flags are the owner's setup bytes. */
    static GameType<Chip8> type(Rom rom, Quirks quirks, int speed) {
        Limits.check("The speed", speed, 1, 1000);
        return GameType.builder(
                        "chip8", setup -> new Chip8(new Cpu(rom, quirks, setup.ownerBytes(), setup.seed()), speed))
                .fingerprint(rom.hash() + "/" + quirks + "/" + speed)
                .privateState()
                .tickRate(FRAME_RATE * TICKS_PER_FRAME)
                .input(InputFormat.held(2))
                .bot((setup, seat) -> (game, input) -> input.putShort(randomKey(setup.seed() + seat, input.tick())))
                .build();
    }

    /** Another key ten times a second. */
    static int randomKey(long seed, int tick) {
        return 1 << (Dice.mix(Dice.mix(seed) + tick / (6 * TICKS_PER_FRAME)) & 0xF);
    }

    @Override
    public void step(Tick tick) {
        int keys = 0;
        for (int seat = 0; seat < tick.seats(); seat++) {
            keys |= tick.input(seat).getShort() & 0xFFFF;
        }
        long flagsBefore = flags();
        for (int n = 0; n < speed; n++) {
            cpu.cycle(keys);
        }
        if ((tick.number() + 1) % TICKS_PER_FRAME == 0) {
            cpu.endFrame();
        }
        int tone = cpu.takeTone();
        if (tone != Cpu.NO_CHANGE) {
            tick.emit(TONE, tone);
        }
        if (flags() != flagsBefore) {
            tick.emit(SAVE, flags());
        }
        if (!cpu.fault.isEmpty()) {
            tick.finish();
        }
    }

    private long flags() {
        long packed = 0;
        for (byte flag : cpu.flags) {
            packed = (packed << 8) | (flag & 0xFF);
        }
        return packed;
    }

    @Override
    public void fields(Fields f) {
        f.object("cpu", cpu);
    }
}
