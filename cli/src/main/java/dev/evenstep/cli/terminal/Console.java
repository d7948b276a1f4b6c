package dev.evenstep.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jline.terminal.Attributes;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.Terminal.KittyKeyboardMode;
import org.jline.terminal.TerminalBuilder;
import org.jline.utils.AttributedCharSequence.ForceMode;
import org.jline.utils.InfoCmp.Capability;
import org.jline.utils.NonBlockingReader;

/** The user's terminal, taken over for a game. Closing it gives back the screen, the cursor and the tty's modes. */
public final class Console implements AutoCloseable {
    private static final Pattern UNFINISHED = Pattern.compile("\u001b(\\[[0-?]*|O)?$");
    private static final int MOST_INPUT = 4096;

    private final Terminal terminal;
    private final Attributes original;
    private final boolean releases;
    private final Queue<Character> typed = new ArrayBlockingQueue<>(MOST_INPUT);
    private final Thread reader = new Thread(this::read, "evenstep-keys");
    private volatile boolean hungUp;
    private String unfinished = "";
    private List<String> shown = List.of();
    private Size shownSize = Size.of(0, 0);

    private Console(Terminal terminal) {
        this.terminal = terminal;
        Frames.watchForSignals();
        original = terminal.enterRawMode();
        // Ctrl+C then arrives as a key, and Ctrl+Z cannot leave a shell on a raw terminal.
        Attributes raw = terminal.getAttributes();
        raw.setLocalFlag(Attributes.LocalFlag.ISIG, false);
        terminal.setAttributes(raw);
        terminal.puts(Capability.enter_ca_mode);
        terminal.puts(Capability.cursor_invisible);
        releases = terminal.hasKittyKeyboardSupport()
                && terminal.setKittyKeyboardMode(EnumSet.of(
                        KittyKeyboardMode.Disambiguate,
                        KittyKeyboardMode.ReportEvents,
                        KittyKeyboardMode.ReportAllKeys,
                        KittyKeyboardMode.ReportText));
        reader.setDaemon(true);
        reader.start();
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
                    .encoding(UTF_8)
                    .stdinEncoding(UTF_8)
                    .stdoutEncoding(UTF_8)
                    .build();
        } catch (IllegalStateException e) {
            return Optional.empty();
        }
        if (terminal.getStringCapability(Capability.cursor_address) == null) {
            terminal.close();
            return Optional.empty();
        }
        return Optional.of(new Console(terminal));
    }

    private void read() {
        try {
            NonBlockingReader in = terminal.reader();
            for (int c = in.read(); c >= 0; c = in.read()) {
                typed.offer((char) c);
            }
        } catch (IOException e) {
            // The terminal has gone, just as at the end of its input.
        }
        hungUp = true;
    }

    /** Runs a screen until it is done, Ctrl+C is pressed, or the terminal goes away. */
    void run(Screen screen) {
        Frames.run(() -> {
            for (Key key : keys()) {
                if (key.is("ctrl+c")) {
                    hungUp = true;
                }
                screen.key(key);
            }
            if (hungUp || !screen.update()) {
                return false;
            }
            Size size = terminal.getSize();
            var canvas = size.getColumns() > 0 ? new Canvas(size.getColumns(), size.getRows()) : new Canvas(80, 24);
            screen.draw(canvas);
            show(canvas, size);
            return true;
        });
    }

    /** The start of a sequence waits one frame for its rest; if none comes, it was the Escape key. */
    private List<Key> keys() {
        String fresh = Stream.generate(typed::poll)
                .takeWhile(Objects::nonNull)
                .map(String::valueOf)
                .collect(Collectors.joining());
        String input = unfinished + fresh;
        Matcher tail = UNFINISHED.matcher(input);
        unfinished = !fresh.isEmpty() && tail.find() ? tail.group() : "";
        return Key.parse(input.substring(0, input.length() - unfinished.length()), releases);
    }

    private void show(Canvas canvas, Size size) {
        if (!size.equals(shownSize)) {
            shownSize = size;
            shown = List.of();
            terminal.puts(Capability.clear_screen);
        }
        // Given the terminal itself, JLine would draw boxes in a character set that it never enables.
        int colours = Math.max(8, Objects.requireNonNullElse(terminal.getNumericCapability(Capability.max_colors), 8));
        List<String> lines = canvas.lines().stream()
                .map(line -> line.toAnsi(colours, ForceMode.None))
                .toList();
        for (int row = 0; row < lines.size(); row++) {
            if (row >= shown.size() || !lines.get(row).equals(shown.get(row))) {
                terminal.puts(Capability.cursor_address, row, 0);
                terminal.writer().write(lines.get(row));
            }
        }
        shown = lines;
        terminal.flush();
    }

    @Override
    public void close() throws IOException {
        if (releases) {
            terminal.resetKittyKeyboardMode();
        }
        terminal.puts(Capability.exit_attribute_mode);
        terminal.puts(Capability.cursor_normal);
        terminal.puts(Capability.exit_ca_mode);
        terminal.flush();
        terminal.setAttributes(original);
        reader.interrupt();
        terminal.close();
    }
}
