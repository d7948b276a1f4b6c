package dev.evenstep.bench;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.Optional;

/** Describes this machine, and says nothing that would identify it. */
final class Hardware {
    private Hardware() {}

    static String describe() {
        var system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        String processor = answer("Model name:", "lscpu")
                .or(() -> answer("machdep.cpu.brand_string:", "sysctl", "machdep.cpu.brand_string"))
                .orElse("an unknown processor");
        return system.getAvailableProcessors() + " cores of " + processor + " and "
                + Table.number(system.getTotalMemorySize() / (double) (1 << 30), 0) + " GiB, with " + system.getName()
                + " on " + system.getArch() + ", and " + System.getProperty("java.vm.name") + " "
                + System.getProperty("java.version") + ".";
    }

    private static Optional<String> answer(String label, String... command) {
        var builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().put("LC_ALL", "C");
        try (var output = builder.start().inputReader()) {
            return output.lines()
                    .map(String::strip)
                    .filter(line -> line.startsWith(label))
                    .map(line -> line.substring(label.length()).strip())
                    .findFirst();
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
