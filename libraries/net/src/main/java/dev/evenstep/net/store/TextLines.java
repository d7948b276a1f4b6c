package dev.evenstep.net.store;

import java.io.BufferedReader;
import java.io.StringReader;
import java.util.stream.Stream;

/** Android has no {@code String.lines}. */
public final class TextLines {
    private TextLines() {}

    public static Stream<String> of(String text) {
        return new BufferedReader(new StringReader(text)).lines();
    }
}
