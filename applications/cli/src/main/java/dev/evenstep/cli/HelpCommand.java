package dev.evenstep.cli;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.UnmatchedArgumentException;

/** Shows the help of a command, or of one of its own commands. */
@Command(name = "help", description = "Show a command's help, as in: help replay play.")
final class HelpCommand implements Runnable {
    @Spec
    private @Nullable CommandSpec command;

    @Parameters(paramLabel = "COMMAND", description = "Without one, the commands are listed.")
    private List<String> names = List.of();

    @Override
    public void run() {
        CommandLine shown = requireNonNull(command).root().commandLine();
        for (String name : names) {
            Map<String, CommandLine> commands = shown.getSubcommands();
            if (commands.containsKey(name)) {
                shown = commands.get(name);
            } else if (!commands.isEmpty()) {
                throw new UnmatchedArgumentException(shown, List.of(name));
            }
        }
        shown.usage(shown.getOut());
    }
}
