package dev.evenstep.testkit.determinism;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Memory;
import dev.evenstep.state.StateFieldDump;
import dev.evenstep.testkit.determinism.DeterminismFault.Kind;
import dev.evenstep.testkit.determinism.GameRunner.Saved;
import dev.evenstep.testkit.determinism.ReachableFieldsCopy.Slot;
import dev.evenstep.testkit.determinism.UnrestoredFieldTracker.Change;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plays one match four ways side by side: plainly, plainly again, restored into a fresh object before each tick, and
 * rolled back before each tick.
 */
final class DifferentialTrial<G extends Game> {
    // A larger state is disturbed only every few ticks, so that the check stays quick.
    private static final int BYTES_A_TICK = 1 << 20;
    private static final int TICKS_BETWEEN_LOOKS_AT_CONSTANTS = 16;
    private static final int MAX_SUSPECTS = 32;
    private static final int MAX_INQUIRIES = 4;

    private final GameType<G> type;
    private final RecordedMatch recordedMatch;
    private final UnrestoredFieldTracker unrestoredFields;
    private final Consumer<DeterminismFault> faults;
    private final ConstantWatch constants;
    private final GameRunner<G> plain;
    private final GameRunner<G> twin;
    private final GameRunner<G> fresh;
    private final GameRunner<G> rolled;
    private final List<Map.Entry<String, Memory>> memories;
    private final List<Integer> disturbed = new ArrayList<>();
    private final Set<String> differing = new HashSet<>();
    private boolean rolledAgrees = true;
    private int unsavedTicks;
    /** Null for an automatic state, which leaves out only what its author has marked. */
    private @Nullable ReachableFieldsCopy fieldsCopy;

    DifferentialTrial(
            GameType<G> type,
            RecordedMatch recordedMatch,
            UnrestoredFieldTracker unrestoredFields,
            Consumer<DeterminismFault> faults) {
        this.type = type;
        this.recordedMatch = recordedMatch;
        this.unrestoredFields = unrestoredFields;
        this.faults = faults;
        constants = new ConstantWatch(faults);
        plain = new GameRunner<>(type, recordedMatch);
        twin = new GameRunner<>(type, recordedMatch);
        fresh = new GameRunner<>(type, recordedMatch);
        rolled = new GameRunner<>(type, recordedMatch);
        memories = SavedObjectIndex.memories(plain.game());
        if (!SavedObjectIndex.isAutomatic(plain.game())) {
            fieldsCopy = new ReachableFieldsCopy(plain.game());
            unrestoredFields.meet(fieldsCopy);
        }
    }

    /** Records a match for as long as it {@code goesOn} after so many ticks, and returns whether it can be played again. */
    boolean play(IntPredicate goesOn, boolean bots) {
        var inputs = new InputGenerator<>(type, recordedMatch.setup, recordedMatch.setup.seed());
        recordedMatch.digests.add(plain.digest());
        if (twin.digest() != plain.digest()) {
            return unrepeatable();
        }
        while (goesOn.test(plain.ticks()) && !plain.isOver()) {
            Saved start = plain.save();
            long hash = plain.hash();
            int least = plain.ticks() + 1 + start.state().size() / BYTES_A_TICK;
            do {
                if (!step(
                        bots
                                ? inputs.fromBots(plain.game(), plain.ticks(), recordedMatch.commands)
                                : inputs.random())) {
                    return false;
                }
            } while (goesOn.test(plain.ticks()) && !plain.isOver() && (plain.ticks() < least || !plain.canBeSaved()));
            ReachableFieldsCopy before = fieldsCopy;
            fieldsCopy = before == null ? null : new ReachableFieldsCopy(plain.game());
            disturb(start, hash, before);
        }
        if (differing.isEmpty() && rolledAgrees) {
            compareWithUnsaved();
        }
        return true;
    }

    /** The four runs call {@code fields} on every tick, so they would all agree on whatever that does to the state. */
    private void compareWithUnsaved() {
        for (int shift = Integer.SIZE - Integer.numberOfLeadingZeros(plain.ticks()) - 1; shift >= 0; shift--) {
            int end = plain.ticks() >> shift;
            GameRunner<G> unsaved = new GameRunner<>(type, recordedMatch).playTo(end);
            if (unsaved.digest() != recordedMatch.digests.get(end)) {
                var saved = new GameRunner<>(type, recordedMatch);
                if (saved.follows(end)) {
                    faults.accept(new DeterminismFault(
                            Kind.DIFFERS,
                            "save",
                            "A game that was never saved differs " + recordedMatch.when(end)
                                    + ". Saving must change nothing: give each method of Fields the field that its result is assigned to.",
                            saved.differences(unsaved.game(), unsaved.deeds())));
                }
                return;
            }
        }
    }

