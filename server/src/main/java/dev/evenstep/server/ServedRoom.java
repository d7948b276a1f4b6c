package dev.evenstep.server;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.Mode;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.Text;
import dev.evenstep.net.port.ControlStream;
import dev.evenstep.net.port.GuessRateLimiter;
import dev.evenstep.net.port.IoLoop;
import dev.evenstep.net.port.ProcessClock;
import dev.evenstep.net.port.RoomRunner;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.Created;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.room.BadRulesException;
import dev.evenstep.room.Room;
import dev.evenstep.room.RoomSnapshot;
import dev.evenstep.server.cluster.CodeClaim;
import dev.evenstep.server.cluster.Digests;
import dev.evenstep.time.Nanos;
import dev.evenstep.transport.DatagramPath;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps one room on its loop, from its opening to its expiry. Methods are for that loop unless they say otherwise. */
final class ServedRoom {
    private static final Logger LOG = LoggerFactory.getLogger(ServedRoom.class);
    private static final long CHECK_INTERVAL = Nanos.SECOND / 2;
    /** Lets members play a match's last ticks before a draining server closes their room. */
    private static final long DRAIN_GRACE = 2 * Nanos.SECOND;

    private static final int WAITING_DATAGRAMS = 1024;

    /** For all rooms together: as many as take a 32nd of the heap. */
    private static final long ALL_WAITING_DATAGRAMS =
            Runtime.getRuntime().maxMemory() / 32 / (2 * Limits.DATAGRAM_BYTES);

    /** Names the room in logs, where its code must not appear. */
    final long serial;

    final RoomCode code;
    /** What its invites have after their {@code #}. */
    final String secret;

    final GameInfo game;
    final InetAddress creator;

    /** How often it has moved from node to node. */
    int moves;

    final ServerRoomEnvironment environment;
    final RoomMigration migration;

    private final RoomRegistry rooms;
    private final IoLoop loop;
    private final Room room;
    final RoomRunner runner;
    private final Set<RoomConnectionBridge> bridges = ConcurrentHashMap.newKeySet();

    private final AtomicInteger waitingDatagrams = new AtomicInteger();
    private volatile RoomSummary summary = RoomSummary.EMPTY;

    private volatile boolean closed;

    private ServedRoom(
            RoomRegistry rooms,
            IoLoop loop,
            long serial,
            Created keys,
            GameInfo game,
            InetAddress creator,
            Function<ServerRoomEnvironment, Room> maker) {
        this.rooms = rooms;
        this.loop = loop;
        this.serial = serial;
        code = keys.code();
        secret = keys.secret();
        this.game = game;
        this.creator = creator;
        environment = new ServerRoomEnvironment(rooms, this);
        try {
            room = maker.apply(environment);
        } catch (RuntimeException | Error e) {
            environment.releaseAll();
            throw e;
        }
        runner = new RoomRunner(loop, room, this::fail);
        runner.onLateTick(nanos -> rooms.metrics.lateTick(serial, nanos));
        migration = new RoomMigration(rooms, this, loop, room, runner);
    }

    /** For any thread: a new room. */
    static ServedRoom open(
            RoomRegistry rooms,
            IoLoop loop,
            long serial,
            Created keys,
            GameInfo game,
            Rules rules,
            InetAddress creator) {
        return new ServedRoom(rooms, loop, serial, keys, game, creator, environment -> {
            // The room would refuse this too, but could not say what to do about it.
            if (rules.mode() == Mode.AUTHORITATIVE && environment.game().isEmpty()) {
                throw new BadRulesException(
                        "This server lacks the code of " + game.name() + " version " + game.version()
                                + ", which authoritative mode needs. Its operator adds it with --games or --bundled-games.");
            }
            environment.reserve(Room.initialBytes(game, rules));
            return new Room(keys.code(), game, rules, rooms.random, environment);
        });
    }

