package dev.evenstep.shell;

import java.io.Closeable;
import java.io.IOError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jline.reader.Completer;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;

/** Reads commands from a person, with line editing, history and completion. */
final class Prompt implements Closeable {
    private final Terminal terminal;
    private final Attributes modes;
    private final LineReader reader;
    private volatile boolean interrupted;

    private Prompt(Terminal terminal, Completer completer) {
        this.terminal = terminal;
        modes = terminal.getAttributes();
        // Ctrl+C signals a program and the shell alike. A handler, unlike ignoring the signal, is not inherited.
        terminal.handle(Terminal.Signal.INT, signal -> interrupted = true);
        terminal.handle(Terminal.Signal.QUIT, signal -> {});
        reader = LineReaderBuilder.builder()
                .terminal(terminal)
                .completer(completer)
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.HISTORY_TIMESTAMPED, false)
                .option(LineReader.Option.HISTORY_REDUCE_BLANKS, false)
                .option(LineReader.Option.BRACKETED_PASTE, false)
                .option(LineReader.Option.INSERT_TAB, false)
                .build();
    }

    /** Empty unless standard input and output are a terminal. */
    static Optional<Prompt> open(Completer completer) throws IOException {
        try {
            return Optional.of(new Prompt(
                    TerminalBuilder.builder()
                            .system(true)
                            .systemOutput(TerminalBuilder.SystemOutput.SysOut)
                            .provider("jni")
                            .dumb(false)
                            .graphemeCluster(false)
                            .build(),
                    completer));
        } catch (IllegalStateException e) {
            return Optional.empty();
        }
    }

    void keepHistoryIn(Path file) {
        reader.setVariable(LineReader.HISTORY_FILE, file);
    }

    /** Null after Ctrl+D, or once the terminal has gone. */
    @Nullable
    String readLine() {
        try {
            // A program that was killed may have left the terminal raw.
            terminal.setAttributes(modes);
            if (interrupted) {
                // The terminal has echoed ^C where the prompt would go.
                interrupted = false;
                terminal.writer().println();
            }
            return reader.readLine("evenstep> ");
        } catch (UserInterruptException e) {
            return "";
        } catch (EndOfFileException | IOError | IllegalStateException e) {
            return null;
        }
    }

    @Override
    public void close() throws IOException {
        terminal.close();
    }
}