    /** Adds a row to the recording, and returns whether the match can go on. */
    private boolean step(List<Optional<Bytes>> row) {
        recordedMatch.rows.add(row);
        plain.step();
        if (plain.thrown().isPresent()) {
            faults.accept(threw("step", plain.thrown().get(), recordedMatch.when(plain.ticks())));
            return false;
        }
        checkMemories();
        if (fieldsCopy == null && plain.ticks() % TICKS_BETWEEN_LOOKS_AT_CONSTANTS == 1) {
            constants.look(plain.game(), recordedMatch.when(plain.ticks()));
        }
        recordedMatch.digests.add(plain.digest());
        unsavedTicks = plain.canBeSaved() ? 0 : unsavedTicks + 1;
        if (unsavedTicks > type.info().tickRate()) {
            String message = "canBeSaved has been false for over a second " + recordedMatch.when(plain.ticks()) + ".";
            faults.accept(new DeterminismFault(Kind.UNSAVED, "", message, List.of()));
            return false;
        }
        return twin.follows(plain.ticks()) || unrepeatable();
    }

    /** The engine keeps a memory's old pages in the memory itself, and so refuses any other in its place. */
    private void checkMemories() {
        List<Map.Entry<String, Memory>> now = SavedObjectIndex.memories(plain.game());
        for (int i = 0; plain.canBeSaved() && i < Math.max(now.size(), memories.size()); i++) {
            if (i == now.size()
                    || i == memories.size()
                    || now.get(i).getValue() != memories.get(i).getValue()) {
                throw new FieldsMisuseException(
                        (i < now.size() ? now : memories).get(i).getKey(),
                        i < now.size() ? "is not the Memory that the game began with" : "is no longer visited",
                        "Make each Memory in the constructor, and visit the same ones in the same order all match.");
            }
        }
    }

    static DeterminismFault threw(String what, Throwable thrown, String when) {
        List<String> trace = Stream.of(thrown.getStackTrace())
                .takeWhile(frame -> !List.of(DifferentialTrial.class.getName(), DeterminismChecker.class.getName())
                        .contains(frame.getClassName()))
                .filter(frame ->
                        !frame.getClassName().matches("dev\\.evenstep\\.(rollback|state|testkit\\.determinism)\\..*"))
                .map(StackTraceElement::toString)
                .limit(8)
                .toList();
        String message =
                what + " threw " + thrown + (thrown.toString().endsWith(".") ? " That was " : " ") + when + ".";
        return new DeterminismFault(Kind.THROWS, trace.toString(), message, trace);
    }

    private boolean unrepeatable() {
        constants.look(plain.game(), recordedMatch.when(plain.ticks()));
        // One of the two has been saved more often, so that is the first suspect.
        List<String> bySaving =
                new StateFieldDump(plain.game()).differences(new StateFieldDump(plain.game()), MAX_INQUIRIES);
        long first = plain.hash();
        if (plain.hash() == first) {
            differs("Two plain runs of the same input differ", plain, twin);
        } else {
            faults.accept(new DeterminismFault(
                    Kind.FIELDS,
                    "saving",
                    "Saving twice gives two states " + recordedMatch.when(plain.ticks())
                            + ". A save must change nothing: assign to each field just what Fields returns for it.",
                    bySaving));
        }
        return false;
    }

    private void disturb(Saved start, long hash, @Nullable ReachableFieldsCopy before) {
        disturbed.add(start.tick());
        Supplier<GameRunner<G>> restored = () -> new GameRunner<>(type, recordedMatch).restore(start);
        if (fresh.restore(start).hash() != hash) {
            notRestored(start, fresh);
        } else {
            ReachableFieldsCopy restoredFields = before == null ? null : new ReachableFieldsCopy(fresh.game());
            if (!fresh.follows(plain.ticks())) {
                inquire("A game that was restored into a fresh object differs", start.tick(), fresh, restored);
            } else if (plain.canBeSaved() && before != null) {
                unrestoredFields.compare(
                        new Change(before, requireNonNull(fieldsCopy)),
                        new Change(requireNonNull(restoredFields), new ReachableFieldsCopy(fresh.game())),
                        recordedMatch.when(plain.ticks()));
            }
        }
        if (rolledAgrees) {
            rolled.rollBack();
            if (rolled.hash() != hash) {
                rolledAgrees = false;
                notRestored(start, rolled);
            } else if (!rolled.follows(plain.ticks())) {
                rolledAgrees = false;
                inquire("A game that was rolled back differs", start.tick(), rolled, this::rolledAgain);
            }
        }
    }

