package dev.evenstep.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jline.terminal.Attributes.LocalFlag;
import org.jline.terminal.impl.LineDisciplineTerminal;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A console on a terminal whose keys, as on Windows, do not come from standard input. */
@Timeout(value = 10, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ConsoleTest {
    private final ByteArrayOutputStream rawOut = new ByteArrayOutputStream();
    private LineDisciplineTerminal terminal;

    @BeforeEach
    void openTerminal() throws IOException {
        terminal = new LineDisciplineTerminal("test", "xterm", OutputStream.nullOutputStream(), UTF_8);
    }

    @AfterEach
    void closeTerminal() throws IOException {
        terminal.close();
    }

    private void type(String text) throws IOException {
        terminal.processInputBytes(text.getBytes(UTF_8));
    }

    private static List<String> nextKeys(Console console, int count) {
        var names = new ArrayList<String>();
        while (names.size() < count && !Thread.currentThread().isInterrupted()) {
            console.poll().forEach(key -> names.add(key.name()));
        }
        return names;
    }

    @Test
    void keysComeFromTheTerminalsReader() throws IOException {
        try (var console = new Console(terminal, rawOut)) {
            assertThat(console.poll()).isEmpty();
            type("a\u001b[Aé\r\b\u0003\u001b");

            assertThat(nextKeys(console, 7)).containsExactly("a", "up", "é", "enter", "backspace", "ctrl+c", "escape");
        }
    }

    @Test
    void aClosedConsoleRestoresTheModesAndLeavesLaterKeysToTheNext() throws IOException {
        try (var first = new Console(terminal, rawOut)) {
            assertThat(first.poll()).isEmpty();
            assertThat(terminal.getAttributes().getLocalFlag(LocalFlag.ECHO)).isFalse();
        }
        assertThat(terminal.getAttributes().getLocalFlag(LocalFlag.ECHO)).isTrue();
        type("xy");

        try (var second = new Console(terminal, rawOut)) {
            assertThat(nextKeys(second, 2)).containsExactly("x", "y");
        }
    }

    @Test
    void theScreenIsRestoredAfterASignalHasClosedTheTerminal() throws IOException {
        try (var console = new Console(terminal, rawOut)) {
            terminal.close();
            assertThat(console.poll()).isEmpty();
        }

        assertThat(rawOut.toString(UTF_8)).endsWith("\u001b[?25h\u001b[?1049l");
    }
}
