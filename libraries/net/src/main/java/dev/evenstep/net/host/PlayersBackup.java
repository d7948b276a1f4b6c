package dev.evenstep.net.host;

import dev.evenstep.Bytes;
import dev.evenstep.RoomCode;
import dev.evenstep.journal.JournalEntry;
import dev.evenstep.journal.JournalStore;
import dev.evenstep.net.Network;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.backup.BackedUpJournal;
import dev.evenstep.net.backup.BackupLink;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.net.netty.Threads;
import dev.evenstep.net.store.SeatToken;
import dev.evenstep.room.Room;
import dev.evenstep.room.SuccessorSearch;
import dev.evenstep.time.Nanos;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Finds the backup of a room in a player's process: the fallback server, or else a guest that has offered to be its successor and can be reached.
 * It is for the room's loop.
 */
public final class PlayersBackup implements JournalStore {
    private static final long REVIEW_INTERVAL = 250 * Nanos.MILLI;
    private static final long FIRST_RETRY = 5 * Nanos.SECOND;

    /** A server counts each try as a guess at a code, so the wait doubles up to this. */
    private static final long MAX_RETRY = 60 * Nanos.SECOND;

    /** A fenced room is waiting to hear whether it has been taken over. */
    private static final long FENCED_RETRY = Nanos.SECOND;

    /** A host to connect to. */
    public record Candidate(ServerAddress server, String key) {
        /** Hides the key. */
        @Override
        public String toString() {
            return server.toString();
        }
    }

    private final IoLoop loop;
    private final Network network;
    private final Optional<Candidate> fallback;
    private final BackedUpJournal journal;
    private final Bytes secret = SeatToken.random();
    private final Map<Candidate, Long> triedAt = new HashMap<>();

    private BooleanSupplier mayShare = () -> false;
    private Optional<Candidate> current = Optional.empty();
    private long retry = FIRST_RETRY;
    private boolean connecting;
    private boolean closed;
    private volatile Optional<String> trouble = Optional.empty();

    PlayersBackup(IoLoop loop, RoomCode code, Network network, Optional<Candidate> fallback) {
        this.loop = loop;
        this.network = network;
        this.fallback = fallback;
        journal = new BackedUpJournal(code);
    }

    /** Keeps a backup for {@code room} from now on. {@code onTakenOver} is given the address of one that has carried the room on. */
    void start(Room room, Consumer<String> onTakenOver) {
        mayShare = () -> fallback.isPresent() || room.successors().isAllowed();
        review(room, onTakenOver);
    }

    /** For any thread: why the fallback server does not have the room, if it does not. */
    Optional<String> trouble() {
        return trouble;
    }

    /** The link to a backup that could be handed the room now. */
    Optional<BackupLink> link() {
        return journal.link().filter(link -> !backupAddress().isEmpty());
    }

    private void review(Room room, Consumer<String> onTakenOver) {
        if (closed) {
            return;
        } else if (room.isFenced() && journal.takenOverAt().isPresent()) {
            onTakenOver.accept(journal.takenOverAt().get());
            return;
        }
        List<Candidate> candidates = room.isFenced()
                ? current.stream().toList()
                : fallback.map(List::of).orElseGet(() -> successors(room));
        if (current.isPresent() && !candidates.contains(current.get())) {
            disconnect();
        }
        if (!backupAddress().isEmpty()) {
            trouble = Optional.empty();
            retry = FIRST_RETRY;
        } else if (!connecting && journal.needsBackup()) {
            journal.failure().ifPresent(this::onFailed);
            long wait = room.isFenced() ? FENCED_RETRY : retry;
            candidates.stream()
                    .filter(each -> !triedAt.containsKey(each) || ProcessClock.now() - triedAt.get(each) > wait)
                    .findFirst()
                    .ifPresent(this::connect);
            triedAt.keySet().retainAll(candidates);
        }
        loop.after(REVIEW_INTERVAL, () -> review(room, onTakenOver));
    }

    /** A guest on this very machine comes last, since it dies with it and others cannot reach it. */
    private static List<Candidate> successors(Room room) {
        var candidates = new ArrayList<Candidate>();
        for (SuccessorSearch.Successor guest : room.successors().find()) {
            try {
                InetAddress address =
                        InetAddress.getByAddress(guest.endpoint().address().toArray());
                var server = new ServerAddress(
                        NetUtil.toAddressString(address),
                        guest.offer().port(),
                        Optional.of(guest.offer().pin()));
                candidates.add(
                        address.isLoopbackAddress() ? candidates.size() : 0,
                        new Candidate(server, guest.offer().secret()));
            } catch (UnknownHostException | IllegalArgumentException e) {
                // An offer without a valid port or pin is none.
            }
        }
        return candidates;
    }

    private void connect(Candidate to) {
        connecting = true;
        if (triedAt.put(to, ProcessClock.now()) != null) {
            retry = Math.min(MAX_RETRY, 2 * retry);
        }
        Threads.daemon("evenstep-backup", () -> {
                    try {
                        BackupLink link = BackupLink.open(loop, to.server, network, to.key, secret);
                        loop.execute(() -> onConnected(to, link));
                    } catch (IOException | InterruptedException e) {
                        loop.execute(() -> {
                            connecting = false;
                            onFailed(String.valueOf(e.getMessage()));
                        });
                    }
                })
                .start();
    }

    private void onConnected(Candidate to, BackupLink link) {
        connecting = false;
        disconnect();
        if (closed) {
            link.close();
        } else {
            journal.attach(link);
            current = Optional.of(to);
        }
    }

    private void onFailed(String why) {
        trouble = fallback.map(
                server -> "The fallback server " + server.server.location() + " does not have this room: " + why);
    }

    private void disconnect() {
        Optional<BackupLink> link = journal.link();
        journal.detach();
        link.ifPresent(BackupLink::close);
        current = Optional.empty();
    }

    /** The backup forgets the room, unless it runs it. */
    void close() {
        closed = true;
        disconnect();
    }

    /** A successor is given nothing once the rules have hidden state, even before it has been let go. */
    @Override
    public void append(JournalEntry entry) {
        if (mayShare.getAsBoolean()) {
            journal.append(entry);
        } else {
            disconnect();
        }
    }

    @Override
    public boolean isKept() {
        return journal.isKept();
    }

    @Override
    public boolean needsWholeEntry() {
        return journal.needsWholeEntry();
    }

    @Override
    public int unconfirmedEntries() {
        return journal.unconfirmedEntries();
    }

    @Override
    public String backupAddress() {
        return journal.backupAddress();
    }
}
