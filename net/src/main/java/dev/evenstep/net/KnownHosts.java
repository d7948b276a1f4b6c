package dev.evenstep.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Limits;
import dev.evenstep.Text;
import dev.evenstep.net.port.Address;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Remembers the key that each host showed first, in a text file that people may edit:
 *
 * <pre>
 * version 1
 * example.org:7420 PIN    # a comment
 * </pre>
 *
 * A file without a version line is of version 1. A host with several lines may show any of their keys.
 */
final class KnownHosts {
    private static final String NAME = "known-hosts";
    private static final String HEADER = """
            # The key that each Evenstep host showed first, as HOST:PORT PIN. Delete a line to forget that key.
            version 1
            """;

    private final Home home;

    KnownHosts(Home home) {
        this.home = home;
    }

    Path file() {
        return home.path().resolve(NAME);
    }

    /** Whether {@code pin} is this host's key. The first key that a host shows becomes so. */
    boolean accept(Address host, String pin) throws IOException {
        Set<String> known = pins(home.read(NAME).orElse(new byte[0]), host);
        if (known.isEmpty()) {
            known = pins(
                    home.update(NAME, present -> withFirst(present.orElse(HEADER.getBytes(UTF_8)), host, pin)), host);
        }
        return known.contains(pin);
    }

    private byte[] withFirst(byte[] content, Address host, String pin) throws IOException {
        if (!pins(content, host).isEmpty()) {
            return content;
        }
        String text = new String(content, UTF_8);
        String newline = text.contains("\r\n") ? "\r\n" : "\n";
        String line = (text.isEmpty() || text.endsWith("\n") ? "" : newline) + host + " " + pin + newline;
        var next = new ByteArrayOutputStream();
        next.writeBytes(content);
        next.writeBytes(line.getBytes(UTF_8));
        return next.toByteArray();
    }

    private Set<String> pins(byte[] content, Address host) throws IOException {
        Set<String> pins = new HashSet<>();
        List<String> lines = new String(content, UTF_8).lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            String line = Text.clean(lines.get(i), Integer.MAX_VALUE).replaceFirst(" ?#.*", "");
            String[] words = line.split(" ", -1);
            if (line.matches("(?i)version \\d+")) {
                if (!words[1].equals("1")) {
                    throw new IOException(file() + " is of version " + words[1] + ". Update Evenstep to read it.");
                }
            } else if (!line.isEmpty()) {
                try {
                    Limits.check("The number of words", words.length, 2, 2);
                    String pin = Pin.parse(words[1]);
                    if (Address.parse(words[0]).equals(host)) {
                        pins.add(pin);
                    }
                } catch (IllegalArgumentException e) {
                    throw new IOException(
                            "Line " + (i + 1) + " of " + file() + " is not HOST:PORT PIN. Correct or delete that line.",
                            e);
                }
            }
        }
        return pins;
    }
}
