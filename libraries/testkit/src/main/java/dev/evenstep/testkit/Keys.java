package dev.evenstep.testkit;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Controls;
import dev.evenstep.Game;
import dev.evenstep.InputWriter;
import dev.evenstep.Limits;
import dev.evenstep.Rules;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Recorded input for a game with held input: under {@code round}, {@code seat}, {@code tick} and {@code keys}, the mask
 * that a seat holds from that tick on. Rounds are played back to back, and the recording loops.
 */
public final class Keys implements Controls<Game> {
    // A match with more seats than the recording plays it again this many ticks further on.
    private static final int STAGGER = 997;

    private record Press(int round, int seat, int tick, int keys) {}

    private final List<NavigableMap<Long, Integer>> bySeat = new ArrayList<>();
    private long length;

    private Keys(List<Press> presses) {
        for (int seats = presses.stream().mapToInt(Press::seat).max().orElseThrow() + 1; bySeat.size() < seats; ) {
            bySeat.add(new TreeMap<>());
        }
        for (List<Press> round : presses.stream()
                .collect(Collectors.groupingBy(Press::round, TreeMap::new, Collectors.toList()))
                .values()) {
            long start = length;
            bySeat.forEach(masks -> masks.put(start, 0));
            round.forEach(press -> bySeat.get(press.seat()).put(start + press.tick(), press.keys()));
            length += round.stream().mapToInt(Press::tick).max().orElseThrow() + 1;
        }
    }

    /** Reads a table with the columns {@code round}, {@code seat}, {@code tick} and {@code keys}. */
    public static Keys read(Path file) throws IOException {
        var presses = new ArrayList<Press>();
        for (CsvTable.Row row : CsvTable.read(file, "round", "seat", "tick", "keys")) {
            presses.add(new Press(
                    row.whole(0, Integer.MAX_VALUE),
                    row.whole(1, Limits.SEATS - 1),
                    row.whole(2, Rules.NO_LIMIT),
                    row.whole(3, 0xffff)));
        }
        return new Keys(presses);
    }

    /** Writes the mask as two bytes, or as its low byte if the game's input has only one. */
    @Override
    public void read(Game game, InputWriter input) {
        long tick = (input.tick() + (long) STAGGER * (input.seat() / bySeat.size())) % length;
        int mask = requireNonNull(bySeat.get(input.seat() % bySeat.size()).floorEntry(tick))
                .getValue();
        if (input.remaining() == 1) {
            input.putByte(mask);
        } else {
            input.putShort(mask);
        }
    }
}
