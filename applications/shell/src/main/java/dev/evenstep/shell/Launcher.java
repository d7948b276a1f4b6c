package dev.evenstep.shell;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes command lines that run this same build of Evenstep in another process. */
record Launcher(String mainClass) {
    List<String> command(List<String> jvmOptions, String subcommand, List<String> arguments) {
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                .collect(Collectors.joining(File.pathSeparator));
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add(subcommand.equals("serve") ? "-XX:+UseG1GC" : "-XX:+UseSerialGC");
        command.addAll(jvmOptions);
        command.addAll(List.of("-cp", classPath, mainClass, subcommand));
        command.addAll(arguments);
        return command;
    }

    List<String> ctl(List<String> arguments) {
        return command(List.of("-XX:TieredStopAtLevel=1"), "ctl", arguments);
    }
}
