package dev.evenstep.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Starts other JVMs, and measures them from outside. */
final class Jvm {
    private Jvm() {}

    /** Runs a class of the benchmarks, with the collector that the launcher uses. */
    static Process start(Class<?> main, List<String> options, String... arguments) throws IOException {
        var words = new ArrayList<>(List.of(tool("java"), "-XX:+UseSerialGC"));
        words.addAll(options);
        words.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        words.addAll(List.of(arguments));
        return start(words);
    }

    /** Waits for a process to succeed, and gives what it printed. */
    static String output(Process process) throws IOException, InterruptedException {
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException("A measuring process failed. " + output);
        }
        return output;
    }

    /** Waits out {@code window}, and gives the cores that each process took meanwhile: all its threads, and the system for them. */
    static double[] cores(Duration window, Process... processes) throws InterruptedException {
        double[] before = Arrays.stream(processes).mapToDouble(Jvm::cpuNanos).toArray();
        long from = System.nanoTime();
        Thread.sleep(window.toMillis());
        long passed = System.nanoTime() - from;
        var cores = new double[processes.length];
        Arrays.setAll(cores, i -> (cpuNanos(processes[i]) - before[i]) / passed);
        return cores;
    }

    private static double cpuNanos(Process process) {
        return (double) process.info().totalCpuDuration().orElseThrow().toNanos();
    }

    /** The bytes of its objects after a full collection, which this causes. */
    static double liveHeap(Process process) throws IOException, InterruptedException {
        return find(
                "Total +\\d+ +(\\d+)", output(start(List.of(tool("jcmd"), "" + process.pid(), "GC.class_histogram"))));
    }

    /** The number that the first group of {@code regex} finds. */
    static double find(String regex, String text) throws IOException {
        Matcher found = Pattern.compile(regex).matcher(text);
        if (!found.find()) {
            throw new IOException("There is no " + regex + " in:\n" + text);
        }
        return Double.parseDouble(found.group(1));
    }

    private static Process start(List<String> words) throws IOException {
        return new ProcessBuilder(words)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    private static String tool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }
}
