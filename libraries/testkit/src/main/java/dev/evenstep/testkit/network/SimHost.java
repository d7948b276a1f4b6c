package dev.evenstep.testkit.network;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Dice;
import dev.evenstep.GameInfo;
import dev.evenstep.Refusal;
import dev.evenstep.Rules;
import dev.evenstep.journal.FailoverQuorum;
import dev.evenstep.journal.JournalEntry;
import dev.evenstep.journal.StoredRoom;
import dev.evenstep.lobby.AuthResult;
import dev.evenstep.lobby.JoinHandler;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Redirect;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.Message.RoomRequest;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.room.ControlConnection;
import dev.evenstep.room.Room;
import dev.evenstep.time.Nanos;
import dev.evenstep.transport.DatagramSender;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A machine that runs the real room on the simulator's time, or stands by with its journal. It can be killed, restarted and cut off. */
public final class SimHost {
    private static final long STANDBY_POLL = 50 * Nanos.MILLI;
    private static final Refusal NOT_YET = new Refusal(Refusal.Reason.RATE_LIMITED, "The room is not here yet.");

    /** The host's end of one connection. */
    static final class Line {
        private final SimConnection connection;
        private final AuthResult auth;

        /** What has come while the host stood by, or its room stood still. */
        private final List<byte[]> waiting = new ArrayList<>();

        private @Nullable ControlConnection inRoom;

        Line(SimConnection connection, boolean local) {
            this.connection = connection;
            auth = local ? AuthResult.LOCAL : AuthResult.ANYONE;
        }

        void answerAndClose(Message answer) {
            connection.toMember.send(answer);
            connection.toMember.close();
        }
    }

    final String address;

    private final RoomDriver hosts;
    private final SimulationContext world;
    private final DriftingClock clock;
    private final List<Line> lines = new ArrayList<>();
    private final FailoverQuorum<Line> standby = new FailoverQuorum<>();

    /** Null unless it runs the room. */
    private @Nullable Room room;

    private @Nullable SimJournalStore journal;
    private @Nullable StoredRoom disk;

    /** The room that it stands by for, and when it last heard from that. */
    private @Nullable StoredRoom standingBy;

    private long heardRoomAt;
    private int epoch;
    private long wakeAt = Nanos.NEVER;
    private boolean dead;
    private boolean refusing;
    private boolean handingOver;

    /** Null unless it is in a partition. */
    private @Nullable Predicate<SimTransport> cutOffFrom;

    SimHost(RoomDriver hosts, String address, DriftingClock clock) {
        this.hosts = hosts;
        this.address = address;
        this.clock = clock;
        world = hosts.world;
    }

    Room open(GameInfo game, Rules rules, LongSupplier random) {
        journal = new SimJournalStore(world, this, epoch > 0 || hosts.durability.hasDisk());
        room = new Room(
                hosts.code, game, rules, random, SimulatedPacketCipher::new, hosts.environments.of(epoch, journal));
        hosts.provideBackup(this, journal);
        return room;
    }

    private void recover(StoredRoom stored) {
        epoch = stored.record().epoch() + 1;

        standingBy = null;
        Room recovered = open(
                stored.record().game(),
                stored.record().rules(),
                (hasDefect(RoomDriver.Defect.REPEATED_KEYS) ? new Dice(0) : world.newDice())::nextLong);
        hosts.onRecovered(this, recovered);
        try {
            recovered.recover(stored, OptionalInt.empty(), now());
        } catch (MalformedException e) {
            throw new AssertionError("A room cannot read what another has stored.", e);
        }
        wakeAt = Nanos.NEVER;
        advance();
        standby.takeAll().forEach(this::deliverWaiting);
    }

    /** Hands the room over to another host, which takes {@code nanos}, after members have had {@code notice} to connect there. Returns false if it cannot move now. */
    public boolean handOver(long notice, long nanos) {
        if (!isRunning() || !requireNonNull(room).canMove(now())) {
            return false;
        }
        Room leaving = room;
        SimHost next = hosts.newHost();
        if (notice > 0) {
            leaving.announceHandOver(next.address);
            world.scheduler.after(notice, () -> pauseForHandOver(leaving, next, nanos));
        } else {
            pauseForHandOver(leaving, next, nanos);
        }
        return true;
    }

