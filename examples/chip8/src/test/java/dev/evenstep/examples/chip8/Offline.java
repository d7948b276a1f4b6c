package dev.evenstep.examples.chip8;

import dev.evenstep.Dice;
import dev.evenstep.Effect;
import dev.evenstep.GameType;
import dev.evenstep.Input;
import dev.evenstep.Setup;
import dev.evenstep.Tick;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Steps a machine on scripted keys, with no engine, network or rollback: what every match must agree with. */
final class Offline implements Tick {
    final Chip8 game;
    final List<Effect> effects = new ArrayList<>();
    private int number;

    Offline(GameType<Chip8> type, Setup setup, int ticks) {
        game = type.create(setup);
        for (; number < ticks; number++) {
            game.step(this);
        }
    }

    /** A key that changes every 7 ticks, and so in every part of a frame. */
    static int keys(int seat, int tick) {
        return 1 << (Dice.mix(2L * (tick / 7) + seat) & 0xF);
    }

    @Override
    public int number() {
        return number;
    }

    @Override
    public int seats() {
        return 2;
    }

    @Override
    public Input input(int seat) {
        var bytes = ByteBuffer.allocate(2).putShort(0, (short) keys(seat, number));
        return new Input() {
            @Override
            public boolean hasMore() {
                return bytes.hasRemaining();
            }

            @Override
            public byte getByte() {
                return bytes.get();
            }
        };
    }

    @Override
    public boolean present(int seat) {
        return true;
    }

    @Override
    public Dice random() {
        throw new AssertionError("The machine has dice of its own.");
    }

    @Override
    public void emit(int kind, int seat, long value) {
        effects.add(new Effect(number, kind, seat, value));
    }

    @Override
    public void finish() {
        throw new AssertionError(game.cpu.fault);
    }
}
