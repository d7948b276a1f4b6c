package dev.evenstep.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** Times what users call, at a usual size and at ten times that. */
final class InterfaceTimings {
    static final Duration TIMEOUT = Duration.ofMinutes(3);
    private static final int LARGE = 10;

    /** Something that is done once, and may be timed. */
    @FunctionalInterface
    interface Job {
        void run() throws Exception;
    }

    /** Jobs that share their preparation. Each has an input of {@code scale} times its usual size. */
    @FunctionalInterface
    private interface Group {
        void measure(int scale, Path folder, InterfaceTimings timings) throws Exception;
    }

    /** For each job, its time at each scale so far. */
    private final Map<String, List<Double>> millis = new LinkedHashMap<>();

    private InterfaceTimings() {}

    static void measure(Page page) throws Exception {
        var timings = new InterfaceTimings();
        for (Group group : List.<Group>of(
                CommandJobs::measure,
                BuildPluginJobs::measure,
                WindowJobs::measure,
                ReplayJobs::measure,
                JoinJobs::measure,
                ServerJobs::measure)) {
            for (int scale : List.of(1, LARGE)) {
                try (var scratch = new TemporaryFolder()) {
                    group.measure(scale, scratch.path, timings);
                }
            }
        }
        var table = new Table("Job, at its usual size", "ms", "At ten times that size");
        timings.millis.forEach(
                (job, times) -> table.row(job, format(times.get(0)), times.size() > 1 ? format(times.get(1)) : ""));
        page.put("interfaces", table);
    }

    private static String format(double millis) {
        return Table.number(millis, millis < 10 ? 1 : 0);
    }

    void record(String job, double measuredMillis) {
        millis.computeIfAbsent(job, name -> new ArrayList<>()).add(measuredMillis);
    }

    /** Records the median of so many runs. */
    void time(String name, int runs, Job job) throws Exception {
        recordMedian(name, runs, () -> millisOf(job));
    }

    /** The same, for a job that times only a part of itself. */
    void recordMedian(String name, int runs, Callable<Double> millisOfOneRun) throws Exception {
        var times = new double[runs];
        for (int run = 0; run < runs; run++) {
            times[run] = millisOfOneRun.call();
        }
        Arrays.sort(times);
        record(name, times[runs / 2]);
    }

    /** Times a command from its start to its exit. */
    void timeCommand(String name, Path home, String arguments) throws Exception {
        time(name, 3, () -> run(home, arguments));
    }

    static String run(Path home, String arguments) throws IOException, InterruptedException {
        try (var command = new Command(home, "", arguments.split(" "))) {
            return command.finish(TIMEOUT);
        }
    }

    static double millisOf(Job job) throws Exception {
        long start = System.nanoTime();
        job.run();
        return (System.nanoTime() - start) / 1e6;
    }
}
