package dev.evenstep.server.rooms;

import dev.evenstep.Limits;
import dev.evenstep.Listing;
import dev.evenstep.Refusal;
import dev.evenstep.Rules;
import dev.evenstep.Text;
import dev.evenstep.lobby.AuthResult;
import dev.evenstep.lobby.JoinHandler;
import dev.evenstep.lobby.LobbyBroadcaster;
import dev.evenstep.lobby.Reservation;
import dev.evenstep.net.backup.BackupLink;
import dev.evenstep.net.host.RoomRunner;
import dev.evenstep.net.netty.ControlStream.Receiver;
import dev.evenstep.net.netty.InboundConnection;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.net.trust.AesGcmPacketCipher;
import dev.evenstep.protocol.Message.Redirect;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.Message.RoomRequest;
import dev.evenstep.room.Room;
import dev.evenstep.server.config.Config;
import dev.evenstep.server.config.Setting;
import dev.evenstep.server.metrics.Metrics;
import dev.evenstep.time.Nanos;
import dev.evenstep.transport.DatagramSender;
import io.netty.util.NetUtil;
import java.security.SecureRandom;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps one room on its loop, from its opening to its expiry. Public methods are for any thread, and the others for that loop. */
public final class ServedRoom {
    private static final Logger LOG = LoggerFactory.getLogger(ServedRoom.class);
    private static final SecureRandom RANDOM = new SecureRandom();
    public static final String SHUTTING_DOWN = "The server is shutting down.";

    private static final long CHECK_INTERVAL = Nanos.SECOND / 2;

    /** Lets members play a match's last ticks before a draining server closes their room. */
    private static final long DRAIN_GRACE = 2 * Nanos.SECOND;

    private static final int WAITING_DATAGRAMS = 1024;

    /** For all rooms together: as many as take a 32nd of the heap. */
    private static final long ALL_WAITING_DATAGRAMS =
            Runtime.getRuntime().maxMemory() / 32 / (2 * Limits.DATAGRAM_BYTES);

    private final ServerServices services;
    private final RoomRegistry registry;
    private final IoLoop loop;
    private final RoomIdentity id;
    private final ServerRoomEnvironment environment;
    private final Room room;
    private final RoomRunner runner;
    private final RoomMigration migration;
    private final Set<RoomConnectionBridge> bridges = ConcurrentHashMap.newKeySet();
    private final AtomicInteger waitingDatagrams = new AtomicInteger();
    private volatile RoomSummary summary;
    private volatile boolean closed;

    /** A room that is {@code recovered} stands still until it is {@linkplain #resume resumed} or discarded. */
    ServedRoom(
            ServerServices services,
            RoomRegistry registry,
            IoLoop loop,
            RoomIdentity id,
            Rules rules,
            Optional<Reservation> reservation,
            Optional<RecoveredRoom> recovered) {
        this.services = services;
        this.registry = registry;
        this.loop = loop;
        this.id = id;
        environment = new ServerRoomEnvironment(services, registry, this);
        try {
            recovered.ifPresent(from -> {
                environment.occupancy().inherit(from.stored().record(), from.data());
                environment.recorder().continueFrom(from.replay(), from.data().replayFile());
            });
            environment.reserve(Room.initialBytes(id.game(), rules)
                    + reservation.map(Reservation::bytes).orElse(0L));
            room = new Room(id.code(), id.game(), rules, RANDOM::nextLong, AesGcmPacketCipher::new, environment);
            reservation.ifPresent(reserved -> room.reserve(reserved, ProcessClock.now()));
            recovered.ifPresent(from -> from.recoverInto(room));
            environment.recorder().forgetEarlier();
        } catch (RuntimeException | Error e) {
            environment.releaseAll();
            throw e;
        }
        runner = new RoomRunner(loop, room, this::fail);
        runner.onLateTick(nanos -> services.metrics().lateTick(serial(), nanos));
        migration = new RoomMigration(this, loop, room, runner);
        summary = summarise();
    }

    IoLoop loop() {
        return loop;
    }

    boolean isReserved() {
        return room.isReserved();
    }

    public RoomIdentity id() {
        return id;
    }

    public long serial() {
        return id.serial();
    }

    public ServerRoomEnvironment environment() {
        return environment;
    }

    public RoomMigration migration() {
        return migration;
    }

    /** It is at most half a second old. */
    public RoomSummary summary() {
        return summary;
    }

