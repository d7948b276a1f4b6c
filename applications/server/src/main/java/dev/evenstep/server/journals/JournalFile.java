package dev.evenstep.server.journals;

import dev.evenstep.Bytes;
import dev.evenstep.journal.JournalEntry;
import dev.evenstep.journal.StoredRoom;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.net.store.OwnerOnlyFiles;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.time.Nanos;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.zip.CRC32;

/**
 * One room's journal on the disk. Each entry is given to the system before the room goes on, so it outlasts the process. Nothing waits for the disk
 * itself, so a power cut may lose the last seconds. It is for one thread at a time.
 *
 * <pre>
 * file = ( | length: 4 | its complement: 4 | entry | CRC-32 of the entry: 4 | )*
 * </pre>
 */
public final class JournalFile {
    private static final long RETRY = 10 * Nanos.SECOND;

    private final Path file;
    private final Consumer<IOException> onFailure;

    private boolean intact;
    private long retryAt = Long.MIN_VALUE;

    JournalFile(Path file, Consumer<IOException> onFailure) {
        this.file = file;
        this.onFailure = onFailure;
    }

    /** Whether it has every entry so far. */
    public boolean isIntact() {
        return intact;
    }

    /** After a failure, it tries again now and then. */
    public boolean needsWholeEntry() {
        return !intact && ProcessClock.now() >= retryAt;
    }

    public void append(JournalEntry entry) {
        try {
            if (entry.isWhole()) {
                Path draft = OwnerOnlyFiles.file(draft());
                Files.write(draft, frame(entry));
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
                intact = true;
            } else if (intact) {
                Files.write(file, frame(entry), StandardOpenOption.APPEND);
            }
        } catch (IOException e) {
            // A room that went on from a journal with a gap would undo what its members were told.
            delete();
            retryAt = ProcessClock.now() + RETRY;
            onFailure.accept(e);
        }
    }

    private Path draft() {
        return file.resolveSibling(file.getFileName() + ".new");
    }

    private static byte[] frame(JournalEntry entry) {
        byte[] bytes = entry.bytes().toArray();
        return ByteBuffer.allocate(bytes.length + 3 * Integer.BYTES)
                .putInt(bytes.length)
                .putInt(~bytes.length)
                .put(bytes)
                .putInt(checksum(bytes))
                .array();
    }

    private static int checksum(byte[] bytes) {
        var crc = new CRC32();
        crc.update(bytes);
        return (int) crc.getValue();
    }

    public void delete() {
        intact = false;
        file.toFile().delete();
        draft().toFile().delete();
    }

    /** A last entry that is cut short was being written when the process died, so nobody was told of it. */
    static StoredRoom read(Path file) throws IOException, MalformedException {
        var in = ByteBuffer.wrap(Files.readAllBytes(file));
        var room = new StoredRoom(next(in).orElseThrow(() -> new MalformedException("it has no whole entry")));
        for (Optional<Bytes> entry = next(in); entry.isPresent(); entry = next(in)) {
            room.add(entry.get());
        }
        return room;
    }

    private static Optional<Bytes> next(ByteBuffer in) throws MalformedException {
        if (in.remaining() < 3 * Integer.BYTES) {
            return Optional.empty();
        }
        int length = in.getInt();
        if (in.getInt() != ~length || length < 0) {
            throw new MalformedException("an entry's length is damaged");
        } else if (length > in.remaining() - Integer.BYTES) {
            return Optional.empty();
        }
        var bytes = new byte[length];
        if (in.get(bytes).getInt() != checksum(bytes)) {
            throw new MalformedException("a checksum is wrong");
        }
        return Optional.of(Bytes.of(bytes));
    }
}
