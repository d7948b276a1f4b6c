package dev.evenstep.logging;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Text;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The daemon's end of a {@link DaemonLink}: reads one sender's records, and notices the numbers that it skips. */
final class LogClientConnection {
    static final int MAX_LINE_BYTES = 8192;

    private static final Pattern NUMBERED = Pattern.compile("(\\d{1,18}) (.*)", Pattern.DOTALL);

    private final SocketChannel channel;
    private final InputStream in;

    private record Numbered(long number, String text) {}

    LogClientConnection(SocketChannel channel) {
        this.channel = channel;
        in = new BufferedInputStream(Channels.newInputStream(channel));
    }

    /** Returns if the journal fails, and throws when the sender leaves or breaks the protocol. */
    void copyTo(LogDaemonWriter journal) throws IOException {
        acknowledge();
        Numbered introduction = next();
        String name = Text.clean(introduction.text(), 64);
        for (long expected = introduction.number() + 1; ; ) {
            Numbered record = next();
            if (record.number() > expected) {
                journal.note(
                        "WARN",
                        "Gap: " + name + " is missing #" + expected + " to #" + (record.number() - 1) + " ("
                                + (record.number() - expected) + " in all).");
            }
            if (!journal.write(record.text())) {
                return;
            }
            expected = record.number() + 1;
            acknowledge();
        }
    }

    private void acknowledge() throws IOException {
        channel.write(ByteBuffer.wrap(new byte[] {DaemonLink.ACK}));
    }

    private Numbered next() throws IOException {
        var line = new ByteArrayOutputStream();
        for (int b = in.read(); b != '\n'; b = in.read()) {
            if (b < 0) {
                throw new EOFException();
            } else if (line.size() == MAX_LINE_BYTES) {
                throw new ProtocolException("a line of more than " + MAX_LINE_BYTES + " bytes");
            }
            line.write(b);
        }
        Matcher parts = NUMBERED.matcher(line.toString(UTF_8));
        if (!parts.matches()) {
            throw new ProtocolException("a line without a sequence number");
        }
        return new Numbered(
                Long.parseLong(parts.group(1)), parts.group(2).replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]", ""));
    }
}
