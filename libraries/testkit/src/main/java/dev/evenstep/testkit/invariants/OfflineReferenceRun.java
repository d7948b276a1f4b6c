package dev.evenstep.testkit.invariants;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Dice;
import dev.evenstep.Effect;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Setup;
import dev.evenstep.input.InputCell;
import dev.evenstep.input.InputCodec;
import dev.evenstep.input.InputLog;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.state.GameCallGuard;
import dev.evenstep.state.GameException;
import dev.evenstep.state.GameStepper;
import dev.evenstep.state.Snapshot;
import dev.evenstep.state.StateCodec;
import dev.evenstep.state.StateHash;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One match as it must turn out: the room's rows, and a plain offline run of them, for members to be held to. */
final class OfflineReferenceRun {
    private static final int TICKS_KEPT = 1 << 14;
    private static final long NO_HASH = 0;
    private static final int MAX_PACKED_BLOCKS = 10_000;

    private final StateHash hasher = new StateHash();
    private final int tickLimit;
    private final long[] rows = new long[TICKS_KEPT];
    private final long[] states = new long[TICKS_KEPT];
    private final long[] effects = new long[TICKS_KEPT];
    private final InputCell cell;
    private final GameType<?> type;
    private final Setup setup;

    // Both are null if the factory threw.
    private @Nullable Game game;
    private @Nullable GameStepper stepper;
    private @Nullable GameException factoryFailure;

    // The match's first rows, so that it can be played again to explain a difference.
    private final List<Bytes> packedRows = new ArrayList<>();
    private int packedTicks;
    private @Nullable InputLog latestLog;

    private long effectsSoFar;
    private int ticks;
    private int rowCount;
    private boolean over;

    OfflineReferenceRun(GameType<?> type, Setup setup) {
        this.type = type;
        this.setup = setup;
        tickLimit = setup.rules().tickLimit();
        cell = new InputCell(type.info().input());
        try {
            game = GameCallGuard.get(() -> type.create(setup));
            stepper = new GameStepper(type.info(), setup);
            states[0] = hash(game);
        } catch (GameException e) {
            factoryFailure = e;
            over = true;
        }
    }

    /** What the game's factory threw for this match's setup. */
    Optional<GameException> factoryFailure() {
        return Optional.ofNullable(factoryFailure);
    }

    private long hash(Game state) {
        try {
            return hasher.of(state);
        } catch (GameException e) {
            // A member that hashes this state meets the same exception, and reports it.
            return NO_HASH;
        }
    }

    static long fold(long digest, Effect effect) {
        return Dice.mix(Dice.mix(Dice.mix(digest + effect.tick()) + 31L * effect.kind() + effect.seat())
                        + effect.value())
                + effect.payload().hashCode();
    }

    void add(int tick, InputLog log) {
        rows[tick % TICKS_KEPT] = digest(tick, log);
        rowCount = tick + 1;
        // A recovered room has a new log, which may lack the rows that are still to be packed.
        if (latestLog != null && latestLog != log && packedRows.size() < MAX_PACKED_BLOCKS) {
            packedRows.add(new InputCodec(latestLog)
                    .pack(new ByteWriter(), packedTicks, tick)
                    .toBytes());
            packedTicks = tick;
        }
        latestLog = log;
        if (rowCount - packedTicks == InputCodec.MAX_PACKED && packedRows.size() < MAX_PACKED_BLOCKS) {
            packedRows.add(packFrom(packedTicks, log));
            packedTicks = rowCount;
        }
        if (over || stepper == null || game == null) {
            return;
        }
        ticks = tick + 1;

        try {
            over = stepper.step(game, tick, log) || ticks == tickLimit;
            for (Effect effect : stepper.effects()) {
                effectsSoFar = fold(effectsSoFar, effect);
            }
        } catch (GameException e) {
            // The members meet the same exception, and report it.
            over = true;
        }
        states[ticks % TICKS_KEPT] = hash(game);
        effects[ticks % TICKS_KEPT] = effectsSoFar;
    }

    private Bytes packFrom(int tick, InputLog log) {
        return new InputCodec(log).pack(new ByteWriter(), tick, rowCount).toBytes();
    }

    /** A new game that has been played for that many ticks, unless the match is too long for that. */
    Optional<Game> playAgain(int end, Consumer<Effect> effectListener) {
        if (latestLog == null || end > rowCount || rowCount - packedTicks > InputCodec.MAX_PACKED) {
            return Optional.empty();
        }
        Game again = type.create(setup);
        var againStepper = new GameStepper(type.info(), setup);
        forEachRow(end, (log, tick) -> {
            againStepper.step(again, tick, log);
            againStepper.effects().forEach(effectListener);
        });
        return Optional.of(again);
    }

    /** The same run without the rows from {@code end} on. */
    OfflineReferenceRun upTo(int end) {
        var shorter = new OfflineReferenceRun(type, setup);
        forEachRow(end, (log, tick) -> shorter.add(tick, log));
        return shorter;
    }

    private void forEachRow(int end, ObjIntConsumer<InputLog> action) {
        var log = new InputLog(type.info(), setup.seats());
        Iterator<Bytes> blocks = Stream.concat(
                        packedRows.stream(), Stream.of(packFrom(packedTicks, requireNonNull(latestLog))))
                .iterator();
        for (int tick = 0; tick < end; tick++) {
            try {
                while (tick == log.end()) {
                    new InputCodec(log).unpack(blocks.next());
                }
            } catch (MalformedException e) {
                throw new IllegalStateException("It has packed these rows itself.", e);
            }
            action.accept(log, tick);
        }
    }

    boolean hasRow(int tick, InputLog log) {
        return tick < rowCount && rows[tick % TICKS_KEPT] == digest(tick, log);
    }

    boolean hasState(Snapshot snapshot) {
        return hasher.of(StateCodec.open(type, setup, snapshot)) == state(snapshot.tick());
    }

    /** Whether the offline game stopped before {@code tick}. */
    boolean endedBefore(int tick) {
        return over && tick >= ticks;
    }

    /** The hash of the state after {@code tick} ticks. */
    long state(int tick) {
        return states[tick % TICKS_KEPT];
    }

    /** The {@link #fold} of every effect of the first {@code tick} ticks. */
    long effects(int tick) {
        return effects[tick % TICKS_KEPT];
    }

    private long digest(int tick, InputLog log) {
        long digest = log.commands().between(tick, tick + 1).hashCode();
        for (int seat = 0; seat < log.seats(); seat++) {
            digest = Dice.mix(digest + (log.column(seat).get(tick, cell).isAway() ? 1 : 2));
            while (cell.hasMore()) {
                digest = Dice.mix(digest + 256 + cell.getByte());
            }
        }
        return digest;
    }
}