    /** A room from another node, which stands still until it {@linkplain #arrive arrives} or is discarded. */
    static ServedRoom unpack(RoomRegistry rooms, IoLoop loop, long serial, MigrationPayload payload) {
        RoomSnapshot roomSnapshot = payload.roomSnapshot();
        var served = new ServedRoom(
                rooms,
                loop,
                serial,
                new Created(roomSnapshot.code(), payload.secret()),
                roomSnapshot.game(),
                payload.creator(),
                environment -> {
                    environment.entered = payload.entered();
                    environment.quotaUsage.inherit(payload);
                    environment.reserve(Room.initialBytes(roomSnapshot.game(), roomSnapshot.rules()));
                    try {
                        return Room.unpack(roomSnapshot, rooms.random, environment, ProcessClock.now());
                    } catch (MalformedException e) {
                        throw new IllegalArgumentException("It cannot read " + e.getMessage() + ".", e);
                    }
                });
        served.moves = payload.moves() + 1;
        served.summary = served.summarise();
        return served;
    }

    /** For any thread. */
    void start() {
        LOG.info("room {} opened for {} by {}", serial, game.name(), NetUtil.toAddressString(creator));
        rooms.metrics.event(Metrics.Event.ROOM_OPENED);
        post(this::expire);
    }

    /** For any thread. */
    void arrive(MigrationPayload payload) {
        LOG.info(
                "room {} moved here, with {} members playing {}",
                serial,
                payload.guests().size(),
                game.name());
        rooms.metrics.event(Metrics.Event.ROOM_MOVED_IN);
        post(() -> {
            environment.recorder.resume(payload);
            expire();
        });
    }

    /** For any thread: forgets a room that was unpacked, and stays with the node that sent it. */
    void discard() {
        loop.execute(this::vacate);
    }

    /** For any thread: whether it is worth trying to move it. */
    boolean mayMove() {
        return !closed && !summary.isElectedMatch() && bridges.stream().allMatch(bridge -> bridge.canMove);
    }

    /** For any thread: what the other nodes are told. */
    CodeClaim.RoomInfo sign() {
        RoomSummary now = summary;
        return new CodeClaim.RoomInfo(
                serial,
                game.name(),
                Digests.of(game),
                Text.slug(now.access()),
                now.players(),
                now.bots(),
                now.seatsOrNull(),
                now.spectators(),
                now.tick().isPresent(),
                environment.closing ? null : now.listing(code, game).orElse(null),
                creator.getHostAddress(),
                !environment.entered,
                environment.quotaUsage.tokenDigests());
    }

    /** For any thread. It is at most half a second old. */
    RoomSummary summary() {
        return summary;
    }

    /** For any thread: whether a member has this token. */
    boolean knows(Bytes token) {
        return environment.quotaUsage.knows(token);
    }

    /** For any thread: whether the room is new, and was created from that address. */
    boolean awaits(InetAddress address) {
        return !environment.entered && creator.equals(address);
    }

    /** For any thread: runs {@code task} on the room's loop. */
    void post(Runnable task) {
        loop.execute(() -> {
            if (migration.defers(task)) {
                return;
            }
            task.run();
            // A crowd, or a player whose datagrams come as messages, would have the summary made many times a second.
            boolean busy = room.members() > Limits.LOG_SEATS || summary.tick().isPresent();
            runner.input(busy ? () -> {} : this::publish);
        });
    }

    /** For any thread. */
    void datagram(DatagramPath from, byte[] bytes) {
        if (loop.isCurrent()) {
            runner.datagram(from, bytes, bytes.length);
        } else if (waitingDatagrams.get() < WAITING_DATAGRAMS && rooms.waitingDatagrams.get() < ALL_WAITING_DATAGRAMS) {
            rooms.waitingDatagrams.incrementAndGet();
            waitingDatagrams.incrementAndGet();
            loop.execute(() -> {
                waitingDatagrams.decrementAndGet();
                rooms.waitingDatagrams.decrementAndGet();
                runner.datagram(from, bytes, bytes.length);
            });
        }
    }

    /** For any thread. */
    void kick(int member) {
        post(() -> runner.input(() -> room.kick(member, "The server's operator removed you from the room.")));
    }

    /** For any thread: bars newcomers, and closes the room once its present match, if it has one, is over. */
    void drain() {
        environment.closing = true;
        post(() -> {
            if (room.tick().isEmpty()) {
                closeDrained();
            }
        });
    }

