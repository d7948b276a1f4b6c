package dev.evenstep.shell;

import dev.evenstep.Text;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The commands that the shell carries out itself, and how each is written. */
enum Builtin {
    CTL("COMMAND...", 0, Integer.MAX_VALUE, "Run one of the commands above."),
    DSPAWN("serve|logd [OPTION...]", 1, Integer.MAX_VALUE, "Start a daemon that outlives this shell."),
    DCHECK("", 0, 0, "List the daemons, and whether each answers."),
    CD("[FOLDER]", 0, 1, "Change the shell's directory."),
    ENV("", 0, 0, "List the variables."),
    SETENV("NAME [VALUE]", 1, 2, "Set a variable."),
    UNSETENV("NAME...", 1, Integer.MAX_VALUE, "Remove variables."),
    USAGE("", 0, 0, "Show what the shell and its children have used."),
    HELP("[COMMAND]", 0, 1, "List the commands, or explain one."),
    EXIT("[STATUS]", 0, 1, "Leave the shell. Daemons keep running.");

    final String description;

    private final String parameters;
    private final int fewest;
    private final int most;

    Builtin(String parameters, int fewest, int most, String description) {
        this.parameters = parameters;
        this.fewest = fewest;
        this.most = most;
        this.description = description;
    }

    static Optional<Builtin> named(String name) {
        return Stream.of(values())
                .filter(builtin -> Text.slug(builtin).equals(name))
                .findFirst();
    }

    String synopsis() {
        return (Text.slug(this) + " " + parameters).strip();
    }

    void check(List<String> arguments) {
        if (arguments.size() < fewest || arguments.size() > most) {
            throw new IllegalArgumentException("Write: " + synopsis());
        }
    }
}
