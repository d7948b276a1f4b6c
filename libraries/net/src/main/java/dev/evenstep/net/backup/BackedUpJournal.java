package dev.evenstep.net.backup;

import dev.evenstep.RoomCode;
import dev.evenstep.journal.JournalEntry;
import dev.evenstep.journal.JournalStore;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A room's journal at whichever backup it has been given. The room's thread calls the methods of the store, and any thread the others. */
public final class BackedUpJournal implements JournalStore {
    /** The journal at one backup, over one connection. */
    private static final class Copy {
        private final BackupLink link;
        private final AtomicInteger unconfirmed = new AtomicInteger();
        private boolean begun;
        private volatile boolean confirmed;
        private volatile Optional<String> failure = Optional.empty();

        Copy(BackupLink link) {
            this.link = link;
        }
    }

    private final RoomCode code;
    private volatile @Nullable Copy copy;

    public BackedUpJournal(RoomCode code) {
        this.code = code;
    }

    /** Replaces any earlier backup. */
    public synchronized void attach(BackupLink link) {
        Optional.ofNullable(copy)
                .filter(earlier -> earlier.link != link)
                .ifPresent(earlier -> earlier.link.forget(code));
        copy = new Copy(link);
    }

    /** Has the backup forget the room. */
    public synchronized void detach() {
        link().ifPresent(link -> link.forget(code));
        copy = null;
    }

    public Optional<BackupLink> link() {
        return Optional.ofNullable(copy).map(current -> current.link);
    }

    /** Whether it has no backup, or one that it will not hear from again. */
    public boolean needsBackup() {
        Copy current = copy;
        return current == null || current.link.isClosed() || current.failure.isPresent();
    }

    /** Why the backup has not taken an entry, if it has not. */
    public Optional<String> failure() {
        return Optional.ofNullable(copy).flatMap(current -> current.failure);
    }

    /** The backup's address, if that has said that it has taken the room over. */
    public Optional<String> takenOverAt() {
        return link().filter(link -> link.hasTakenOver(code)).map(BackupLink::address);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The callback gets any failure.
    public void append(JournalEntry entry) {
        Copy to = copy;
        if (to == null || to.failure.isPresent() || !(to.begun || entry.isWhole())) {
            return;
        }
        to.begun = true;
        to.unconfirmed.incrementAndGet();
        to.link.append(code, entry).whenComplete((done, failure) -> {
            if (failure == null) {
                to.confirmed = true;
                to.unconfirmed.decrementAndGet();
            } else if (to.failure.isEmpty()) {
                to.failure = Optional.of(String.valueOf(failure.getMessage()));
            }
        });
    }

    @Override
    public boolean isKept() {
        Copy current = copy;
        return current != null && current.failure.isEmpty();
    }

    @Override
    public boolean needsWholeEntry() {
        Copy current = copy;
        return current != null && !current.begun;
    }

    /** While it is being given another backup, nothing is confirmed. */
    @Override
    public int unconfirmedEntries() {
        Copy current = copy;
        return current == null || !current.confirmed || current.failure.isPresent()
                ? Integer.MAX_VALUE
                : current.unconfirmed.get();
    }

    @Override
    public String backupAddress() {
        Copy current = copy;
        boolean isInStep = current != null
                && current.confirmed
                && current.failure.isEmpty()
                && current.link.isLeased()
                && !current.link.hasTakenOver(code);
        return current != null && isInStep ? current.link.address() : "";
    }
}
