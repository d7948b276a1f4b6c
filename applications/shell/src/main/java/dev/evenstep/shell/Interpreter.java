package dev.evenstep.shell;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Text;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine;

/** Carries out one command: a builtin, a {@code ctl} command or a program. */
final class Interpreter {
    private static final int NOT_FOUND = 127;
    private static final String HELP_ROW = "  %-31s %s%n";

    private final Environment environment;
    private final Map<String, CommandLine> evenstep;
    private final Map<String, CommandLine> ctl;
    private final Launcher launcher;
    private final Daemons daemons;
    private final PrintWriter out;
    private final Function<Exception, String> describe;
    private int status;
    private boolean exited;

    Interpreter(Environment environment, CommandLine root, Function<Exception, String> describe) {
        this.environment = environment;
        this.describe = describe;
        evenstep = root.getSubcommands();
        ctl = requireNonNull(evenstep.get("ctl")).getSubcommands();
        out = root.getOut();
        launcher = new Launcher(root.getCommand().getClass().getName());
        daemons = new Daemons(environment, launcher, out);
    }

    /** That of the last command. */
    int status() {
        return status;
    }

    boolean hasExited() {
        return exited;
    }

    /** Returns what went wrong, unless it was a program that failed, which speaks for itself. */
    Optional<String> run(String line) {
        try {
            List<String> words = Words.of(line, environment.variables());
            words.forEach(Environment::checkEncodable);
            if (!words.isEmpty()) {
                status = run(words);
            }
            return Optional.empty();
        } catch (IOException | InterruptedException | IllegalArgumentException e) {
            status = e instanceof NoSuchCommand ? NOT_FOUND : e instanceof IllegalArgumentException ? 2 : 1;
            return Optional.of(describe.apply(e));
        }
    }

    private int run(List<String> words) throws IOException, InterruptedException {
        String name = words.get(0);
        List<String> arguments = words.subList(1, words.size());
        Optional<Builtin> builtin = Builtin.named(name);
        if (builtin.isPresent()) {
            builtin.get().check(arguments);
            return run(builtin.get(), arguments);
        } else if (ctl.containsKey(name)) {
            return foreground(launcher.ctl(words));
        }
        Path program = environment.find(name).orElseThrow(() -> new NoSuchCommand(name));
        return foreground(
                Stream.concat(Stream.of(program.toString()), arguments.stream()).toList());
    }

    private int run(Builtin builtin, List<String> arguments) throws IOException, InterruptedException {
        switch (builtin) {
            case CTL -> {
                return foreground(launcher.ctl(arguments));
            }
            case DCHECK -> {
                return daemons.check() ? 0 : 1;
            }
            case EXIT -> {
                return exit(arguments.isEmpty() ? String.valueOf(status) : arguments.get(0));
            }
            case DSPAWN -> daemons.spawn(arguments.get(0), arguments.subList(1, arguments.size()));
            case CD -> environment.changeDirectory(arguments.isEmpty() ? environment.userHome() : arguments.get(0));
            case ENV -> environment.variables().forEach((name, value) -> out.println(name + "=" + value));
            case SETENV -> environment.set(arguments.get(0), arguments.size() > 1 ? arguments.get(1) : "");
            case UNSETENV -> arguments.forEach(environment::unset);
            case USAGE -> Usage.print(out);
            case HELP -> arguments.stream().findFirst().ifPresentOrElse(this::explain, this::list);
        }
        return 0;
    }

    private int foreground(List<String> command) throws IOException, InterruptedException {
        return environment.process(command).inheritIO().start().waitFor();
    }

    private int exit(String code) {
        if (!code.matches("\\d{1,3}") || Integer.parseInt(code) > 255) {
            throw new IllegalArgumentException("An exit status is a number from 0 to 255.");
        }
        exited = true;
        return Integer.parseInt(code);
    }

    private void list() {
        ctl.forEach((name, command) -> out.printf(
                HELP_ROW,
                name,
                String.join(" ", command.getCommandSpec().usageMessage().description())));
        Stream.of(Builtin.values()).forEach(this::explain);
        out.println("Anything else runs as a program.");
    }

    private void explain(Builtin builtin) {
        out.printf(HELP_ROW, builtin.synopsis(), builtin.description);
    }

    private void explain(String name) {
        CommandLine command = Daemons.NAMES.contains(name) ? evenstep.get(name) : ctl.get(name);
        if (command != null) {
            command.usage(out);
        } else {
            explain(Builtin.named(name).orElseThrow(() -> new NoSuchCommand(name)));
        }
    }

    private static final class NoSuchCommand extends IllegalArgumentException {
        NoSuchCommand(String name) {
            super("There is no command '" + Text.clean(name, 200) + "'. Try help.");
        }
    }
}