    /** For any thread. {@code cause} is for the log, and {@code message} for the members. */
    void close(String cause, String message) {
        environment.closing = true;
        post(() -> shut(cause, message));
    }

    /** Gives the room a caller's first message, and returns who takes the rest. */
    ControlStream.Receiver handleFirstMessage(RoomConnectionBridge bridge, byte[] first) {
        ControlStream.Receiver receiver = runner.connect(bridge, bridge.pass);
        if (closed) {
            migration
                    .movedTo()
                    .ifPresentOrElse(bridge::send, () -> bridge.send(new Refused(GuessRateLimiter.noSuchRoom(code))));
            bridge.close();
        }
        bridges.add(bridge);
        environment.arriving = bridge;
        receiver.message(first);
        environment.arriving = null;
        environment.quotaUsage.called(bridge);
        runner.input(this::publish);
        return receiver;
    }

    void forget(RoomConnectionBridge bridge) {
        bridges.remove(bridge);
    }

    private RoomSummary summarise() {
        return new RoomSummary(room.lobby(), room.tick(), environment.quotaUsage.addresses());
    }

    void publish() {
        RoomSummary next = summarise();
        if (next.access() != summary.access() && next.lobby().isPresent()) {
            LOG.info("room {} is now {}", serial, Text.slug(next.access()));
        }
        next.lobby()
                .ifPresent(lobby ->
                        environment.quotaUsage.keepBots(lobby.rules().views().bots()));
        if (next.lobby().isEmpty() && summary.lobby().isPresent()) {
            // Should anyone come back, the start asks for them again.
            environment.quotaUsage.keepBots(0);
        }
        summary = next;
    }

    private void expire() {
        Config config = rooms.config.get();
        long quiet = room.activeNanos() < 0 ? 0 : ProcessClock.now() - room.activeNanos();
        // A match of bots alone keeps a room active, but is played for nobody.
        if (!migration.isHolding()
                && room.members() == 0
                && ProcessClock.now() - environment.leftAt > config.nanos(Setting.EMPTY_SECONDS)) {
            shut("empty", "The room was empty, and has closed.");
        } else if (!migration.isHolding() && room.members() > 0 && quiet > config.nanos(Setting.IDLE_SECONDS)) {
            shut("idle", "The server closed the room, since nothing was happening in it.");
        } else if (!closed) {
            loop.after(CHECK_INTERVAL, () -> {
                expire();
                if (!closed
                        && !migration.isHolding()
                        && summary.lobby().filter(room::isCurrent).isPresent()) {
                    summary = new RoomSummary(summary.lobby(), room.tick(), summary.addresses());
                } else {
                    runner.input(this::publish);
                }
            });
        }
    }

    void closeDrained() {
        loop.after(DRAIN_GRACE, () -> shut("drained", "The server is stopping. Try again in a little while."));
    }

    private void fail(Throwable failure) {
        String where = Stream.of(failure.getStackTrace())
                .findFirst()
                .map(frame -> " at " + frame)
                .orElse("");
        LOG.error("room {} failed: {}", serial, environment.withoutCode(failure + where));
        rooms.metrics.event(Metrics.Event.ROOM_FAILED);
        shut("failed", "The room failed on the server. Open another, and tell the server's operator.");
    }

    // A failed room may be in no state to tidy up, so nothing here relies on its doing so.
    private void shut(String cause, String message) {
        if (closed || migration.defers(() -> shut(cause, message))) {
            return;
        }
        closed = true;
        try {
            runner.close(message);
        } catch (RuntimeException | Error e) {
            LOG.error("room {} failed to close: {}", serial, environment.withoutCode(e.toString()));
        }
        LOG.info("room {} closed: {}", serial, cause);
        rooms.metrics.event(Metrics.Event.ROOM_CLOSED);
        vacate();
    }

    void vacate() {
        closed = true;
        bridges.forEach(RoomConnectionBridge::close);
        environment.releaseAll();
        summary = RoomSummary.EMPTY;
        rooms.closed(this);
    }
}
