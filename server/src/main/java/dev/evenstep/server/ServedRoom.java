package dev.evenstep.server;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.GameType;
import dev.evenstep.Limits;
import dev.evenstep.Mode;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.Text;
import dev.evenstep.link.DataPath;
import dev.evenstep.log.Journal;
import dev.evenstep.net.port.Clock;
import dev.evenstep.net.port.ControlStream;
import dev.evenstep.net.port.Loop;
import dev.evenstep.net.port.RoomRunner;
import dev.evenstep.replay.Recorder;
import dev.evenstep.room.Allowance;
import dev.evenstep.room.Keeper;
import dev.evenstep.room.Room;
import dev.evenstep.wire.Message.Refused;
import dev.evenstep.wire.Nanos;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps one room on its loop, from its opening to its expiry. Methods are for that loop unless they say otherwise. */
final class ServedRoom implements Keeper {
    private static final Logger LOG = LoggerFactory.getLogger(ServedRoom.class);
    private static final long CHECK_INTERVAL = Nanos.SECOND / 2;
    /** Lets members play a match's last ticks before a draining server closes their room. */
    private static final long DRAIN_GRACE = 2 * Nanos.SECOND;

    private static final int WAITING_DATAGRAMS = 1024;

    /** Names the room in logs, where its code must not appear. */
    final long serial;

    final RoomCode code;
    final GameInfo game;
    final InetAddress creator;

    private final Rooms rooms;
    private final Loop loop;
    private final Room room;
    private final RoomRunner runner;
    private final Set<Caller> callers = new HashSet<>();
    private final Set<Integer> links = new HashSet<>();
    private final Map<Integer, Guest> guests = new ConcurrentHashMap<>();
    private final AtomicInteger waitingDatagrams = new AtomicInteger();
    private volatile Summary summary = Summary.EMPTY;
    private volatile boolean entered;
    private @Nullable Caller arriving;
    private boolean closed;
    private long leftAt = Clock.now();
    /** How many of the server's bots this room holds. They count against its creator. */
    private int bots;

    /** A member's token, the address whose quota it counts against, and the one that it last called from. */
    private record Guest(Bytes token, InetAddress charged, InetAddress latest) {}

    ServedRoom(Rooms rooms, Loop loop, long serial, RoomCode code, GameInfo game, Rules rules, InetAddress creator) {
        this.rooms = rooms;
        this.loop = loop;
        this.serial = serial;
        this.code = code;
        this.game = game;
        this.creator = creator;
        // The room would refuse this too, but could not say what to do about it.
        if (rules.mode() == Mode.AUTHORITATIVE && game().isEmpty()) {
            throw new IllegalArgumentException(
                    "This server lacks the code of " + game.name() + " version " + game.version()
                            + ", which authoritative mode needs. Its operator adds it with --games or --bundled-games.");
        }
        try {
            room = new Room(code, game, rules, rooms.random, this);
        } catch (RuntimeException e) {
            keepBots(0);
            throw e;
        }
        runner = new RoomRunner(loop, room, this::fail);
    }

    /** For any thread. */
    void start() {
        LOG.info("room {} opened for {} by {}", serial, game.name(), NetUtil.toAddressString(creator));
        rooms.metrics.event("room-opened");
        post(this::expire);
    }

    /** For any thread. It is at most half a second old. */
    Summary summary() {
        return summary;
    }

    /** For any thread: whether a member has this token. */
    boolean knows(Bytes token) {
        return guests.values().stream()
                .anyMatch(guest -> MessageDigest.isEqual(guest.token().toArray(), token.toArray()));
    }

    /** For any thread: whether the room is new, and was created from that address. */
    boolean awaits(InetAddress address) {
        return !entered && creator.equals(address);
    }

    /** For any thread: runs {@code task} on the room's loop. */
    void post(Runnable task) {
        loop.execute(() -> {
            task.run();
            // A crowd, or a player whose datagrams come as messages, would have the summary made many times a second.
            boolean busy = room.members() > Limits.LOG_SEATS || summary.tick().isPresent();
            runner.input(busy ? () -> {} : this::publish);
        });
    }

    /** For any thread. */
    void datagram(DataPath from, byte[] bytes) {
        if (loop.isCurrent()) {
            runner.datagram(from, bytes, bytes.length);
        } else if (waitingDatagrams.get() < WAITING_DATAGRAMS) {
            waitingDatagrams.incrementAndGet();
            loop.execute(() -> {
                waitingDatagrams.decrementAndGet();
                runner.datagram(from, bytes, bytes.length);
            });
        }
    }

    /** For any thread. */
    void kick(int member) {
        post(() -> runner.input(() -> room.kick(member, "The server's operator removed you from the room.")));
    }

    /** For any thread: closes the room once its present match, if it has one, is over. */
    void drain() {
        post(() -> {
            if (room.tick().isEmpty()) {
                closeDrained();
            }
        });
    }

    /** For any thread. {@code cause} is for the log, and {@code message} for the members. */
    void close(String cause, String message) {
        post(() -> shut(cause, message));
    }

    /** Gives the room a caller's first message, and returns who takes the rest. */
    ControlStream.Receiver greet(Caller caller, byte[] first) {
        ControlStream.Receiver receiver = runner.connect(caller, caller.pass);
        if (closed) {
            caller.send(new Refused(Reception.noSuchRoom(code)));
            caller.close();
        }
        callers.add(caller);
        arriving = caller;
        receiver.message(first);
        arriving = null;
        guests.replaceAll((id, guest) ->
                guest.token().equals(caller.token) ? new Guest(guest.token(), guest.charged(), caller.address) : guest);
        if (caller.holdsPlace) {
            rooms.releaseMember(caller.address);
        }
        return receiver;
    }

