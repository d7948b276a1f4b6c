package dev.evenstep.server.journals;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.evenstep.Bytes;
import dev.evenstep.RoomCode;
import dev.evenstep.Text;
import dev.evenstep.journal.StoredRoom;
import dev.evenstep.net.Home;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.server.metrics.Metrics;
import dev.evenstep.server.metrics.RateLimitedWarnings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The folder of a server's room journals, in its home. */
public final class JournalFolder {
    private static final Logger LOG = LoggerFactory.getLogger(JournalFolder.class);
    private static final String SUFFIX = ".journal";

    /** No reservation waits, and no player comes back, for as long as this. */
    private static final Duration MAX_AGE = Duration.ofDays(7);

    private final Path folder;
    private final Metrics metrics;
    private final RateLimitedWarnings warnings = new RateLimitedWarnings(LOG);

    public JournalFolder(Home home, Metrics metrics) {
        folder = home.path().resolve("rooms");
        this.metrics = metrics;
    }

    /** That of the room with that code and secret, neither of which its name gives away. */
    public JournalFile fileOf(RoomCode code, String secret) {
        Bytes digest = Bytes.of((code + secret).getBytes(UTF_8)).sha256();
        return new JournalFile(
                folder.resolve(HexFormat.of().formatHex(digest.toArray(), 0, 12) + SUFFIX), this::onFailure);
    }

    private void onFailure(IOException cause) {
        metrics.event(Metrics.Event.JOURNAL_FAILED);
        warnings.warn(
                "write",
                "a room's journal cannot be written, so that room would not outlast a restart: "
                        + Text.clean(cause.toString(), 300));
    }

    /** The rooms that an earlier run has left. One that cannot be read is logged, and set aside under another name. Old files are deleted. */
    public List<StoredRoom> readAll() {
        var rooms = new ArrayList<StoredRoom>();
        for (File file : requireNonNullElse(folder.toFile().listFiles(), new File[0])) {
            if (Instant.ofEpochMilli(file.lastModified()).plus(MAX_AGE).isBefore(Instant.now())) {
                file.delete();
                continue;
            } else if (!file.getName().endsWith(SUFFIX)) {
                continue;
            }
            try {
                rooms.add(JournalFile.read(file.toPath()));
            } catch (IOException | MalformedException e) {
                LOG.error(
                        "the room in {} cannot be recovered: {}",
                        file,
                        Text.clean(String.valueOf(e.getMessage()), 300));
                metrics.event(Metrics.Event.RECOVERY_FAILED);
                file.renameTo(new File(file + ".damaged"));
            }
        }
        return rooms;
    }
}