    private void pauseForHandOver(Room leaving, SimHost next, long nanos) {
        if (room == leaving && isRunning() && leaving.canMove(now())) {
            JournalEntry entry = leaving.handOver(now());
            handingOver = true;
            world.scheduler.after(nanos, () -> {
                if (room == leaving) {
                    requireNonNull(journal).cut();
                    backupHost().ifPresent(backup -> backup.standingBy = null);
                    next.recover(add(null, entry));
                    giveWayTo(next);
                }
            });
        }
    }

    private void giveWayTo(SimHost next) {
        requireNonNull(room).redirect(new Redirect(next.address));
        room = null;
        disk = null;
        handingOver = false;
        List.copyOf(lines).stream().filter(line -> !line.waiting.isEmpty()).forEach(this::deliverWaiting);
    }

    /** The process stops, with any room in it. If its machine goes on, that closes its connections and refuses new ones. */
    public void kill(boolean machineGoesOn) {
        dead = true;

        refusing = machineGoesOn;
        room = null;
        standingBy = null;
        handingOver = false;
        standby.takeAll();
        lines.forEach(line -> {
            if (machineGoesOn) {
                line.connection.toMember.close();
            } else {
                line.connection.cut();
            }
        });
        lines.clear();
    }

    /** A new process finds the journal on the disk. If that room had a backup, it is taken over only as the backup would. */
    public void restart() {
        dead = false;
        refusing = false;
        if (disk != null && disk.record().hasBackup()) {
            standBy(disk);
            heardRoomAt = Long.MIN_VALUE / 2;
        } else if (disk != null) {
            recover(disk);
        }
    }

    /** For a time it reaches neither its backup nor those members. */
    public void partition(Predicate<SimTransport> members, long nanos) {
        SimJournalStore cut = requireNonNull(journal);
        cut.cut();

        cutOffFrom = members;
        lines.stream().filter(line -> members.test(line.connection.from)).forEach(line -> line.connection.cut());
        world.scheduler.after(nanos, () -> {
            cutOffFrom = null;
            attachBackup(cut);
        });
    }

    /** Connects to its backup, or to a new one. If its room has been taken over meanwhile, it hears of that instead. */
    void attachBackup(SimJournalStore of) {
        if (!runs(of) || isPartitioned()) {
            return;
        } else if (hosts.current() == this) {
            of.connect(of.backup().orElseGet(hosts::newHost));
            // A room that is being handed over must send nothing more.
            if (isRunning()) {
                advance();
            }
        } else if (requireNonNull(room).isFenced()) {
            giveWayTo(hosts.current());
        } else {
            world.scheduler.after(STANDBY_POLL, () -> attachBackup(of));
        }
    }

    boolean hasDefect(RoomDriver.Defect defect) {
        return hosts.defects.contains(defect);
    }

    boolean runs(SimJournalStore store) {
        return room != null && journal == store;
    }

    Optional<SimHost> backupHost() {
        return Optional.ofNullable(journal).flatMap(SimJournalStore::backup);
    }

    void store(JournalEntry entry) {
        if (!hasDefect(RoomDriver.Defect.DISK_DROPS_ENTRIES)) {
            disk = add(disk, entry);
        }
    }

    /** A backup has had something from its room. Returns whether it answers, which it no longer does once it has taken over. */
    boolean hearRoom() {
        heardRoomAt = world.now();
        return !dead && epoch == 0;
    }

    void keepAsBackup(JournalEntry entry) {
        standBy(add(standingBy, entry));
    }

    private void standBy(StoredRoom stored) {
        boolean isPolling = standingBy != null;
        standingBy = stored;
        if (!isPolling) {
            world.scheduler.after(STANDBY_POLL, this::pollStandby);
        }
    }

