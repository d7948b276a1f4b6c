package dev.evenstep.bench;

import static dev.evenstep.bench.AsteroidsRun.percentile;
import static dev.evenstep.bench.Table.number;
import static java.util.Objects.requireNonNull;

import dev.evenstep.testkit.Conditions;
import dev.evenstep.testkit.GameClassLoader;
import dev.evenstep.testkit.Profile;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The sections on entities. */
final class EntityTables {
    private static final int TICKS = 3600;

    private EntityTables() {}

    static void asteroids(Page page) throws IOException {
        var table = new Table(
                "Link",
                "Wire B/s",
                "Collisions a second",
                "Error of a coordinate: 99% / 99.9% / worst",
                "Of a quaternion's component");
        Map<String, Conditions> links = new LinkedHashMap<>();
        links.put("40 ms, no loss", Profile.rtt(40));
        links.put("`broadband`", Profile.BROADBAND);
        links.put("`wifi`", Profile.WIFI);
        links.forEach((name, link) -> {
            AsteroidsRun run = AsteroidsRun.on(link, 1, TICKS);
            table.row(
                    name,
                    number(run.wireBytesPerSecond(), 0),
                    number(run.collisionsPerSecond(), 0),
                    spread(run.positionErrors(), 4),
                    spread(run.rotationErrors(), 5));
        });
        page.put("asteroids", table);
    }

    private static String spread(double[] errors, int decimals) {
        return DoubleStream.of(99, 99.9, 100)
                .mapToObj(percent -> number(percentile(errors, percent), decimals))
                .collect(Collectors.joining(" / "));
    }

    static void shooter(Page page) throws IOException, ReflectiveOperationException {
        try (GameClassLoader woven = WovenBenchmarks.weave(Main.root().resolve("bench/target"))) {
            var ticks = new Table("Players", "Entities", "The room's tick, ms", "Without the monsters' own code");
            for (int[] size : new int[][] {{32, 2_000}, {32, 20_000}, {128, 20_000}}) {
                Map<String, Double> run =
                        WovenBenchmarks.call(woven, ShooterRuns.class, "roomTicks", size[0], size[1], TICKS / 2);
                ticks.row(number(size[0], 0), number(size[1], 0), cell(run, 3, "whole"), cell(run, 3, "engine"));
            }
            page.put("shooter-ticks", ticks);
            var links = new Table(
                    "Link",
                    "In sight",
                    "Wire B/s, at most",
                    "Shots that hit, %",
                    "Standing still, %",
                    "Slowest removal / interpolation delay / round trip, ms");
            for (String link : List.of("wifi", "far")) {
                Map<String, Double> run = WovenBenchmarks.call(woven, ShooterRuns.class, "onLink", link, 32, TICKS);
                links.row(
                        "`" + link + "`",
                        cell(run, 0, "seen"),
                        cell(run, 0, "mostBytes"),
                        cell(run, 2, "hitPercent") + " of " + cell(run, 0, "shots"),
                        cell(run, 2, "stillPercent"),
                        cell(run, 0, "slowestRemovalMillis", "delayMillis", "roundTripMillis"));
            }
            page.put("shooter-links", links);
        }
    }

    private static String cell(Map<String, Double> run, int decimals, String... figures) {
        return Stream.of(figures)
                .map(figure -> number(requireNonNull(run.get(figure)), decimals))
                .collect(Collectors.joining(" / "));
    }
}
