package dev.evenstep.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import org.jline.terminal.Attributes;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/**
 * The user's terminal, taken over for a game. Closing it gives back the screen, the cursor and the tty's modes.
 *
 * <p>JLine only sets those modes and measures the screen. Its reader would leave a thread blocked on the keyboard, and
 * after a signal it closes its writer before the screen can be restored.
 */
public final class Console implements AutoCloseable {
    // The alternate screen, no cursor, and the kitty keyboard protocol, which other terminals ignore.
    private static final String TAKE = "\u001b[?1049h\u001b[?25l\u001b[>31u\u001b[?u";
    private static final String GIVE_BACK = "\u001b[<u\u001b[0m\u001b[?25h\u001b[?1049l";

    private final Terminal terminal;
    private final InputStream in = new FileInputStream(FileDescriptor.in);
    private final PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out), false, UTF_8);
    private final Keyboard keyboard = new Keyboard();
    private List<String> shown = List.of();
    private Size size = Size.of(0, 0);
    private boolean quit;

    private Console(Terminal terminal) {
        this.terminal = terminal;
        Frames.watchForSignals();
        terminal.enterRawMode();
        // Ctrl+C then arrives as a key, and Ctrl+Z cannot leave a shell on a raw terminal.
        Attributes raw = terminal.getAttributes();
        raw.setLocalFlag(Attributes.LocalFlag.ISIG, false);
        terminal.setAttributes(raw);
        out.print(TAKE);
        out.flush();
    }

    /** Empty unless standard input and output are a terminal that can draw. */
    public static Optional<Console> open() throws IOException {
        Terminal terminal;
        try {
            terminal = TerminalBuilder.builder()
                    .system(true)
                    .systemOutput(TerminalBuilder.SystemOutput.SysOut)
                    .provider("jni")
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
        return Optional.of(new Console(terminal));
    }

    /** Runs a screen until it is done, Ctrl+C is pressed, or the terminal goes away. */
    void run(Screen screen) {
        Frames.run(() -> {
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

    private List<Key> poll() {
        try {
            if (!terminal.getSize().equals(size)) {
                size = terminal.getSize();
                shown = List.of();
                out.print("\u001b[0m\u001b[2J");
            }
            var typed = new byte[in.available()];
            return keyboard.read(new String(typed, 0, in.readNBytes(typed, 0, typed.length), UTF_8));
        } catch (IOException | IllegalStateException e) {
            // The terminal has hung up, or a signal has closed it.
            quit = true;
            return List.of();
        }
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
    public void close() throws IOException {
        out.print(GIVE_BACK);
        out.flush();
        terminal.close();
    }
}