    private static StoredRoom add(@Nullable StoredRoom stored, JournalEntry entry) {
        try {
            if (entry.isWhole() || stored == null) {
                return new StoredRoom(entry.bytes());
            }
            stored.add(entry.bytes());
            return stored;
        } catch (MalformedException e) {
            throw new AssertionError("A room has stored what cannot be read.", e);
        }
    }

    private void pollStandby() {
        if (standingBy != null && standby.mayTakeOver(standingBy.record(), world.now() - heardRoomAt)) {
            recover(standingBy);
            return;
        }
        standby.takeOverdue(world.now()).forEach(line -> line.answerAndClose(new Refused(NOT_YET)));
        if (standingBy != null) {
            world.scheduler.after(STANDBY_POLL, this::pollStandby);
        }
    }

    Line connect(SimConnection connection, boolean local) {
        var line = new Line(connection, local && epoch == 0);
        lines.add(line);
        return line;
    }

    void message(Line from, byte[] bytes) {
        if (lines.contains(from)) {
            from.waiting.add(bytes);
            deliverWaiting(from);
        }
    }

    private void deliverWaiting(Line line) {
        if (isRunning()) {
            Room running = requireNonNull(room);
            ControlConnection inRoom =
                    line.inRoom == null ? running.connect(line.connection.toMember, line.auth) : line.inRoom;
            line.inRoom = inRoom;
            for (byte[] bytes : line.waiting) {
                line.connection.from.onDelivered(bytes);
                running.receive(inRoom, bytes, now());
            }
            line.waiting.clear();
            advance();
        } else if (handingOver || line.waiting.size() > 1) {
            return;
        } else if (standingBy != null
                && hosts.current().epoch <= standingBy.record().epoch()
                && decode(line.waiting.get(0)) instanceof RoomRequest request) {
            standby.add(line, standingBy.record(), request, world.now());
        } else {
            line.answerAndClose(
                    hosts.current() == this
                            ? new Refused(JoinHandler.noSuchRoom(hosts.code))
                            : new Redirect(hosts.current().address));
        }
    }

    static Message decode(byte[] bytes) {
        try {
            return MessageCodec.decode(bytes);
        } catch (MalformedException e) {
            throw new AssertionError("A member sent a message that cannot be read.", e);
        }
    }

    void disconnected(Line line) {
        standby.remove(line);
        if (lines.remove(line) && line.inRoom != null && isRunning()) {
            requireNonNull(room).disconnected(line.inRoom);
            advance();
        }
    }

    void datagram(DatagramSender from, SimLink.Datagram datagram) {
        if (isRunning() && requireNonNull(room).receive(from, datagram.bytes, datagram.bytes.length, now())) {
            datagram.accepted();
            advance();
        }
    }

    /** Its hosting player has left. */
    void close() {
        if (isRunning() && !requireNonNull(journal).backupAddress().isEmpty()) {
            SimHost next = backupHost().orElseThrow();
            next.recover(add(null, requireNonNull(room).handOver(now())));
            giveWayTo(next);
        } else if (isRunning()) {
            requireNonNull(room).close("The host closed the room.");
        }
        kill(true);
    }

    /** Whether it has the room, and that is not on its way elsewhere. */
    public boolean isRunning() {
        return room != null && !handingOver;
    }

    public boolean isDead() {
        return dead;
    }

    boolean isRefusing() {
        return refusing;
    }

    boolean reaches(SimTransport member) {
        return cutOffFrom == null || !cutOffFrom.test(member);
    }

    public boolean isPartitioned() {
        return cutOffFrom != null;
    }

    /** How often the room that it runs, or ran last, had been recovered. */
    public int epoch() {
        return epoch;
    }

    private long now() {
        return clock.local(world.now());
    }

    private void advance() {
        long time = clock.global(requireNonNull(room).advance(now()));
        if (time < wakeAt) {
            wakeAt = time;
            world.scheduler.at(time, () -> {
                if (time == wakeAt && isRunning()) {
                    wakeAt = Nanos.NEVER;
                    advance();
                }
            });
        }
    }
}
