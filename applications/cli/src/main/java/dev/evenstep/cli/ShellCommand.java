package dev.evenstep.cli;

import static java.util.Objects.requireNonNull;

import dev.evenstep.shell.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Opens the operator's shell. */
@Command(
        name = "shell",
        description = "Open the operator's shell. Without a terminal, it runs the commands on standard input.")
final class ShellCommand implements Callable<Integer> {
    @Spec
    private @Nullable CommandSpec command;

    @Option(names = "--rc", paramLabel = "FILE", description = "Commands to run first. Default: shellrc, in the home.")
    private @Nullable Path rc;

    @Override
    public Integer call() throws IOException {
        return new Shell(requireNonNull(command).root().commandLine(), Main::describe).run(rc);
    }
}
