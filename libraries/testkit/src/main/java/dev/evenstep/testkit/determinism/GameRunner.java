package dev.evenstep.testkit.determinism;

import dev.evenstep.Bytes;
import dev.evenstep.Dice;
import dev.evenstep.Effect;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Intermittent;
import dev.evenstep.State;
import dev.evenstep.graph.Woven;
import dev.evenstep.input.InputCell;
import dev.evenstep.input.InputLog;
import dev.evenstep.state.CheckpointRing;
import dev.evenstep.state.GameCallGuard;
import dev.evenstep.state.GameException;
import dev.evenstep.state.GameStepper;
import dev.evenstep.state.StateCodec;
import dev.evenstep.state.StateFieldDump;
import dev.evenstep.state.StateHash;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One copy of a game, which plays a recorded match and can be disturbed as a match on a network would disturb it. */
final class GameRunner<G extends Game> {
    private static final int MAX_MISPREDICTED = 3;
    private static final int MAX_LINES = 8;

    /** What {@code fields} showed after {@code tick} ticks. */
    record Saved(int tick, Bytes state, List<SavedObjectIndex.Part> parts) {}

    private final GameType<G> type;
    private final RecordedMatch recordedMatch;
    private final InputLog log;
    private final InputCell cell;
    private final StateHash hasher = new StateHash();
    private final List<Effect> effects = new ArrayList<>();
    private G game;
    private GameStepper stepper;
    private Supplier<Optional<FieldsMisuseException>> misfit = Optional::empty;
    private int ticks;
    private boolean finished;
    private @Nullable Throwable thrown;

    GameRunner(GameType<G> type, RecordedMatch recordedMatch) {
        this.type = type;
        this.recordedMatch = recordedMatch;
        log = new InputLog(type.info(), recordedMatch.setup.seats(), recordedMatch.commands);
        cell = log.newCell();
        game = GameCallGuard.get(() -> type.create(recordedMatch.setup));
        stepper = new GameStepper(type.info(), recordedMatch.setup);
    }

    G game() {
        return game;
    }

    int ticks() {
        return ticks;
    }

    boolean isOver() {
        return finished || thrown != null;
    }

    Optional<Throwable> thrown() {
        return Optional.ofNullable(thrown);
    }

    boolean canBeSaved() {
        return ticks == 0
                || (!(game instanceof Intermittent intermittent) || GameCallGuard.get(intermittent::canBeSaved));
    }

    Saved save() {
        var savedObjects = new SavedObjectIndex();
        return new Saved(ticks, savedObjects.save(game), savedObjects.parts);
    }

    /** Goes on in a new object, as a late joiner does. */
    GameRunner<G> restore(Saved saved) {
        createGameAnew();
        return load(saved);
    }

    private void createGameAnew() {
        game = GameCallGuard.get(() -> type.create(recordedMatch.setup));
        stepper = new GameStepper(type.info(), recordedMatch.setup);
    }

    /** Plays a few ticks on wrong input, and takes them back. */
    void rollBack() {
        if (game instanceof Woven) {
            // A rollback puts its values back in place, which is not how a snapshot is loaded.
            rollBackToCheckpoint();
        } else {
            Saved saved = save();
            mispredict();
            load(saved);
        }
    }

    private void rollBackToCheckpoint() {
        int start = ticks;
        var checkpoints = new CheckpointRing(game, 1);
        checkpoints.save(start, start);
        mispredict();
        resumeAt(checkpoints.restore(start));
        checkpoints.clear();
    }

    /** Rolls back, and goes on from a snapshot in a new object, by the engine's own code alone. That is all that runs in a browser. */
    void rollBackAndReload() {
        rollBackToCheckpoint();
        Bytes state = new StateCodec().save(game);
        createGameAnew();
        new StateCodec().load(game, ByteBuffer.wrap(state.toArray()));
    }

