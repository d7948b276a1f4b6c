package dev.evenstep.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOError;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import org.jline.terminal.Attributes;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.utils.NonBlockingReader;
import org.jspecify.annotations.Nullable;

/**
 * The user's terminal, taken over for a game. Closing it gives back the screen, the cursor and the tty's modes.
 *
 * <p>Keys and frames go through JLine, which on Windows uses the console's own calls. A process has one JLine terminal,
 * which JLine closes at exit: its reader's thread can outlive a read, and would take a key from a second terminal.
 */
public final class Console implements AutoCloseable {
    // The alternate screen, no cursor, and the kitty keyboard protocol, which other terminals ignore.
    private static final String TAKE = "\u001b[?1049h\u001b[?25l\u001b[>31u\u001b[?u";
    private static final String GIVE_BACK = "\u001b[<u\u001b[0m\u001b[?25h\u001b[?1049l";

    /** The shortest wait that JLine has: 0 would mean no limit. */
    private static final long KEY_WAIT_MILLIS = 1;

    /** JLine's thread hands over one byte at a time. On a busy machine, an arrow must still not be read as Escape. */
    private static final long SEQUENCE_WAIT_MILLIS = 20;

    private static final int MAX_CHARACTERS_PER_FRAME = 1024;

    private static @Nullable Terminal systemTerminal;

    private final Terminal terminal;
    private final Attributes originalModes;
    private final PrintWriter out;

    /** Restores the screen. After a signal, JLine has closed its own writer by then. */
    private final OutputStream rawOut;

    private final Keyboard keyboard = new Keyboard();
    private List<String> shown = List.of();
    private Size size = Size.of(0, 0);
    private boolean quit;

    Console(Terminal terminal, OutputStream rawOut) {
        this.terminal = terminal;
        this.rawOut = rawOut;
        out = terminal.writer();
        originalModes = terminal.enterRawMode();
        // Ctrl+C then arrives as a key, and Ctrl+Z cannot leave a shell on a raw terminal.
        Attributes raw = terminal.getAttributes();
        raw.setLocalFlag(Attributes.LocalFlag.ISIG, false);
        terminal.setAttributes(raw);
        out.print(TAKE);
        out.flush();
    }

    /** Empty unless standard input and output are a terminal that can draw. */
    public static synchronized Optional<Console> open() throws IOException {
        if (systemTerminal == null) {
            systemTerminal = openSystemTerminal().orElse(null);
        }
        if (systemTerminal == null) {
            return Optional.empty();
        }
        RenderLoop.watchForSignals();
        return Optional.of(new Console(systemTerminal, new FileOutputStream(FileDescriptor.out)));
    }

    private static Optional<Terminal> openSystemTerminal() throws IOException {
        Terminal terminal;
        try {
            terminal = TerminalBuilder.builder()
                    .system(true)
                    .systemOutput(TerminalBuilder.SystemOutput.SysOut)
                    .provider("jni")
                    .stdinEncoding(UTF_8)
                    .stdoutEncoding(UTF_8)
                    .dumb(false)
                    .nativeSignals(false)
                    .graphemeCluster(false)
                    .build();
        } catch (IllegalStateException e) {
            return Optional.empty();
        }
        if (terminal.getType().startsWith(Terminal.TYPE_DUMB)) {
            terminal.close();
            return Optional.empty();
        }
        return Optional.of(terminal);
    }

    /** Runs a screen until it is done, Ctrl+C is pressed, or the terminal goes away. */
    void run(Screen screen) {
        RenderLoop.run(() -> {
            for (Key key : poll()) {
                quit |= key.is("ctrl+c");
                screen.key(key);
            }
            if (quit || !screen.update()) {
                return false;
            }
            var canvas = size.getColumns() > 0 ? new Canvas(size.getColumns(), size.getRows()) : new Canvas(80, 24);
            screen.draw(canvas);
            show(canvas.lines());
            return true;
        });
    }

    /** The keys since the last call. */
    List<Key> poll() {
        try {
            if (!terminal.getSize().equals(size)) {
                size = terminal.getSize();
                shown = List.of();
                out.print("\u001b[0m\u001b[2J");
            }
            return keyboard.read(readTyped());
        } catch (IOException | IllegalStateException e) {
            // The terminal has hung up, or a signal has closed it.
            quit = true;
            return List.of();
        }
    }

    private String readTyped() throws IOException {
        var typed = new StringBuilder();
        while (typed.length() < MAX_CHARACTERS_PER_FRAME) {
            int next = terminal.reader().read(Keyboard.endsMidSequence(typed) ? SEQUENCE_WAIT_MILLIS : KEY_WAIT_MILLIS);
            if (next == NonBlockingReader.EOF) {
                throw new EOFException();
            } else if (next == NonBlockingReader.READ_EXPIRED) {
                break;
            }
            typed.append((char) next);
        }
        return typed.toString();
    }

    private void show(List<String> lines) {
        for (int row = 0; row < lines.size(); row++) {
            if (row >= shown.size() || !lines.get(row).equals(shown.get(row))) {
                out.print("\u001b[" + (row + 1) + "H" + lines.get(row));
            }
        }
        shown = lines;
        out.flush();
    }

    @Override
    public void close() {
        out.flush();
        try {
            rawOut.write(GIVE_BACK.getBytes(UTF_8));
            terminal.setAttributes(originalModes);
        } catch (IOException | IOError | IllegalStateException e) {
            // The terminal has hung up, or JLine has restored its modes after a signal.
        }
    }
}
