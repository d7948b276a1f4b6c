package dev.evenstep.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Reads commands from a file or a pipe, a byte at a time so that a program that shares the pipe gets the rest. */
final class Script {
    private static final int MAX_LINE_BYTES = 1 << 16;
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private final String name;
    private final InputStream in;
    private int number;
    private int previous;

    Script(String name, InputStream in) {
        this.name = name;
        this.in = in;
    }

    /** Null at the end. A line ends with LF, CR or both. */
    @Nullable
    String readLine() throws IOException {
        number++;
        int b = in.read();
        if (b == '\n' && previous == '\r') {
            b = in.read();
        }
        var line = new ByteArrayOutputStream();
        for (; b >= 0 && b != '\n' && b != '\r'; b = in.read()) {
            if (b == 0 || line.size() == MAX_LINE_BYTES) {
                throw new IOException(place() + "This is not a line of commands. Save the file as UTF-8 text.");
            }
            line.write(b);
        }
        previous = b;
        return b < 0 && line.size() == 0 ? null : line.toString(UTF_8).replaceFirst("^" + BYTE_ORDER_MARK, "");
    }

    /** What an error about the last line starts with. */
    String place() {
        return name + ", line " + number + ": ";
    }
}
