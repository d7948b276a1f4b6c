package dev.evenstep.testkit;

import dev.evenstep.Bytes;
import dev.evenstep.Controls;
import dev.evenstep.Dice;
import dev.evenstep.Fields;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Input;
import dev.evenstep.InputFormat;
import dev.evenstep.Mode;
import dev.evenstep.Setup;
import dev.evenstep.Tick;
import dev.evenstep.testkit.invariants.DeliveryChecker;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;

/** A game that is played by commands and actions. Its state is what it has been given, and each command emits an effect. */
final class Orders implements Game {
    /** Effect: a command has applied. The value is its size. */
    static final int ORDER = 1;

    static final Controls<Orders> IDLE = (game, input) -> {};

    final int[] commands;
    final int[] actions;
    final long[] digests;

    private Orders(Setup setup) {
        commands = new int[setup.seats()];
        actions = new int[setup.seats()];
        digests = new long[setup.seats()];
    }

    /** Its bot acts on every tenth tick. */
    static GameType<Orders> at(int tickRate) {
        return GameType.builder("orders", Orders::new)
                .tickRate(tickRate)
                .seats(1, 8)
                .modes(Mode.values())
                .input(InputFormat.actions(8))
                .bot((setup, seat) -> (game, input) -> {
                    if (input.tick() % 10 == 0) {
                        input.putByte(1);
                    }
                })
                .build();
    }

    /** Players on a server that do nothing unless they are told to. */
    static Plan<Orders> plan(Mode mode, int tickRate, int framesPerSecond) {
        return Simulation.of(at(tickRate))
                .onServer()
                .link(Profile.BROADBAND)
                .rules(r -> r.withMode(mode))
                .everyPlayer(m -> m.controls(IDLE).framesPerSecond(framesPerSecond));
    }

    /** Every mode, with tick rates and frame rates at both ends of their ranges and between. */
    static Stream<Arguments> modesAndRates() {
        return Stream.of(Mode.values())
                .flatMap(mode -> Stream.of(
                        Arguments.of(mode, 10, 240), Arguments.of(mode, 60, 30), Arguments.of(mode, 480, 15)));
    }

    static long digest(long before, Bytes command) {
        return Dice.mix(before + DeliveryChecker.keyOf(command));
    }

    @Override
    public void step(Tick tick) {
        for (int seat = 0; seat < commands.length; seat++) {
            for (Bytes command : tick.commands(seat)) {
                commands[seat]++;
                digests[seat] = digest(digests[seat], command);
                tick.emit(ORDER, seat, command.size());
            }
            for (Input input = tick.input(seat); input.hasMore(); ) {
                actions[seat] += input.getByte();
            }
        }
    }

    @Override
    public void fields(Fields f) {
        f.ints("commands", commands);
        f.ints("actions", actions);
        f.longs("digests", digests);
    }
}
