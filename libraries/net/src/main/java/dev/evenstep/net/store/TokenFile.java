package dev.evenstep.net.store;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Bytes;
import dev.evenstep.net.Home;
import dev.evenstep.net.Invite;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.bouncycastle.util.encoders.Hex;
import org.jspecify.annotations.Nullable;

/**
 * A seat's token in a home, locked for as long as its process uses it. The file is {@code tokens/ROOM-SLOT}, where ROOM
 * is a hash of the code, and SLOT is random so that no name is ever used twice. A token is shown only to a server that the file names:
 *
 * <pre>
 * version 3
 * THE TOKEN, IN 32 HEXADECIMAL DIGITS
 * AN AT SIGN AND THE ADDRESS AND KEY OF A HOST THAT THE ROOM MAY HAVE GONE TO, ON A LINE FOR EACH, LATEST FIRST
 * A HASH OF A SERVER'S PIN OR ADDRESS, LIKEWISE, ON A LINE FOR EACH
 * </pre>
 *
 * <p>Version 2 has no addresses.
 */
public final class TokenFile {
    private static final String FOLDER = "tokens";
    private static final String HEADER = "version 3\n";
    private static final Pattern CONTENT =
            Pattern.compile("version [23]\n([0-9a-f]{" + 2 * SeatToken.BYTES + "})\n((?:@.*\n)*)([0-9a-f\n]*)");
    private static final int MAX_LATER_HOSTS = 3;
    private static final int MAX_BYTES = 4096;
    private static final Duration LIFE = Duration.ofDays(1);

    // Closing any channel to a file drops all of a process's locks on it, so these are never opened a second time.
    private static final Set<Path> HELD = new HashSet<>();

    private final Path path;
    private final FileChannel channel;
    private final Bytes token;
    private final Set<String> servers;
    private List<String> laterHosts = List.of();

    private TokenFile(Path path, FileChannel channel, Bytes token, List<String> servers) {
        this.servers = new LinkedHashSet<>(servers);
        this.path = path;
        this.channel = channel;
        this.token = token;
        HELD.add(path);
    }

    /** Takes a file for this room that no live process holds. On the way it deletes any others that are a day old. */
    public static synchronized Optional<TokenFile> inherit(Home home, Invite invite) {
        String prefix = prefix(invite);
        TokenFile found = null;
        try (DirectoryStream<Path> files =
                Files.newDirectoryStream(home.path().resolve(FOLDER).toRealPath())) {
            for (Path path : files) {
                boolean wanted = found == null && path.getFileName().toString().startsWith(prefix);
                TokenFile taken = HELD.contains(path) ? null : visit(path, wanted, server(invite));
                if (taken != null) {
                    found = taken;
                }
            }
        } catch (IOException | DirectoryIteratorException e) {
            // Most often there is no such folder yet.
        }
        return Optional.ofNullable(found);
    }

    private static @Nullable TokenFile visit(Path path, boolean wanted, String server) {
        FileChannel channel = null;
        try {
            Instant modified = Files.getLastModifiedTime(path).toInstant();
            boolean old = modified.isBefore(Instant.now().minus(LIFE));
            if (wanted || old) {
                channel = FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE);
                // Its holder may have deleted it since it was opened here.
                if (channel.tryLock() != null && Files.exists(path)) {
                    ByteBuffer bytes = ByteBuffer.allocate(MAX_BYTES);
                    channel.read(bytes);
                    Matcher content = CONTENT.matcher(new String(bytes.array(), 0, bytes.position(), US_ASCII));
                    if (wanted && content.matches() && content.group(3).contains(server)) {
                        Bytes token = Bytes.of(Hex.decode(content.group(1)));
                        var file = new TokenFile(
                                path,
                                channel,
                                token,
                                TextLines.of(content.group(3)).toList());
                        file.laterHosts = TextLines.of(content.group(2))
                                .map(line -> line.substring(1))
                                .toList();
                        return file;
                    } else if (old) {
                        Files.delete(path);
                    }
                }
            }
        } catch (IOException | OverlappingFileLockException e) {
            // One bad file must not hide the others.
        }
        close(channel);
        return null;
    }

    public static synchronized TokenFile create(Home home, Invite invite, Bytes token) throws IOException {
        String slot = Hex.toHexString(SeatToken.random().toArray(), 0, 4);
        Path path = home.folder(FOLDER).toRealPath().resolve(prefix(invite) + slot);
        FileChannel channel = OwnerOnlyFiles.open(path, StandardOpenOption.CREATE_NEW);
        try {
            // Another process that gets the lock first finds the file empty, and lets go.
            channel.lock();
            var file = new TokenFile(path, channel, token, List.of(server(invite)));
            file.write();
            return file;
        } catch (IOException e) {
            close(channel);
            throw e;
        }
    }

    /** Names one more server that has the room, or had it. */
    void add(Invite invite) throws IOException {
        if (servers.add(server(invite))) {
            write();
        }
    }

    List<String> laterHosts() {
        return laterHosts;
    }

    void addLaterHost(String address) throws IOException {
        laterHosts = Stream.concat(Stream.of(address), laterHosts.stream())
                .distinct()
                .limit(MAX_LATER_HOSTS)
                .toList();
        write();
    }

    private void write() throws IOException {
        var text = new StringBuilder(HEADER + Hex.toHexString(token.toArray()) + "\n");
        laterHosts.forEach(address -> text.append('@').append(address).append('\n'));
        servers.forEach(server -> text.append(server).append('\n'));
        Channels.newOutputStream(channel.position(0)).write(text.toString().getBytes(US_ASCII));
        channel.truncate(channel.position());
    }

    private static String prefix(Invite invite) {
        return hash(invite.code().text()) + "-";
    }

    // A host has an invite for each of its addresses, and its pin is the same in all.
    private static String server(Invite invite) {
        return hash(invite.pin().orElse(invite.server().location()));
    }

    private static String hash(String text) {
        return Hex.toHexString(Bytes.of(text.getBytes(UTF_8)).sha256().toArray(), 0, 16);
    }

    public Bytes token() {
        return token;
    }

    public void release(boolean delete) {
        synchronized (TokenFile.class) {
            try {
                if (delete) {
                    Files.delete(path);
                }
            } catch (IOException e) {
                // A token without a seat does no harm: the room takes it for a newcomer's.
            }
            close(channel);
            HELD.remove(path);
        }
    }

    private static void close(@Nullable FileChannel channel) {
        try {
            if (channel != null) {
                channel.close();
            }
        } catch (IOException e) {
            // The lock goes with the process at the latest.
        }
    }
}