    /** The game that is rolled back, as it was just after its latest rollback. */
    private GameRunner<G> rolledAgain() {
        var again = new GameRunner<>(type, recordedMatch);
        disturbed.forEach(tick -> again.playTo(tick).rollBack());
        return again;
    }

    private GameRunner<G> plainAt(int ticks) {
        return ticks == plain.ticks() ? plain : new GameRunner<>(type, recordedMatch).playTo(ticks);
    }

    private void notRestored(Saved start, GameRunner<G> copy) {
        if (!misfits(copy) && differing.add("")) {
            GameRunner<G> saved = plainAt(start.tick());
            faults.accept(new DeterminismFault(
                    Kind.DIFFERS,
                    "restore",
                    "A restore does not bring back what was saved " + recordedMatch.when(start.tick())
                            + (fieldsCopy == null
                                    ? ". Change no key while it is in a set, a map or a priority queue."
                                    : ". Assign what each method of Fields returns."),
                    saved.differences(copy.game(), saved.deeds())));
        }
    }

    private boolean misfits(GameRunner<G> copy) {
        Optional<FieldsMisuseException> misfit = copy.misfit();
        misfit.ifPresent(found -> faults.accept(found.fault(recordedMatch.when(plain.ticks()))));
        return misfit.isPresent();
    }

    private void differs(String what, GameRunner<G> expected, GameRunner<G> copy) {
        faults.accept(new DeterminismFault(
                Kind.DIFFERS,
                what,
                what + " " + recordedMatch.when(copy.ticks()) + ".",
                expected.differences(copy.game(), copy.deeds())));
    }

    /** Reports a difference, and looks for its cause, unless the same fields have differed before. */
    private void inquire(String what, int start, GameRunner<G> copy, Supplier<GameRunner<G>> disturbedAgain) {
        if (differing.size() < MAX_INQUIRIES) {
            GameRunner<G> expected = plainAt(copy.ticks());
            String fields = expected.differences(copy.game(), copy.deeds()).stream()
                    .map(line -> line.replaceAll("\\[\\d+]|: here .*", ""))
                    .distinct()
                    .collect(Collectors.joining(" ", what, ""));
            if (differing.add(fields)) {
                differs(what, expected, copy);
                if (!misfits(copy) && fieldsCopy != null) {
                    blame(start, copy.ticks(), disturbedAgain);
                }
            }
        }
    }

    /** Gives a plain game one field at a time from the disturbed one, to see which of them spoil it. */
    private void blame(int start, int end, Supplier<GameRunner<G>> disturbedAgain) {
        var right = new ReachableFieldsCopy(plainAt(start).game());
        var suspects = new LinkedHashMap<String, List<String>>();
        new ReachableFieldsCopy(disturbedAgain.get().game()).slots.forEach((path, slot) -> {
            Slot other = right.slots.get(path);
            if (other != null
                    && other.field().equals(slot.field())
                    && (slot.value() == ReachableFieldsCopy.OPAQUE
                            || !slot.value().equals(other.value()))) {
                suspects.computeIfAbsent(right.answerable(path).name(), any -> new ArrayList<>())
                        .add(path);
            }
        });
        suspects.values().stream().limit(MAX_SUSPECTS).forEach(paths -> {
            GameRunner<G> guineaPig = plainAt(start);
            Map<String, Slot> own = new ReachableFieldsCopy(guineaPig.game()).slots;
            Map<String, Slot> wrong =
                    new ReachableFieldsCopy(disturbedAgain.get().game()).slots;
            paths.stream()
                    .filter(path -> own.containsKey(path) && wrong.containsKey(path))
                    .forEach(path -> requireNonNull(own.get(path)).take(requireNonNull(wrong.get(path))));
            if (!guineaPig.follows(end)) {
                faults.accept(unrestoredFields.fault(
                        right, paths.get(0), "it changes what happens " + recordedMatch.when(end)));
            }
        });
    }
}
