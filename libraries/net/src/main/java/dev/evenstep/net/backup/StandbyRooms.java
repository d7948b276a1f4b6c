package dev.evenstep.net.backup;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.evenstep.Bytes;
import dev.evenstep.Refusal;
import dev.evenstep.RoomCode;
import dev.evenstep.journal.FailoverQuorum;
import dev.evenstep.journal.RoomRecord;
import dev.evenstep.journal.StoredRoom;
import dev.evenstep.lobby.MemoryAccount;
import dev.evenstep.lobby.MemoryAccount.Use;
import dev.evenstep.net.netty.ControlStream.Receiver;
import dev.evenstep.net.netty.InboundConnection;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.net.trust.RoomSecret;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.RoomRequest;
import dev.evenstep.time.Nanos;
import dev.evenstep.time.Timeouts;
import java.io.IOException;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rooms that a host is the backup of, and the members that have come to it for one. It is for one loop. */
public final class StandbyRooms {
    static final String TOO_LARGE = "The room is too large for this host's memory.";

    private static final long POLL_INTERVAL = 50 * Nanos.MILLI;
    private static final long SWEEP_INTERVAL = Nanos.SECOND;

    /** A host that has missed two heartbeats may be lost, so its members are kept waiting here, and not sent back to it. */
    private static final long DOUBT_AFTER = Nanos.SECOND;

    /** Far more than a room writes between two whole entries. */
    private static final int MAX_JOURNAL_BYTES = 768 << 20;

    private static final long ENTRY_BYTES = 8 << 10;

    /** What a stored section takes beside its bytes. */
    private static final long SECTION_BYTES = 64;

    private static final Refusal NOT_YET = new Refusal(
            Refusal.Reason.RATE_LIMITED, "The room's host is silent, and the room is not here yet. Try again shortly.");

    /**
     * Whose rooms come by one link.
     *
     * @param secret see {@link dev.evenstep.protocol.Message.OpenBackup#sender}
     * @param isNode whether it is a node of this one's cluster, or this one's own earlier run. Anyone else may have forged its one room's journal
     * @param memory gives an account to charge for it
     */
    public record Sender(Bytes secret, InetAddress address, boolean isNode, Supplier<MemoryAccount> memory) {}

    /** A room that has been recovered, and stands still. Just one of the two is run, on this loop. */
    public record PreparedRoom(Runnable run, Runnable discard) {}

    /** The host that would run the rooms. */
    public interface Host {
        /** Throws, with one line for the sender, unless it could carry this room on. {@code isNew} is false while it stands by for it already. */
        void check(RoomRecord room, Sender sender, boolean isNew) throws IOException;

        /** {@code replay} is what has been recorded of its match, if that came too. The future may complete on any thread. */
        CompletableFuture<PreparedRoom> prepare(StoredRoom room, Sender sender, Bytes replay);

        /** A room's members have come, and it could not be recovered. Or nobody has come in time. */
        default void onGivenUp(RoomRecord room, Sender sender, Optional<Throwable> failure) {}
    }

    /** One room. It has no {@code link} if its journal is from this host's own disk. */
    private static final class Entry {
        private final RoomCode code;
        private final Sender sender;
        private final MemoryAccount memory;
        private final FailoverQuorum<WaitingCaller> callers = new FailoverQuorum<>();
        private final long since = ProcessClock.now();
        private StoredRoom stored;
        private @Nullable BackupReceiver link;
        private Bytes replay = Bytes.EMPTY;
        private Optional<PreparedRoom> prepared = Optional.empty();
        private boolean takingOver;

        Entry(Sender sender, StoredRoom stored) {
            this.sender = sender;
            this.stored = stored;
            code = stored.record().code();
            memory = sender.memory.get();
        }

        long hostSilentNanos() {
            return link == null ? Timeouts.FAILOVER + ProcessClock.now() - since : link.silentNanos();
        }
    }

    private record TakenOver(Bytes sender, int epoch, long at) {}

    private final IoLoop loop;
    private final Host host;
    private final Map<RoomCode, Entry> entries = new ConcurrentHashMap<>();

    /** So that a host which was only cut off can be told. */
    private final Map<RoomCode, TakenOver> takenOver = new HashMap<>();

    private boolean sweeping;

    public StandbyRooms(IoLoop loop, Host host) {
        this.loop = loop;
        this.host = host;
    }

    /** Returns who hears a connection whose {@link dev.evenstep.protocol.Message.OpenBackup} has been granted, from that message on. */
    public Receiver open(InboundConnection stream, Sender sender) {
        return new BackupReceiver(loop, this, stream, sender);
    }

    /** For any thread. */
    public int count() {
        return entries.size();
    }