    /** Empty unless the owner has listed the room, and it takes newcomers. */
    public Optional<Listing> listing() {
        return summary.listing(id.code(), id.game()).filter(listed -> !environment.isClosing());
    }

    void start() {
        LOG.info(
                "room {} opened for {} by {}",
                serial(),
                id.game().name(),
                isReserved() ? "a reservation" : NetUtil.toAddressString(id.creator()));
        services.metrics().event(Metrics.Event.ROOM_OPENED);
        post(this::run);
    }

    void resume(RecoveredRoom from, boolean moved) {
        String how = moved ? "moved here" : "is recovered";
        LOG.info(
                "room {} {}; game: {}, members: {}",
                serial(),
                how,
                id.game().name(),
                from.stored().record().members().size());
        services.metrics().event(moved ? Metrics.Event.ROOM_MOVED_IN : Metrics.Event.ROOM_RECOVERED);
        post(this::run);
    }

    private void run() {
        environment.journal().open();
        expire();
    }

    /** For a server that is stopping: leaves the room for its next run. One that would not outlast that is closed. */
    public void suspend() {
        registry.beginSuspending();
        environment.beginClosing();
        post(() -> runner.input(() -> {
            if (closed) {
                return;
            } else if (bridges.stream().allMatch(RoomConnectionBridge::canMove)
                    && environment.journal().suspend(room.handOver(ProcessClock.now()))) {
                var unused = environment.recorder().recorded();
                runner.pause(true);
                room.suspend();
                LOG.info("room {} is kept for the next start", serial());
                vacate();
            } else {
                shut("shutdown", SHUTTING_DOWN);
            }
        }));
    }

    public void attachBackup(BackupLink link) {
        post(() -> {
            if (!closed) {
                environment.backup().attach(link);
            }
        });
    }

    /** Its room has been taken over by the node at {@code to}. If it has stopped for that, it sends the members that it still has there. */
    public void giveWayIfFenced(Redirect to, String node) {
        post(() -> {
            if (!closed && room.isFenced()) {
                migration.leaveNow(to, node);
            }
        });
    }

    /** Forgets a room that was recovered, and stays with the host that sent it. */
    void discard() {
        loop.execute(this::vacate);
    }

    /** Whether it is worth trying to move it. */
    public boolean mayMove() {
        return !closed && !summary.isElectedMatch() && bridges.stream().allMatch(RoomConnectionBridge::canMove);
    }

    /** For the front loop: returns who takes the messages of a caller that has found this room. */
    public Receiver connect(InboundConnection stream, RoomRequest request, AuthResult auth) {
        return new RoomConnectionBridge(services, this, stream, request, auth);
    }

    /** Runs {@code task} on the room's loop. */
    public void post(Runnable task) {
        loop.execute(() -> {
            if (migration.defers(task)) {
                return;
            }
            task.run();
            // A crowd, or a player whose datagrams come as messages, would have the summary made many times a second.
            boolean busy =
                    room.members() > LobbyBroadcaster.CROWD || summary.tick().isPresent();
            runner.input(busy ? () -> {} : this::publish);
        });
    }

    /** For any thread. {@code allWaiting} counts the datagrams that are on their way to any room's loop. */
    void datagram(DatagramSender from, byte[] bytes, AtomicInteger allWaiting) {
        if (loop.isCurrent()) {
            runner.datagram(from, bytes, bytes.length);
        } else if (waitingDatagrams.get() < WAITING_DATAGRAMS && allWaiting.get() < ALL_WAITING_DATAGRAMS) {
            allWaiting.incrementAndGet();
            waitingDatagrams.incrementAndGet();
            loop.execute(() -> {
                waitingDatagrams.decrementAndGet();
                allWaiting.decrementAndGet();
                runner.datagram(from, bytes, bytes.length);
            });
        }
    }

    public void kick(int member) {
        postInput(() -> room.kick(member, "The server's operator removed you from the room."));
    }

    /** Runs {@code change} as one of the room's inputs. If it throws, this room alone fails. */
    public void postInput(Runnable change) {
        post(() -> runner.input(change));
    }

    /** Bars newcomers, and closes the room once its present match, if it has one, is over. */
    public void drain() {
        environment.beginClosing();
        post(() -> {
            if (room.tick().isEmpty()) {
                closeDrained();
            }
        });
    }

