package dev.evenstep.shell;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reports the processor time and memory of the shell and its children. Figures that only Linux gives are dashes elsewhere. */
final class Usage {
    // /proc counts in hundredths of a second, whatever the kernel's own rate.
    private static final long CLOCK_TICK_MILLIS = 10;
    private static final String ROW = "%-18s %8s %10s %10s%n";

    private Usage() {}

    static void print(PrintWriter out) {
        out.printf(ROW, "PROCESS", "PID", "CPU", "MEMORY");
        print(out, "shell", ProcessHandle.current());
        ProcessHandle.current().children().forEach(child -> print(out, name(child), child));
        out.printf(
                ROW,
                "finished children",
                "-",
                finishedChildren().map(Usage::seconds).orElse("-"),
                "-");
    }

    private static void print(PrintWriter out, String name, ProcessHandle process) {
        out.printf(
                ROW,
                name,
                process.pid(),
                process.info().totalCpuDuration().map(Usage::seconds).orElse("-"),
                proc(process, "status", "VmRSS:\\s*(\\d+)")
                        .map(kibibytes -> Long.parseLong(kibibytes.group(1)) / 1024 + " MiB")
                        .orElse("-"));
    }

    private static String name(ProcessHandle child) {
        return proc(child, "cmdline", "\0(serve|logd)\0")
                .map(name -> name.group(1))
                .orElse("child");
    }

    private static Optional<Duration> finishedChildren() {
        // cutime and cstime are the 14th and 15th fields after the program's name.
        return proc(ProcessHandle.current(), "stat", ".*\\)(?: \\S+){13} (\\d+) (\\d+)")
                .map(times -> Duration.ofMillis(
                        CLOCK_TICK_MILLIS * (Long.parseLong(times.group(1)) + Long.parseLong(times.group(2)))));
    }

    private static Optional<Matcher> proc(ProcessHandle process, String file, String regex) {
        try {
            String text = Files.readString(Path.of("/proc", String.valueOf(process.pid()), file));
            return Optional.of(Pattern.compile(regex).matcher(text)).filter(Matcher::find);
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private static String seconds(Duration time) {
        return String.format(Locale.ROOT, "%.2f s", time.toMillis() / 1000.0);
    }
}
