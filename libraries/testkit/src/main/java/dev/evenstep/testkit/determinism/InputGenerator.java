package dev.evenstep.testkit.determinism;

import dev.evenstep.Bytes;
import dev.evenstep.Controls;
import dev.evenstep.Dice;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.InputFormat;
import dev.evenstep.InputWriter;
import dev.evenstep.Setup;
import dev.evenstep.input.Command;
import dev.evenstep.input.CommandLog;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes up rows, from a game's bot or at random. */
final class InputGenerator<G extends Game> implements InputWriter {
    private final GameType<G> type;
    private final Setup setup;
    private final Dice dice;
    private final List<Optional<Bytes>> row;
    private final ByteBuffer cell;
    private @Nullable Controls<G> bots;
    private CommandLog commands = new CommandLog();
    private int seat;
    private int tick;

    InputGenerator(GameType<G> type, Setup setup, long seed) {
        this.type = type;
        this.setup = setup;
        dice = new Dice(seed);
        cell = ByteBuffer.allocate(type.info().input().bytes());
        row = new ArrayList<>(Collections.nCopies(setup.seats(), Optional.of(Bytes.EMPTY)));
    }

    /** Buttons are held for a few ticks, and now and then a seat is away. */
    List<Optional<Bytes>> random() {
        row.replaceAll(last -> {
            if (last.isEmpty() ? dice.nextInt(8) > 0 : dice.nextInt(200) == 0) {
                return Optional.empty();
            }
            boolean held = type.info().input().isHeld();
            return dice.nextInt(3) == 0 || last.isEmpty()
                    ? Optional.of(noise())
                    : held ? last : Optional.of(Bytes.EMPTY);
        });
        return List.copyOf(row);
    }

    /** A row that has nothing to do with the last. */
    List<Optional<Bytes>> wild() {
        return Stream.generate(() -> Optional.of(noise()).filter(present -> dice.nextInt(16) > 0))
                .limit(setup.seats())
                .toList();
    }

    private Bytes noise() {
        InputFormat format = type.info().input();
        var bytes = new byte[format.isHeld() ? format.bytes() : 1 + dice.nextInt(1 + dice.nextInt(format.bytes()))];
        for (int i = 0; i < bytes.length; i++) {
            // Most games give a meaning to small numbers only.
            bytes[i] = (byte) dice.nextInt(dice.nextInt(2) == 0 ? 8 : 256);
        }
        return Bytes.of(bytes);
    }

    List<Optional<Bytes>> fromBots(G game, int tick, CommandLog commands) {
        this.commands = commands;
        this.tick = tick;
        bots = bots == null ? type.bot() : bots;
        for (seat = 0; seat < setup.seats(); seat++) {
            cell.clear();
            bots.read(game, this);
            row.set(seat, Optional.of(Bytes.of(Arrays.copyOf(cell.array(), cell.position()))));
        }
        return List.copyOf(row);
    }

    @Override
    public Setup setup() {
        return setup;
    }

    @Override
    public int seat() {
        return seat;
    }

    @Override
    public int localSeat() {
        return seat;
    }

    @Override
    public int tick() {
        return tick;
    }

    @Override
    public int delay() {
        return 0;
    }

    @Override
    public int remaining() {
        return cell.remaining();
    }

    @Override
    public void putByte(int value) {
        cell.put((byte) value);
    }

    @Override
    public void command(Bytes command) {
        commands.add(Command.of(tick, seat, command));
    }
}