    public Optional<RoomRecord> find(RoomCode code) {
        return Optional.ofNullable(entries.get(code)).map(entry -> entry.stored.record());
    }

    /** Whether it stands by for the request's room, and the caller has a member's token or the invite's secret. */
    public boolean knows(RoomRequest request) {
        return find(request.code())
                .filter(room -> room.memberWith(request.token()).isPresent()
                        || RoomSecret.matches(request.credentials().secret(), room.inviteSecret()))
                .isPresent();
    }

    /** Whether the host of a room that this one stands by for may be lost. */
    public boolean isHostInDoubt(RoomCode code) {
        return Optional.ofNullable(entries.get(code))
                .filter(entry -> entry.hostSilentNanos() > DOUBT_AFTER)
                .isPresent();
    }

    /** Stands by for a room from this host's own disk, which may have gone on at its backup. */
    public void add(StoredRoom stored, Sender self) {
        put(new Entry(self, stored));
    }

    private void put(Entry entry) {
        entries.put(entry.code, entry);
        if (!sweeping) {
            sweeping = true;
            loop.after(SWEEP_INTERVAL, this::sweep);
        }
    }

    void replace(RoomCode code, Bytes whole, BackupReceiver link) throws IOException {
        Sender sender = link.sender();
        StoredRoom stored = read(() -> new StoredRoom(whole));
        TakenOver earlier = takenOver.get(code);
        Entry known = entries.get(code);
        boolean isOwn = known != null && known.sender.secret.equals(sender.secret);
        if (earlier != null
                && earlier.sender.equals(sender.secret)
                && earlier.epoch >= stored.record().epoch()) {
            link.tellTakenOver(code);
            throw new IOException("It has taken the room over.");
        } else if (!stored.record().code().equals(code)) {
            throw new IOException("The room has changed its code.");
        }
        host.check(stored.record(), sender, !isOwn);
        if (known != null && (known.takingOver || !(isOwn || (sender.isNode && known.sender.isNode)))) {
            throw new IOException("It has another room with that code.");
        }
        Entry entry = known != null && isOwn ? known : new Entry(sender, stored);
        if (known != null && !isOwn) {
            remove(known);
        }
        discardPrepared(entry);
        entry.stored = stored;
        entry.link = link;
        entry.replay = Bytes.EMPTY;
        put(entry);
        charge(entry);
    }

    void append(RoomCode code, Bytes bytes, BackupReceiver link) throws IOException {
        Entry entry = require(code, link);
        if (entry.stored.wasHandedOver()) {
            throw new IOException("No entry follows a room's last.");
        }
        RoomRecord before = entry.stored.record();
        read(() -> {
            entry.stored.add(bytes);
            return entry.stored;
        });
        RoomRecord after = entry.stored.record();
        if (!after.code().equals(code)) {

            throw new IOException("The room has changed its code.");
        } else if (!after.rules().equals(before.rules())
                || !after.game().equals(before.game())
                || after.members().size() > before.members().size()) {
            host.check(after, entry.sender, false);
        }
        charge(entry);
    }

    void addReplay(RoomCode code, Bytes replay, BackupReceiver link) throws IOException {
        Entry entry = require(code, link);
        entry.replay = replay;
        charge(entry);
    }

    @FunctionalInterface
    private interface Reading {
        StoredRoom read() throws MalformedException;
    }

    private static StoredRoom read(Reading reading) throws IOException {
        try {
            return reading.read();
        } catch (MalformedException e) {
            throw new IOException("It cannot read " + e.getMessage() + ".", e);
        }
    }

    private static void charge(Entry entry) throws IOException {
        long bytes = entry.stored.journalBytes() + entry.replay.size();

        if (bytes > MAX_JOURNAL_BYTES
                || !entry.memory.hold(
                        ENTRY_BYTES
                                + 2 * bytes
                                + SECTION_BYTES * entry.stored.matchSections().size(),
                        Use.ADMISSION)) {
            throw new IOException(TOO_LARGE);
        }
    }

    private Entry require(RoomCode code, BackupReceiver link) throws IOException {
        Entry entry = entries.get(code);
        if (entry == null || entry.link != link || entry.takingOver) {
            throw new IOException("It does not stand by for that room.");
        }
        return entry;
    }

    void forget(RoomCode code, BackupReceiver link) {
        Optional.ofNullable(entries.get(code))
                .filter(entry -> entry.link == link && !entry.takingOver)
                .ifPresent(this::remove);
    }

    /** The room has gone on elsewhere. */
    public void forget(RoomCode code) {
        Optional.ofNullable(entries.get(code))
                .filter(entry -> !entry.takingOver)
                .ifPresent(this::giveUp);
    }

