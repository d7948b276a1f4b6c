package dev.evenstep.testkit.invariants;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.GameType;
import dev.evenstep.Setup;
import dev.evenstep.input.InputLog;
import dev.evenstep.testkit.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The checks of one match. A recovery may void the room's latest rows, and they are then as if those had never been confirmed. */
final class MatchChecks {
    private static final int NO_ROW = -1;

    /** Something that the {@link InputChecker} was told, which is of that row if it is the room's confirming it. */
    private record Step(int row, Consumer<InputChecker> action) {}

    private final GameType<?> type;
    private final Setup setup;
    private final AuthorityHistory views;

    /** Null if the room cannot crash. */
    private final @Nullable List<Step> steps;

    private OfflineReferenceRun reference;
    private InputChecker cells;
    private int rows;

    /** For each recovery, by its epoch, the first row that may have been replaced. */
    private final NavigableMap<Integer, Integer> recoveredEnds = new TreeMap<>();

    MatchChecks(GameType<?> type, Setup setup, boolean mayCrash) {
        this.type = type;
        this.setup = setup;
        steps = mayCrash ? new ArrayList<>() : null;
        views = new AuthorityHistory(setup.rules());
        reference = new OfflineReferenceRun(type, setup);
        cells = new InputChecker(type.info().input(), setup.rules());
    }

    long seed() {
        return setup.seed();
    }

    OfflineReferenceRun reference() {
        return reference;
    }

    AuthorityHistory views() {
        return views;
    }

    /** Only to be asked. What changes it goes through {@link #onCells}. */
    InputChecker cells() {
        return cells;
    }

    void onCells(Consumer<InputChecker> action) {
        run(new Step(NO_ROW, action));
    }

    private void run(Step step) {
        step.action.accept(cells);
        if (steps != null) {
            steps.add(step);
        }
    }

    /** A recovered room tells of some rows again, which must be the same. */
    void onRow(int tick, InputLog log) {
        boolean isDeterministic = type.info().isDeterministic();
        if (tick < rows && isDeterministic && !reference.hasRow(tick, log)) {
            throw new Violation(Violation.Invariant.RECOVERY, "a recovered room has another row for tick " + tick);
        } else if (tick >= rows) {
            rows = tick + 1;
            List<Optional<Bytes>> row = InputChecker.rowOf(tick, log);
            run(new Step(tick, checker -> checker.confirmed(tick, row)));
            if (isDeterministic) {
                reference.add(tick, log);
            }
        }
    }

    void onRecovery(int epoch, int end) {
        recoveredEnds.put(epoch, end);
    }

    /** Whether a later room than that of {@code epoch} was recovered without the row of {@code tick}. */
    boolean isVoid(int epoch, int tick) {
        return !recoveredEnds.isEmpty()
                && recoveredEnds.tailMap(epoch, false).values().stream().anyMatch(end -> tick >= end);
    }

    void voidFrom(int end) {
        views.onRecovery();
        if (end < rows) {
            rows = end;
            reference = type.info().isDeterministic() ? reference.upTo(end) : reference;
            cells = new InputChecker(type.info().input(), setup.rules());
            requireNonNull(steps).removeIf(step -> step.row >= end);
            steps.forEach(step -> step.action.accept(cells));
        }
    }
}
