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
import dev.evenstep.room.Allowance;
import dev.evenstep.room.Keeper;
import dev.evenstep.room.Luggage;
import dev.evenstep.room.Room;
import dev.evenstep.server.cluster.Claim;
import dev.evenstep.server.cluster.Digests;
import dev.evenstep.server.cluster.Node;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message.Redirect;
import dev.evenstep.wire.Message.Refused;
import dev.evenstep.wire.Nanos;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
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

    /** How often it has moved from node to node. */
    int moves;

    private final Rooms rooms;
    private final Reel reel;
    private final Loop loop;
    private final Room room;
    private final RoomRunner runner;
    private final Set<Caller> callers = ConcurrentHashMap.newKeySet();
    private final Set<Integer> links = new HashSet<>();
    private final Register register;
    private final AtomicInteger waitingDatagrams = new AtomicInteger();
    private volatile Summary summary = Summary.EMPTY;
    private volatile boolean entered;
    private @Nullable Caller arriving;
    private volatile boolean closing;
    private volatile boolean closed;
    private @Nullable Redirect movedTo;

    /** What waits for the outcome of a move; null unless the room is packed. Datagrams are repeated, so they are dropped. */
    private @Nullable List<Runnable> held;

    private long leftAt = Clock.now();

    private ServedRoom(
            Rooms rooms,
            Loop loop,
            long serial,
            RoomCode code,
            GameInfo game,
            InetAddress creator,
            Function<ServedRoom, Room> maker) {
        this.rooms = rooms;
        this.loop = loop;
        this.serial = serial;
        this.code = code;
        this.game = game;
        this.creator = creator;
        register = new Register(rooms, creator);
        reel = new Reel(rooms.replays, serial, game);
        try {
            room = maker.apply(this);
        } catch (RuntimeException | Error e) {
            releaseAll();
            throw e;
        }
        runner = new RoomRunner(loop, room, this::fail);
    }

    /** For any thread: a new room. */
    static ServedRoom open(
            Rooms rooms, Loop loop, long serial, RoomCode code, GameInfo game, Rules rules, InetAddress creator) {
        return new ServedRoom(rooms, loop, serial, code, game, creator, keeper -> {
            // The room would refuse this too, but could not say what to do about it.
            if (rules.mode() == Mode.AUTHORITATIVE && keeper.game().isEmpty()) {
                throw new IllegalArgumentException(
                        "This server lacks the code of " + game.name() + " version " + game.version()
                                + ", which authoritative mode needs. Its operator adds it with --games or --bundled-games.");
            }
            return new Room(code, game, rules, rooms.random, keeper);
        });
    }

    /** A room from another node, which stands still until it {@linkplain #arrive arrives} or is discarded. */
    static ServedRoom unpack(Rooms rooms, Loop loop, long serial, Parcel parcel) {
        Luggage luggage = parcel.luggage();
        return new ServedRoom(
                rooms,
                loop,
                serial,
                luggage.code(),
                luggage.game(),
                parcel.creator(),
                keeper -> keeper.inherit(parcel));
    }

    private Room inherit(Parcel parcel) {
        moves = parcel.moves() + 1;
        entered = parcel.entered();
        register.inherit(parcel);
        try {
            Room unpacked = Room.unpack(parcel.luggage(), rooms.random, this, Clock.now());
            summary = summarise(unpacked);
            return unpacked;
        } catch (Malformed e) {
            throw new IllegalArgumentException("It cannot read " + e.getMessage() + ".", e);
        }
    }

    /** For any thread. */
    void start() {
        LOG.info("room {} opened for {} by {}", serial, game.name(), NetUtil.toAddressString(creator));
        rooms.metrics.event("room-opened");
        post(this::expire);
    }

    /** For any thread. */
    void arrive(Parcel parcel) {
        LOG.info(
                "room {} moved here, with {} members playing {}",
                serial,
                parcel.guests().size(),
                game.name());
        rooms.metrics.event("room-moved-in");
        post(() -> {
            reel.resume(parcel);
            expire();
        });
    }

    /** For any thread: forgets a room that was unpacked, and stays with the node that sent it. */
    void discard() {
        loop.execute(this::vacate);
    }

    /** For any thread: whether it is worth trying to {@link #pack}. */
    boolean mayMove() {
        return !closed && !summary.isElectedMatch() && callers.stream().allMatch(caller -> caller.canMove);
    }

    /** For any thread: holds the room still, until it is told to {@link #stay} or to {@link #leave}. Empty if it cannot move now. */
    CompletableFuture<Optional<Parcel>> pack(boolean withReplay) {
        return CompletableFuture.completedFuture(withReplay).thenComposeAsync(this::hold, loop);
    }

    private CompletableFuture<Optional<Parcel>> hold(boolean withReplay) {
        Optional<Luggage> luggage = mayMove() ? room.pack(Clock.now()) : Optional.empty();
        if (luggage.isEmpty()) {
            return CompletableFuture.completedFuture(Optional.empty());
        }
        held = new ArrayList<>();
        runner.pause(true);
        Bytes bookmark = withReplay && room.tick().isPresent() ? reel.bookmark() : Bytes.EMPTY;
        var parcel = new Parcel(luggage.get(), moves, creator, entered, register.guests(), bookmark, Bytes.EMPTY);
        return bookmark.size() == 0
                ? CompletableFuture.completedFuture(Optional.of(parcel))
                : reel.recorded().thenApply(replay -> Optional.of(parcel.withReplay(replay)));
    }

    /** For any thread. */
    void stay() {
        loop.execute(() -> {
            runner.pause(false);
            runHeld();
        });
    }

    /** For any thread: sends the members after their room, which is never called here again. */
    void leave(Node to, boolean withReplay) {
        loop.execute(() -> {
            movedTo = to.redirect();
            room.redirect(to.redirect());
            if (withReplay) {
                reel.erase();
            }
            LOG.info("room {} moved to {}", serial, to);
            rooms.metrics.event("room-moved-out");
            vacate();
            runHeld();
        });
    }

    private void runHeld() {
        List<Runnable> waiting = held == null ? List.of() : held;
        held = null;
        waiting.forEach(Runnable::run);
        runner.input(this::publish);
    }

    /** For any thread: what the other nodes are told. */
    Claim.Sign sign() {
        Summary now = summary;
        return new Claim.Sign(
                serial,
                game.name(),
                Digests.of(game),
                Text.slug(now.access()),
                now.players(),
                now.bots(),
                now.seatsOrNull(),
                now.spectators(),
                now.tick().isPresent(),
                closing ? null : now.listing(code, game).orElse(null),
                creator.getHostAddress(),
                !entered,
                register.tokenDigests());
    }

    /** For any thread. It is at most half a second old. */
    Summary summary() {
        return summary;
    }

    /** For any thread: whether a member has this token. */
    boolean knows(Bytes token) {
        return register.knows(token);
    }

    /** For any thread: whether the room is new, and was created from that address. */
    boolean awaits(InetAddress address) {
        return !entered && creator.equals(address);
    }

    /** For any thread: runs {@code task} on the room's loop. */
    void post(Runnable task) {
        loop.execute(() -> {
            if (held != null) {
                held.add(task);
                return;
            }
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

    /** For any thread: bars newcomers, and closes the room once its present match, if it has one, is over. */
    void drain() {
        closing = true;
        post(() -> {
            if (room.tick().isEmpty()) {
                closeDrained();
            }
        });
    }

    /** For any thread. {@code cause} is for the log, and {@code message} for the members. */
    void close(String cause, String message) {
        closing = true;
        post(() -> shut(cause, message));
    }

    /** Gives the room a caller's first message, and returns who takes the rest. */
    ControlStream.Receiver greet(Caller caller, byte[] first) {
        ControlStream.Receiver receiver = runner.connect(caller, caller.pass);
        if (closed) {
            caller.send(movedTo == null ? new Refused(Reception.noSuchRoom(code)) : movedTo);
            caller.close();
        }
        callers.add(caller);
        arriving = caller;
        receiver.message(first);
        arriving = null;
        register.called(caller);
        runner.input(this::publish);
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
        return closing;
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
        register.requireBots(rules.views().bots());
    }

    @Override
    public Journal journal() {
        return reel.next();
    }

    @Override
    public void happened(Happening what, int member, String detail) {
        Caller caller = arriving;
        String from = "";
        if (caller != null && (what == Happening.JOINED || what == Happening.REJOINED)) {
            from = " from " + NetUtil.toAddressString(caller.address);
            if (what == Happening.JOINED) {
                register.joined(member, caller);
                entered = true;
            }
        } else if (what == Happening.LEFT) {
            leftAt = Clock.now();
            register.left(member);
        } else if (what == Happening.MATCH_ENDED && closing) {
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

    private Summary summarise(Room of) {
        return new Summary(of.lobby(), of.tick(), register.addresses());
    }

    private void publish() {
        Summary next = summarise(room);
        if (next.access() != summary.access() && next.lobby().isPresent()) {
            LOG.info("room {} is now {}", serial, Text.slug(next.access()));
        }
        next.lobby().ifPresent(lobby -> register.keepBots(lobby.rules().views().bots()));
        if (next.lobby().isEmpty() && summary.lobby().isPresent()) {
            // Should anyone come back, the start asks for them again.
            register.keepBots(0);
        }
        summary = next;
    }

    private void expire() {
        Config config = rooms.config.get();
        long quiet = room.activeNanos() < 0 ? 0 : Clock.now() - room.activeNanos();
        // A match of bots alone keeps a room active, but is played for nobody.
        if (held == null && room.members() == 0 && Clock.now() - leftAt > config.nanos(Setting.EMPTY_SECONDS)) {
            shut("empty", "The room was empty, and has closed.");
        } else if (held == null && room.members() > 0 && quiet > config.nanos(Setting.IDLE_SECONDS)) {
            shut("idle", "The server closed the room, since nothing was happening in it.");
        } else if (!closed) {
            loop.after(CHECK_INTERVAL, () -> {
                expire();
                if (!closed
                        && held == null
                        && summary.lobby().filter(room::isCurrent).isPresent()) {
                    summary = new Summary(summary.lobby(), room.tick(), summary.addresses());
                } else {
                    runner.input(this::publish);
                }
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
        } else if (held != null) {
            held.add(() -> shut(cause, message));
            return;
        }
        closed = true;
        try {
            runner.close(message);
        } catch (RuntimeException | Error e) {
            LOG.error("room {} failed to close: {}", serial, discreet(e.toString()));
        }
        LOG.info("room {} closed: {}", serial, cause);
        rooms.metrics.event("room-closed");
        vacate();
    }

    private void vacate() {
        closed = true;
        callers.forEach(Caller::close);
        releaseAll();
        summary = Summary.EMPTY;
        rooms.closed(this);
    }

    private void releaseAll() {
        List.copyOf(links).forEach(this::releaseLink);
        register.releaseAll();
    }

    String discreet(String text) {
        return Text.clean(text, 400).replace(code.text(), "[code]");
    }
}
