package dev.evenstep.testkit.invariants;

import dev.evenstep.Bytes;
import dev.evenstep.InputFormat;
import dev.evenstep.Late;
import dev.evenstep.Mode;
import dev.evenstep.Rules;
import dev.evenstep.input.InputCell;
import dev.evenstep.input.InputLog;
import dev.evenstep.testkit.Violation;
import java.io.ByteArrayOutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Holds each cell that the room confirms to the input which that seat's controls really gave. */
public final class InputChecker {
    /** How far back a held input can come from. */
    private static final int MAX_LATE = 1 << 13;

    /** {@code voidFrom} is the tick from which it no longer counts, since its seat began a new presence epoch there. */
    private record Given(int tick, Bytes bytes, int voidFrom, Object holder) {}

    /** Actions that will never be in the log, and that their member has yet to be told of. */
    private record Unreported(int seat, Object holder, int tick) {}

    private final InputFormat format;
    private final boolean waits;
    private final Rules rules;
    private final Set<Unreported> unreported = new HashSet<>();
    private final Map<Object, Integer> reportedYetInTheLog = new HashMap<>();
    private final List<Deque<Given>> given = new ArrayList<>();
    private final Bytes[] previous;
    private final Bytes neutral;

    /** For each seat, where its latest presence epoch began, and whose it is; null for the first. Others give input in vain. */
    private final int[] epochStartTicks;

    private final @Nullable Object[] holders;

    public InputChecker(InputFormat format, Rules rules) {
        this.format = format;
        this.rules = rules;
        waits = rules.late() == Late.WAIT;
        neutral = bytesOf(new InputCell(format));
        previous = new Bytes[rules.memberSeats()];
        epochStartTicks = new int[rules.seats()];
        holders = new Object[rules.seats()];
        Arrays.fill(previous, neutral);
        while (given.size() < rules.seats()) {
            given.add(new ArrayDeque<>());
        }
    }

    public void given(int seat, Object holder, int tick, Bytes input) {
        if (holders[seat] != null && holders[seat] != holder) {
            if (input.size() > 0) {
                discard(seat, new Given(tick, input, tick, holder));
            }
            return;
        }
        Deque<Given> inputs = given.get(seat);
        if (!inputs.isEmpty() && inputs.getLast().tick() == tick && format.isHeld()) {
            inputs.removeLast();
        }
        if (format.isHeld() || input.size() > 0) {
            inputs.add(new Given(tick, input, Integer.MAX_VALUE, holder));
        }
    }

    /** Returns true, for use in {@code removeIf}. */
    private boolean discard(int seat, Given input) {
        if (!format.isHeld() && !rules.botTakeover()) {
            unreported.add(new Unreported(seat, input.holder(), input.tick()));
        }
        return true;
    }

    /** The member was told that its actions of {@code tick} were dropped.  */
    void reported(int seat, Object holder, int tick) {
        boolean known = unreported.remove(new Unreported(seat, holder, tick))
                || given.get(seat).removeIf(input -> input.holder() == holder && input.tick() == tick);
        // A failover drops actions that the log has.
        if (!known && rules.mode() != Mode.ELECTED && !rules.botTakeover()) {
            reportedYetInTheLog.merge(holder, tick, Math::min);
        }
    }

    /** The first tick whose actions were reported as dropped although the log has them, or they never were. Only rows after the end may. */
    int firstReportedYetInTheLog(Object holder) {
        return reportedYetInTheLog.getOrDefault(holder, Integer.MAX_VALUE);
    }

    /** The first tick on which the member gave actions that were dropped in silence, or {@link Integer#MAX_VALUE}. */
    int firstUnreported(Object holder) {
        return unreported.stream()
                .filter(each -> each.holder() == holder)
                .mapToInt(Unreported::tick)
                .min()
                .orElse(Integer.MAX_VALUE);
    }

    /** The seat's player starts afresh at {@code tick}, with neutral input until it gives any. */
    void restart(int seat, Object holder, int tick) {
        if (tick < epochStartTicks[seat]) {
            return;
        }
        epochStartTicks[seat] = tick;
        holders[seat] = holder;
        Deque<Given> inputs = given.get(seat);
        inputs.removeIf(input -> input.tick() >= tick && discard(seat, input));
        List<Given> earlier = inputs.stream()
                .map(input -> new Given(input.tick(), input.bytes(), Math.min(tick, input.voidFrom()), input.holder()))
                .toList();
        inputs.clear();
        inputs.addAll(earlier);
        if (format.isHeld()) {
            inputs.add(new Given(tick, neutral, Integer.MAX_VALUE, holder));
        }
    }

    /** A copy of a row for {@link #confirmed}, in which a seat that is away is empty. */
    static List<Optional<Bytes>> rowOf(int tick, InputLog log) {
        InputCell cell = log.newCell();
        var row = new ArrayList<Optional<Bytes>>(log.seats());
        for (int seat = 0; seat < log.seats(); seat++) {
            row.add(log.column(seat).get(tick, cell).isAway() ? Optional.empty() : Optional.of(bytesOf(cell)));
        }
        return row;
    }

    public void confirmed(int tick, InputLog log) {
        confirmed(tick, rowOf(tick, log));
    }

    void confirmed(int tick, List<Optional<Bytes>> row) {
        for (int seat = 0; seat < previous.length; seat++) {
            Deque<Given> inputs = given.get(seat);
            // A bot's cells cannot be told from a player's.
            while (!inputs.isEmpty() && (inputs.element().voidFrom() <= tick || rules.botTakeover())) {
                discard(seat, inputs.remove());
            }
            if (row.get(seat).isEmpty() || rules.botTakeover()) {
                previous[seat] = neutral;
                int awaySeat = seat;
                inputs.removeIf(input -> input.tick() <= tick && discard(awaySeat, input));
                continue;
            }
            Bytes actual = row.get(seat).orElseThrow();
            if (!(format.isHeld() ? isHeld(actual, previous[seat], inputs, tick) : areActions(actual, inputs, tick))) {
                throw new Violation(
                        Violation.Invariant.HONEST_CELLS,
                        "seat " + seat + " did not give '" + HexFormat.of().formatHex(actual.toArray()) + "' for tick "
                                + tick);
            }
            previous[seat] = actual;
        }
    }

    private boolean isHeld(Bytes actual, Bytes before, Deque<Given> inputs, int tick) {
        if (waits) {
            return actual.equals(isDue(inputs, tick) ? inputs.remove().bytes() : before);
        } else if (actual.equals(before)) {
            while (isDue(inputs, tick - MAX_LATE)) {
                inputs.remove();
            }
            return true;
        }
        while (isDue(inputs, tick)) {
            if (inputs.remove().bytes().equals(actual)) {
                return true;
            }
        }
        return false;
    }

    private boolean areActions(Bytes actual, Deque<Given> inputs, int tick) {
        var expected = new ByteArrayOutputStream();
        while (isDue(inputs, tick) && (waits || expected.size() < actual.size())) {
            expected.writeBytes(inputs.remove().bytes().toArray());
        }
        return actual.equals(Bytes.of(expected.toByteArray()));
    }

    private static boolean isDue(Deque<Given> inputs, int tick) {
        return !inputs.isEmpty() && inputs.element().tick() <= tick;
    }

    static Bytes bytesOf(InputCell cell) {
        var bytes = new ByteArrayOutputStream(8);
        for (cell.rewind(); cell.hasMore(); ) {
            bytes.write(cell.getByte());
        }
        return Bytes.of(bytes.toByteArray());
    }
}
