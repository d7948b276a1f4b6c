package dev.evenstep.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;

/** The source of a game for the weaver, with one unit of each of many classes. */
final class GeneratedGame {
    private static final int USUAL_CLASSES = 100;

    private GeneratedGame() {}

    /** Writes it into {@code folder}, and returns its file. */
    static Path write(Path folder, int scale) throws IOException {
        int classes = USUAL_CLASSES * scale;
        var source = new StringBuilder("""
                package army;
                import java.util.*;
                abstract class Unit { double x; Unit target; abstract void move(); }
                public final class Army implements dev.evenstep.Game {
                    final List<Unit> units = new ArrayList<>();
                    public void step(dev.evenstep.Tick tick) { units.forEach(Unit::move); }
                    public Army() {
                """);
        IntStream.range(0, classes).forEach(kind -> source.append("units.add(new Unit%d());".formatted(kind)));
        source.append("}}");
        IntStream.range(0, classes).forEach(kind -> source.append("""
                final class Unit%d extends Unit {
                    final Map<Integer, Unit> seen = new HashMap<>();
                    void move() { x += Math.sin(x); seen.put(seen.size() %% 8, target); }
                }
                """.formatted(kind)));
        return Files.writeString(Files.createDirectories(folder).resolve("Army.java"), source);
    }
}
