package dev.evenstep.net.trust;

import static dev.evenstep.net.address.PastedInvite.AUTHORITY;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Limits;
import dev.evenstep.Text;
import dev.evenstep.net.Home;
import dev.evenstep.net.address.Address;
import dev.evenstep.net.store.HomeFile;
import dev.evenstep.net.store.TextLines;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Remembers the key that each host showed first, in a text file that people may edit:
 *
 * <pre>
 * version 2
 * example.org:7420 PIN    # a comment
 * example.com:7420 ca
 * </pre>
 *
 * A host with several lines may show any of their keys. {@code ca} says that an authority has vouched for the host, and that
 * only an authority's word counts there. Version 1, which a file without a version line is of, has no such lines.
 */
record KnownHosts(HomeFile file) {

    private static final String NAME = "known-hosts";
    private static final String HEADER = """
            # The key that each Evenstep host showed first, as HOST:PORT PIN. Delete a line to forget that key.
            version 2
            """;

    private static final Pattern VERSION_LINE = Pattern.compile("(?im)^([^#\\w]*version\\s+)[12]\\b");

    KnownHosts(Home home) {
        this(new HomeFile(home, NAME));
    }

    /** Returns what is accepted from a host that no authority vouches for now. If nothing is known of it, that becomes {@code pin}. */
    Set<String> acceptedKeys(Address host, String pin) throws IOException {
        Set<String> known = keys(file.read().orElse(new byte[0]), host);
        if (known.isEmpty()) {
            byte[] updated = file.update(present -> {
                byte[] content = present.orElse(HEADER.getBytes(UTF_8));
                return keys(content, host).isEmpty() ? withLine(content, host + " " + pin) : content;
            });
            known = keys(updated, host);
        }
        return known.contains(AUTHORITY) ? Set.of(AUTHORITY) : known;
    }

    /** Notes that an authority has vouched for the host, after which no key that was remembered for it counts. */
    void vouchedFor(Address host) throws IOException {
        if (!keys(file.read().orElse(new byte[0]), host).contains(AUTHORITY)) {
            file.update(
                    present -> withLine(asVersion2(present.orElse(HEADER.getBytes(UTF_8))), host + " " + AUTHORITY));
        }
    }

    // ISO 8859-1 maps each byte to itself, so comments in any encoding are kept as they are.
    private static byte[] asVersion2(byte[] content) {
        Matcher version = VERSION_LINE.matcher(new String(content, ISO_8859_1));
        return version.find() ? version.replaceAll("$12").getBytes(ISO_8859_1) : withLine(content, "version 2");
    }

    private static byte[] withLine(byte[] content, String line) {
        String text = new String(content, ISO_8859_1);
        String newline = text.contains("\r\n") ? "\r\n" : "\n";
        return (text + (text.isEmpty() || text.endsWith("\n") ? "" : newline) + line + newline).getBytes(ISO_8859_1);
    }

    private Set<String> keys(byte[] content, Address host) throws IOException {
        Set<String> keys = new HashSet<>();
        List<String> lines = TextLines.of(new String(content, UTF_8)).toList();
        for (int i = 0; i < lines.size(); i++) {
            String line = Text.clean(lines.get(i), Integer.MAX_VALUE).replaceFirst(" ?#.*", "");
            String[] words = line.split(" ", -1);
            if (line.matches("(?i)version \\d+")) {
                if (!words[1].matches("[12]")) {
                    throw new IOException(file.path() + " is of version " + words[1] + ". Update Evenstep to read it.");
                }
            } else if (!line.isEmpty()) {
                try {
                    Limits.check("The number of words", words.length, 2, 2);
                    String key = words[1].equalsIgnoreCase(AUTHORITY) ? AUTHORITY : KeyPin.parse(words[1]);
                    if (Address.parse(words[0]).equals(host)) {
                        keys.add(key);
                    }
                } catch (IllegalArgumentException e) {
                    String place = "Line " + (i + 1) + " of " + file.path();
                    throw new IOException(place + " is not HOST:PORT PIN. Correct or delete that line.", e);
                }
            }
        }
        return keys;
    }
}