    void forget(Caller caller) {
        callers.remove(caller);
    }

    @Override
    public Allowance allowance() {
        return rooms.config.get().allowance;
    }

    @Override
    public boolean isClosing() {
        return rooms.isDraining();
    }

    @Override
    public boolean claimLink(int id) {
        return rooms.byLink.putIfAbsent(id, this) == null && links.add(id);
    }

    @Override
    public void releaseLink(int id) {
        links.remove(id);
        rooms.byLink.remove(id, this);
    }

    @Override
    public Optional<GameType<?>> game() {
        return rooms.games.stream().filter(type -> type.info().equals(game)).findFirst();
    }

    @Override
    public void check(Rules rules) {
        Keeper.super.check(rules);
        int more = Math.max(0, rules.views().bots() - bots);
        rooms.botQuota.require(creator, more);
        bots += more;
    }

    /** Gives back the bots of rules that were replaced, or that the room did not adopt after all. */
    private void keepBots(int needed) {
        if (needed < bots) {
            rooms.botQuota.release(creator, bots - needed);
            bots = needed;
        }
    }

    @Override
    public Journal journal() {
        return rooms.replays
                .<Journal>map(replays ->
                        Recorder.ofRoom(game, () -> replays.next(serial), cause -> replays.failed(serial, cause)))
                .orElse(Journal.NONE);
    }

    @Override
    public void happened(Happening what, int member, String detail) {
        Caller caller = arriving;
        String from = "";
        if (caller != null && (what == Happening.JOINED || what == Happening.REJOINED)) {
            from = " from " + NetUtil.toAddressString(caller.address);
            if (what == Happening.JOINED) {
                guests.put(member, new Guest(caller.token, caller.address, caller.address));
                caller.holdsPlace = false;
                entered = true;
            }
        } else if (what == Happening.LEFT) {
            leftAt = Clock.now();
            release(member);
        } else if (what == Happening.MATCH_ENDED && rooms.isDraining()) {
            closeDrained();
        }
        rooms.metrics.event(Text.slug(what));
        String line = "room " + serial + (member == 0 ? "" : " member " + member) + " " + Text.slug(what) + from + ": "
                + discreet(detail);
        if (what == Happening.DESYNC || what == Happening.GAME_FAILED) {
            LOG.warn("{}", line);
        } else {
            LOG.info("{}", line);
        }
    }

    private void release(int member) {
        Guest guest = guests.remove(member);
        if (guest != null) {
            rooms.releaseMember(guest.charged());
        }
    }

    private void publish() {
        var addresses = new HashMap<Integer, String>();
        guests.forEach((id, guest) -> addresses.put(id, NetUtil.toAddressString(guest.latest())));
        var next = new Summary(room.lobby(), room.tick(), addresses);
        if (next.access() != summary.access() && next.lobby().isPresent()) {
            LOG.info("room {} is now {}", serial, Text.slug(next.access()));
        }
        next.lobby().ifPresent(lobby -> keepBots(lobby.rules().views().bots()));
        if (next.lobby().isEmpty() && summary.lobby().isPresent()) {
            // Should anyone come back, the start asks for them again.
            keepBots(0);
        }
        summary = next;
    }

    private void expire() {
        Config config = rooms.config.get();
        long quiet = room.activeNanos() < 0 ? 0 : Clock.now() - room.activeNanos();
        // A match of bots alone keeps a room active, but is played for nobody.
        if (room.members() == 0 && Clock.now() - leftAt > config.nanos(Setting.EMPTY_SECONDS)) {
            shut("empty", "The room was empty, and has closed.");
        } else if (room.members() > 0 && quiet > config.nanos(Setting.IDLE_SECONDS)) {
            shut("idle", "The server closed the room, since nothing was happening in it.");
        } else if (!closed) {
            loop.after(CHECK_INTERVAL, () -> {
                expire();
                runner.input(this::publish);
            });
        }
    }

    private void closeDrained() {
        loop.after(DRAIN_GRACE, () -> shut("drained", "The server is stopping. Try again in a little while."));
    }

    private void fail(Throwable failure) {
        String where = Stream.of(failure.getStackTrace())
                .findFirst()
                .map(frame -> " at " + frame)
                .orElse("");
        LOG.error("room {} failed: {}", serial, discreet(failure + where));
        rooms.metrics.event("room-failed");
        shut("failed", "The room failed on the server. Open another, and tell the server's operator.");
    }

    // A failed room may be in no state to tidy up, so nothing here relies on its doing so.
    private void shut(String cause, String message) {
        if (closed) {
            return;
        }
        closed = true;
        try {
            runner.close(message);
        } catch (RuntimeException | Error e) {
            LOG.error("room {} failed to close: {}", serial, discreet(e.toString()));
        }
        callers.forEach(Caller::close);
        List.copyOf(links).forEach(this::releaseLink);
        List.copyOf(guests.keySet()).forEach(this::release);
        keepBots(0);
        summary = Summary.EMPTY;
        LOG.info("room {} closed: {}", serial, cause);
        rooms.metrics.event("room-closed");
        rooms.closed(this);
    }

    private String discreet(String text) {
        return Text.clean(text, 400).replace(code.text(), "[code]");
    }
}
