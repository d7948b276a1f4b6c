package dev.evenstep.rollback;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Late;
import dev.evenstep.input.InputCell;
import dev.evenstep.input.InputCodec;
import dev.evenstep.input.InputLog;
import dev.evenstep.input.MemberInputBuffer;
import dev.evenstep.input.SeatInputRing;
import dev.evenstep.match.MatchContext;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.RecoveryReport.MatchProgress;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Extends a recovered room's log with the cells that its members have and its journal lacks.
 *
 * <p>Members are not trusted. For a seat whose player has returned, a cell is taken only if the room could have made it from the input that
 * this very player reports. So the most that a false witness can do is to make another's input late, under FILL, as a slow link could. Where
 * members differ, the log takes the cell that most players have, and the hashes then judge the rest as they do any desync.
 */
final class LogRebuilder {
    /** @param vouches whether the room has all the input that it has given */
    private record Witness(
            InputSyncParticipant participant, InputLog tail, int firstTick, int presenceEpoch, boolean vouches) {
        boolean has(int seat, int tick) {
            return tick >= firstTick && tick < tail.column(seat).end();
        }
    }

    private final MatchContext context;
    private final InputLog log;
    private final List<Witness> witnesses = new ArrayList<>();

    /** For each seat, who was present in it at the journal's end. */
    private final Map<Integer, InputSyncParticipant> owners = new HashMap<>();

    LogRebuilder(MatchContext context, List<InputSyncParticipant> participants) {
        this.context = context;
        log = context.log();
        participants.stream()
                .filter(each -> each.input().isPresent())
                .forEach(each -> each.input().seats().forEach(seat -> owners.put(seat, each)));
    }

    void add(InputSyncParticipant participant, MatchProgress report, boolean vouches) throws MalformedException {
        int firstTick = InputCodec.start(report.logTail());
        InputLog tail = new InputLog(context.game(), log.seats()).restart(firstTick);
        new InputCodec(tail).unpackCells(report.logTail(), Integer.MAX_VALUE, true);
        witnesses.add(new Witness(participant, tail, firstTick, report.presenceEpoch(), vouches));
    }

    /** The tick from which to start the log again if the journal ends before every player's tail begins, as after a power cut. */
    OptionalInt tickAfterGap() {
        IntStream starts = witnesses.stream()
                .filter(each -> each.participant.isPlayer() && each.tail.end() > each.firstTick)
                .mapToInt(Witness::firstTick);
        return starts.min().stream().filter(tick -> tick > log.end()).findAny();
    }

    /** Adds the cells. A player whose input cannot be matched with them is away from then on. */
    void extendLog() {
        int limit = log.end() + log.reach();

        var unmatchedFrom = new HashMap<Integer, Integer>();
        for (int seat = 0; seat < log.seats(); seat++) {
            int matchedEnd = extendColumn(seat, limit);
            if (matchedEnd < log.column(seat).end()) {
                unmatchedFrom.put(seat, matchedEnd);
            }
        }
        for (InputSyncParticipant owner : new LinkedHashSet<>(owners.values())) {
            List<Integer> seats = owner.input().seats();
            if (owner.input().isPresent() && seats.stream().anyMatch(unmatchedFrom::containsKey)) {
                owner.input()
                        .goAway(seats.stream()
                                .map(seat -> actionBytes(seat, unmatchedFrom.getOrDefault(seat, limit)))
                                .toList());
            }
        }
    }

    /** Returns the tick up to which the seat's cells have been matched with its player's input. */
    private int extendColumn(int seat, int limit) {
        SeatInputRing column = log.column(seat);
        InputSyncParticipant owner = owners.get(seat);
        boolean vouches = witnesses.stream().anyMatch(each -> each.participant == owner && each.vouches)
                && requireNonNull(owner).input().isPresent();
        while (owner != null
                && vouches
                && column.end() < limit
                && appendIf(seat, cell -> isMadeFromInput(owner, seat, cell))) {}
        int matchedEnd = column.end();
        // A seat goes away, or comes back, in the journal before members hear of it, unless a power cut has cost that.
        Predicate<InputCell> isCredible = vouches || (owner == null && !mayHaveAPlayer(seat))
                ? cell -> cell.isAway()
                        && (owner == null || column.end() > matchedEnd || isCorroborated(owner, seat, cell))
                : cell -> true;
        Predicate<InputCell> orABots =
                isCredible.or(cell -> context.rules().botTakeover() && (owner == null || column.end() > matchedEnd));
        while (column.end() < limit && appendIf(seat, orABots)) {}
        return matchedEnd;
    }

    /** Appends the next cell that most players have, of those that pass {@code test}. Returns false if there is none. */
    private boolean appendIf(int seat, Predicate<InputCell> test) {
        int tick = log.column(seat).end();
        var cells = new ArrayList<InputCell>();
        for (Witness witness : witnesses) {
            if (witness.has(seat, tick)
                    && cells.stream()
                            .noneMatch(known -> witness.tail.column(seat).matches(tick, known))) {
                cells.add(witness.tail.column(seat).get(tick, log.newCell()));
            }
        }
        cells.sort(Comparator.comparingLong(cell -> -playersWith(seat, cell).count()));
        Optional<InputCell> chosen = cells.stream().filter(test).findFirst();
        chosen.ifPresent(log.column(seat)::append);
        return chosen.isPresent();
    }

    /** The players that have {@code cell} as the seat's next. */
    private Stream<InputSyncParticipant> playersWith(int seat, InputCell cell) {
        int tick = log.column(seat).end();
        return witnesses.stream()
                .filter(each -> each.participant.isPlayer()
                        && each.has(seat, tick)
                        && each.tail.column(seat).matches(tick, cell))
                .map(Witness::participant);
    }

    private boolean isMadeFromInput(InputSyncParticipant owner, int seat, InputCell cell) {
        SeatInputRing column = log.column(seat);
        MemberInputBuffer input = owner.input();
        boolean mayBeLate = context.rules().late() == Late.FILL;
        if (column.end() < input.startTick()) {
            return cell.isAway();
        }
        // Until a new process has given anything, the room repeats what the old one held.
        return !cell.isAway()
                && (input.skipIfMerged(seat, column.end(), cell, mayBeLate)
                        || (mayBeLate && cell.isSameAs(column.predict(log.newCell()))));
    }

    private boolean isCorroborated(InputSyncParticipant owner, int seat, InputCell cell) {
        return playersWith(seat, cell).count() > 1 || playersWith(seat, cell).anyMatch(player -> player == owner);
    }

    /** Whether the seat's holder says that it has been given the seat back since the journal's end. */
    private boolean mayHaveAPlayer(int seat) {
        return witnesses.stream()
                .anyMatch(each -> each.participant.member().seats().contains(seat)
                        && each.presenceEpoch > each.participant.input().epoch());
    }

    private int actionBytes(int seat, int from) {
        InputCell cell = log.newCell();
        return IntStream.range(from, log.column(seat).end())
                .map(tick -> log.column(seat).get(tick, cell).isAway()
                        ? 0
                        : cell.toBytes().size())
                .sum();
    }
}