    /** {@code cause} is for the log, and {@code message} for the members. */
    public void close(String cause, String message) {
        environment.beginClosing();
        post(() -> shut(cause, message));
    }

    /** Gives the room a caller's first message, and returns who takes the rest. */
    Receiver onFirstMessage(RoomConnectionBridge bridge, RoomOccupancy.Caller caller, byte[] first) {
        if (closed) {
            Refusal gone = registry.isSuspending() ? RoomRegistry.RESTARTING : JoinHandler.noSuchRoom(id.code());
            bridge.send(migration.movedTo().orElse(new Refused(gone)));
            bridge.close();
        }
        bridges.add(bridge);
        Receiver receiver = runner.connect(bridge, environment.beginAdmission(caller));
        receiver.message(first);
        environment.occupancy().endAdmission();
        runner.input(this::publish);
        return receiver;
    }

    void forget(RoomConnectionBridge bridge) {
        bridges.remove(bridge);
    }

    private RoomSummary summarise() {
        return new RoomSummary(
                room.lobby(), room.tick(), environment.occupancy().addresses());
    }

    void publish() {
        RoomSummary next = summarise();
        if (next.access() != summary.access() && next.lobby().isPresent()) {
            LOG.info("room {} is now {}", serial(), Text.slug(next.access()));
        }
        // An empty room gives its bots back. Should anyone come again, the start asks for them again.
        if (next.lobby().isPresent() || summary.lobby().isPresent()) {
            environment.occupancy().keepBots(next.bots());
        }
        summary = next;
    }

    private void expire() {
        Config config = services.config();
        boolean running = !closed && !migration.isHolding();
        Optional<Reservation> awaited = room.awaitedReservation();
        if (running && room.isReservationOverdue(ProcessClock.now())) {
            shut("not-played", "Not every player came in time, and the room has closed.");
        } else if (running && isAbandonedInADrain()) {
            shut("drained", SHUTTING_DOWN);
        } else if (running
                && awaited.isEmpty()
                && environment.occupancy().emptyNanos() > config.nanos(Setting.EMPTY_SECONDS)) {
            // A match of bots alone keeps a room active, but is played for nobody.
            shut("empty", "The room was empty, and has closed.");
        } else if (running
                && awaited.isEmpty()
                && room.members() > 0
                && room.idleNanos(ProcessClock.now()) > config.nanos(Setting.IDLE_SECONDS)) {
            shut("idle", "The server closed the room, since nothing was happening in it.");
        } else if (running && summary.lobby().filter(room::isCurrent).isPresent()) {
            summary = new RoomSummary(summary.lobby(), room.tick(), summary.addresses());
        } else {
            runner.input(this::publish);
        }
        if (!closed) {
            loop.after(CHECK_INTERVAL, this::expire);
        }
    }

    /** Nobody can come in any more, so only bots would play the rest of its match. */
    private boolean isAbandonedInADrain() {
        return environment.isClosing()
                && !registry.isSuspending()
                && room.members() == 0
                && room.tick().isPresent();
    }

    void closeDrained() {
        loop.after(DRAIN_GRACE, () -> shut("drained", "The server is stopping. Try again in a little while."));
    }

    private void fail(Throwable failure) {
        LOG.error("room {} failed: {}", serial(), id.withoutCode(RoomRunner.describe(failure)));
        services.metrics().event(Metrics.Event.ROOM_FAILED);
        shut("failed", "The room failed on the server. Open another, and tell the server's operator.");
    }

    // A failed room may be in no state to tidy up, so nothing here relies on its doing so.
    private void shut(String cause, String message) {
        if (closed || migration.defers(() -> shut(cause, message))) {
            return;
        }
        closed = true;
        environment.journal().deleteFile();
        environment.backup().detach();
        try {
            runner.close(message);
        } catch (RuntimeException | Error e) {
            LOG.error("room {} failed to close: {}", serial(), id.withoutCode(e.toString()));
        }
        LOG.info("room {} closed: {}", serial(), cause);
        services.metrics().event(Metrics.Event.ROOM_CLOSED);
        vacate();
    }

    void onMovedTo(String node) {
        LOG.info("room {} moved to {}", serial(), node);
        services.metrics().event(Metrics.Event.ROOM_MOVED_OUT);
        vacate();
    }

    private void vacate() {
        closed = true;
        bridges.forEach(RoomConnectionBridge::close);
        environment.releaseAll();
        summary = RoomSummary.EMPTY;
        registry.closed(this);
    }
}
