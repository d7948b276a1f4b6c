package dev.evenstep.bench;

import static dev.evenstep.bench.Table.number;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.Statistics;

/** The sections that time the engine alone, each in a JVM of its own. */
final class Timings {

    private record Guest(int seats, double bare, double whole, Peers.Pair peers) {}

    private Timings() {}

    static void guest(Page page) throws IOException, RunnerException {
        var table = new Table("Seats", "The engine, ns", "Peers", "With AES-GCM and `counter`, ns");
        List<Guest> rows = List.of(guest(2), guest(4), guest(8));
        for (Guest row : rows) {

            table.row(number(row.seats, 0), number(row.bare, 0), row.peers.cell(0), number(row.whole, 0));
        }
        page.put("guest", table);
        List<String> seats = rows.stream().map(row -> number(row.seats, 0)).toList();
        page.plot(
                "cpu",
                Peers.compare(
                        Plot.bars(
                                "Nanoseconds for a guest's or a peer's tick, without cipher, sockets or game",
                                "Seats",
                                seats),
                        rows,
                        Guest::bare,
                        Guest::peers));
    }

    private static Guest guest(int seats) throws RunnerException {
        return new Guest(
                seats, guestNanos(seats, true), guestNanos(seats, false), requireNonNull(Peers.NANOS.get(seats)));
    }

    private static double guestNanos(int seats, boolean bare) throws RunnerException {
        return run(options("GuestTick").param("seats", "" + seats).param("bare", "" + bare))
                .getMean();
    }

    static void royaleTick(Page page) throws IOException, RunnerException {
        Statistics millis = run(options("RoyaleTick"));
        page.put(
                "royale-tick",
                new Table("Mean, ms", "Median", "99th percentile")
                        .row(
                                number(millis.getMean(), 2),
                                number(millis.getPercentile(50), 2),
                                number(millis.getPercentile(99), 2)));
    }

    static void largeStates(Page page) throws IOException, RunnerException {
        double copy = run(options("LargeState.fullCopy")).getMean();
        double paged = run(options("LargeState.pagedCheckpoint")).getMean();
        double rollback = run(options("LargeState.pagedRollback")).getMean();
        page.put(
                "large-states",
                new Table("", "Microseconds")
                        .row("A full copy of the state", number(copy, 0))
                        .row(
                                "A tick with its checkpoint",
                                number(paged, 0) + ", which is " + number(copy / paged, 0) + " times less")
                        .row("The same with a rollback of 8 ticks", number(rollback, 0)));
    }

    static void simulator(Page page) throws IOException, InterruptedException {
        Path home = Main.root().resolve("bench/target/home");
        // The launcher may have to build first.
        evenstep(home, "--version");
        long began = System.nanoTime();
        evenstep(home, "sim counter --ticks 1000000 --net wifi --seed 1");
        page.put("simulator", "A million ticks take " + number((System.nanoTime() - began) / 1e9, 0) + " s.");
    }

    private static void evenstep(Path home, String arguments) throws IOException, InterruptedException {
        try (var command = new Command(home, "-Xmx24m", arguments.split(" "))) {
            command.finish(Duration.ofMinutes(10));
        }
    }

    static ChainedOptionsBuilder options(String benchmark) {
        return new OptionsBuilder().include(benchmark).shouldFailOnError(true).verbosity(VerboseMode.SILENT);
    }

    static Statistics run(ChainedOptionsBuilder options) throws RunnerException {
        return new Runner(options.build()).runSingle().getPrimaryResult().getStatistics();
    }
}
