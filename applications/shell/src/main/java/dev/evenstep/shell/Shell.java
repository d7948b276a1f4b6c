package dev.evenstep.shell;

import dev.evenstep.Text;
import dev.evenstep.net.store.OwnerOnlyFiles;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** Runs the rc file, and then the commands that are typed or piped in. */
public final class Shell {
    private final Environment environment = new Environment(Path.of("").toAbsolutePath(), System.getenv());
    private final CommandLine root;
    private final Function<Exception, String> describe;
    private final Interpreter interpreter;

    /**
     * @param root the {@code evenstep} command, which has the {@code ctl} commands and the output streams
     * @param describe puts a failure in one line
     */
    public Shell(CommandLine root, Function<Exception, String> describe) {
        this.root = root;
        this.describe = describe;
        interpreter = new Interpreter(environment, root, describe);
    }

    /** Returns the last command's status. Without an {@code rc}, it runs the home's if there is one. */
    public int run(@Nullable Path rc) throws IOException {
        Path home = environment.home().path();
        try (Prompt prompt = Prompt.open(new Completion(environment, root)).orElse(null)) {
            if (rc != null || Files.exists(home.resolve("shellrc"))) {
                runFile(rc != null ? rc : home.resolve("shellrc"));
            }
            if (prompt == null) {
                runScript(new Script("Standard input", new FileInputStream(FileDescriptor.in)));
            } else {
                converse(prompt, home.resolve("shell-history"));
            }
        }
        return interpreter.status();
    }

    private void runFile(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new IOException(file + " is a folder. Name a file of commands.");
        }
        try (InputStream in = Files.newInputStream(file)) {
            runScript(new Script(file.toString(), in));
        }
    }

    private void runScript(Script script) throws IOException {
        for (String line; !interpreter.hasExited() && (line = script.readLine()) != null; ) {
            interpreter.run(line).ifPresent(error -> complain(script.place() + error));
        }
    }

    private void converse(Prompt prompt, Path history) {
        try {
            prompt.keepHistoryIn(OwnerOnlyFiles.file(history));
        } catch (IOException e) {
            complain("History is not kept. " + describe.apply(e));
        }
        for (String line; !interpreter.hasExited() && (line = prompt.readLine()) != null; ) {
            interpreter.run(line).ifPresent(this::complain);
        }
    }

    private void complain(String error) {
        root.getErr().println(Text.clean(error, 1000));
    }
}
