package dev.evenstep.testkit;

import dev.evenstep.Controls;
import dev.evenstep.Dice;
import dev.evenstep.Fields;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Input;
import dev.evenstep.InputFormat;
import dev.evenstep.Setup;
import dev.evenstep.Tick;
import java.util.function.BiConsumer;

/** A game whose state depends on every input that it has ever had, and which emits an effect for each change of one. */
final class Toy implements Game {
    static final GameType<Toy> HELD =
            builder(InputFormat.held(2), (toy, tick) -> {}).build();
    static final GameType<Toy> ACTIONS =
            builder(InputFormat.actions(4), (toy, tick) -> {}).build();

    long sum;
    final int[] latest;
    final int[] actions;

    private final BiConsumer<Toy, Tick> quirk;

    private Toy(Setup setup, BiConsumer<Toy, Tick> quirk) {
        this.quirk = quirk;
        latest = new int[setup.seats()];
        actions = new int[setup.seats()];
    }

    /** {@link #HELD}, with something more done at the end of each step. */
    static GameType<Toy> with(BiConsumer<Toy, Tick> quirk) {
        return builder(InputFormat.held(2), quirk).build();
    }

    static GameType<Toy> flippingABitOn(int number) {
        return with((toy, tick) -> toy.sum ^= tick.number() == number ? 1 : 0);
    }

    static GameType.Builder<Toy> builder(InputFormat input, BiConsumer<Toy, Tick> quirk) {
        return GameType.builder("toy", setup -> new Toy(setup, quirk))
                .input(input)
                .seats(1, 16)
                .bot((setup, seat) -> bot(input, setup.seed() + seat, 0.1));
    }

    /** Changes its held input, or acts, on that share of the ticks. */
    static Controls<Toy> bot(InputFormat format, long seed, double share) {
        var dice = new Dice(Dice.mix(seed));
        var bytes = new byte[format.bytes()];
        return (game, input) -> {
            boolean change = dice.nextDouble() < share;
            int length = format.isHeld() ? bytes.length : change ? 1 + dice.nextInt(bytes.length) : 0;
            for (int i = 0; i < length; i++) {
                bytes[i] = change ? (byte) dice.nextLong() : bytes[i];
                input.putByte(bytes[i]);
            }
        };
    }

    @Override
    public void step(Tick tick) {
        for (int seat = 0; seat < tick.seats(); seat++) {
            int digest = 0;
            for (Input input = tick.input(seat); input.hasMore(); actions[seat]++) {
                digest = 31 * digest + input.getByte();
            }
            if (digest != latest[seat]) {
                tick.emit(0, seat, sum & 1);
            }
            latest[seat] = digest;
            sum = Dice.mix(sum + digest + (tick.present(seat) ? tick.random().nextInt(7) : -1));
        }
        quirk.accept(this, tick);
    }

    @Override
    public void fields(Fields f) {
        sum = f.int64("sum", sum);
        f.ints("latest", latest);
        f.ints("actions", actions);
    }
}