    private void mispredict() {
        int start = ticks;
        var wrong = new InputGenerator<>(type, recordedMatch.setup, Dice.mix(recordedMatch.setup.seed()) + start);
        while (ticks <= start + start % MAX_MISPREDICTED && !isOver()) {
            step(wrong.wild());
        }
    }

    private void resumeAt(int tick) {
        ticks = tick;
        finished = false;
        thrown = null;
        effects.clear();
    }

    private GameRunner<G> load(Saved saved) {
        var savedObjects = new SavedObjectIndex();
        var state = ByteBuffer.wrap(saved.state().toArray());
        var visited = new AtomicBoolean();
        misfit = () -> savedObjects.misfit(saved.parts(), visited.get());
        try {
            savedObjects.load(
                    f -> {
                        game.fields(f);
                        visited.set(true);
                    },
                    state);
        } catch (GameException e) {
            throw misfit().map(RuntimeException.class::cast).orElse(e);
        }
        resumeAt(saved.tick());
        return this;
    }

    /** What the latest restore found in another shape than it was saved in. That may do no harm. */
    Optional<FieldsMisuseException> misfit() {
        return misfit.get();
    }

    /** Plays until {@code end} ticks are done, or until it no longer does what the recording says. Returns whether it got there. */
    boolean follows(int end) {
        while (ticks < end) {
            step();
            if (digest() != recordedMatch.digests.get(ticks)) {
                return false;
            }
        }
        return true;
    }

    GameRunner<G> playTo(int end) {
        while (ticks < end) {
            step();
        }
        return this;
    }

    void step() {
        step(recordedMatch.rows.get(ticks));
    }

    private void step(List<Optional<Bytes>> row) {
        for (int seat = 0; seat < row.size(); seat++) {
            cell.clear();
            for (byte value : row.get(seat).orElse(Bytes.EMPTY).toArray()) {
                cell.put(value);
            }
            if (row.get(seat).isEmpty()) {
                cell.markAway();
            }
            log.column(seat).put(ticks, cell);
        }
        effects.clear();
        try {
            finished = stepper.step(game, ticks, log);
        } catch (GameException e) {
            thrown = GameException.unwrap(e);
        }
        effects.addAll(stepper.effects());
        recordedMatch.steps.incrementAndGet();
        ticks++;
    }

    long hash() {
        return hasher.of(game);
    }

    /** Stands for the state and for all that the last tick did. */
    long digest() {
        return Dice.mix(hash()) + deeds().hashCode();
    }

    /** What the last tick did besides changing the state. */
    String deeds() {
        return (effects.isEmpty()
                        ? "no effect"
                        : effects.stream()
                                .map(effect -> "effect " + effect.kind() + " of value " + effect.value()
                                        + (effect.payload().size() == 0
                                                ? ""
                                                : " with payload "
                                                        + hexadecimal(
                                                                effect.payload().toArray()))
                                        + (effect.seat() == Effect.NO_SEAT ? "" : " for seat " + effect.seat()))
                                .collect(Collectors.joining(" and ")))
                + (finished ? " and the finish" : "")
                + (thrown == null
                        ? canBeSaved() ? "" : " and no saving"
                        : " and " + thrown.getClass().getName());
    }

    /** TeaVM has no {@code HexFormat}. */
    private static String hexadecimal(byte[] bytes) {
        return IntStream.range(0, bytes.length)
                .mapToObj(i -> Integer.toHexString(0x100 | (bytes[i] & 0xff)).substring(1))
                .collect(Collectors.joining());
    }

    /** The first few ways in which it differs from another copy. */
    List<String> differences(State other, String otherDeeds) {
        Stream<String> fields = new StateFieldDump(game).differences(new StateFieldDump(other));
        Stream<String> deeds = Stream.of("step gave: here " + deeds() + ", there " + otherDeeds)
                .filter(any -> !deeds().equals(otherDeeds));
        return Stream.concat(fields.limit(MAX_LINES), deeds).toList();
    }
}