    private void giveUp(Entry entry) {
        remove(entry);
        host.onGivenUp(entry.stored.record(), entry.sender, Optional.empty());
    }

    private void remove(Entry entry) {
        entries.remove(entry.code, entry);
        entry.memory.hold(0, Use.MATCH);
        discardPrepared(entry);
        entry.callers.takeAll().forEach(WaitingCaller::proceed);
    }

    private static void discardPrepared(Entry entry) {
        entry.prepared.ifPresent(room -> room.discard.run());
        entry.prepared = Optional.empty();
    }

    CompletableFuture<?> prepare(RoomCode code, BackupReceiver link) throws IOException {
        Entry entry = require(code, link);
        StoredRoom stored = entry.stored;
        // Another thread reads it from here on, so it must be one that nothing is appended to.
        if (!stored.wasHandedOver()) {
            throw new IOException("It has not been given the room's last entry.");
        }
        return host.prepare(stored, entry.sender, entry.replay)
                .whenCompleteAsync(
                        (room, failure) -> {
                            discardPrepared(entry);
                            entry.prepared = Optional.ofNullable(room);
                            if (entries.get(code) != entry || entry.stored != stored || link.isClosed()) {
                                discardPrepared(entry);
                            }
                        },
                        loop);
    }

    void run(RoomCode code, BackupReceiver link) throws IOException {
        Entry entry = require(code, link);
        run(entry, entry.prepared.orElseThrow(() -> new IOException("It has not been given that room.")));
    }

    private void run(Entry entry, PreparedRoom room) {
        entry.prepared = Optional.empty();
        room.run.run();
        remove(entry);
    }

    void onClosed(BackupReceiver link) {
        entries.values().stream().filter(entry -> entry.link == link).forEach(StandbyRooms::discardPrepared);
    }

    /**
     * Keeps a caller waiting for a room that this host stands by for, until that is taken over or the caller has waited long enough. It must have
     * shown a member's token or the invite's secret. {@code route} then finds who is to hear it.
     */
    public Receiver await(InboundConnection stream, RoomRequest request, Supplier<Receiver> route) {
        Entry entry = requireNonNull(entries.get(request.code()));
        var caller = new WaitingCaller(stream, route, entry.callers::remove);
        entry.callers.add(caller, entry.stored.record(), request, ProcessClock.now());
        loop.execute(() -> poll(entry, caller));
        return caller;
    }

    private void poll(Entry entry, WaitingCaller caller) {
        if (!entry.takingOver
                && entries.get(entry.code) == entry
                && entry.callers.mayTakeOver(entry.stored.record(), entry.hostSilentNanos())) {
            takeOver(entry);
        }
        entry.callers.takeOverdue(ProcessClock.now()).forEach(overdue -> overdue.refuse(NOT_YET));
        if (caller.isWaiting()) {
            loop.after(POLL_INTERVAL, () -> poll(entry, caller));
        }
    }

    /** The host that has {@code secret} is known to be dead. Those of its rooms that have no voters, who could come for them, are taken over now. */
    public void onHostDead(Bytes secret) {
        for (Entry entry : entries.values()) {
            if (entry.sender.secret.equals(secret)
                    && !entry.takingOver
                    && entry.stored.record().voters().isEmpty()
                    && entry.hostSilentNanos() >= Timeouts.FAILOVER) {
                takeOver(entry);
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback gets any failure.
    private void takeOver(Entry entry) {
        RoomRecord record = entry.stored.record();
        entry.takingOver = true;
        discardPrepared(entry);
        takenOver.put(record.code(), new TakenOver(entry.sender.secret, record.epoch(), ProcessClock.now()));
        Optional.ofNullable(entry.link).ifPresent(link -> link.tellTakenOver(record.code()));
        host.prepare(entry.stored, entry.sender, entry.replay)
                .whenCompleteAsync(
                        (room, failure) -> {
                            if (failure == null) {
                                run(entry, room);
                            } else {
                                remove(entry);
                                host.onGivenUp(
                                        record,
                                        entry.sender,
                                        Optional.of(requireNonNullElse(failure.getCause(), failure)));
                            }
                        },
                        loop);
    }

    private void sweep() {
        entries.values().stream()
                .filter(entry -> !entry.takingOver && entry.hostSilentNanos() > FailoverQuorum.EXPIRY)
                .toList()
                .forEach(this::giveUp);
        takenOver.values().removeIf(room -> ProcessClock.now() - room.at > FailoverQuorum.EXPIRY);
        sweeping = !entries.isEmpty() || !takenOver.isEmpty();
        if (sweeping) {
            loop.after(SWEEP_INTERVAL, this::sweep);
        }
    }
}
