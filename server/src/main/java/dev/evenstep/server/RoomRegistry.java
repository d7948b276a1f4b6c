package dev.evenstep.server;

import dev.evenstep.GameInfo;
import dev.evenstep.GameType;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.net.port.IoLoop;
import dev.evenstep.net.port.MemoryBudget;
import dev.evenstep.net.port.RoomSecret;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.Created;
import dev.evenstep.room.BadRulesException;
import dev.evenstep.server.cluster.MigrationReceiver;
import dev.evenstep.server.cluster.NodeInfo;
import java.net.InetAddress;
import java.security.SecureRandom;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** The server's rooms, by code and by link, and what they share. Any thread may look; only the front loop opens one. */
final class RoomRegistry {
    /** The loop that runs every TCP connection, so that no handshake delays a tick. */
    final IoLoop front;

    final Supplier<Config> config;
    final List<GameType<?>> games;
    final Metrics metrics;
    final EffectiveLimits capacity;
    final MemoryBudget memory;

    /** How many datagrams are on their way from a socket's thread to a room's. */
    final AtomicInteger waitingDatagrams = new AtomicInteger();

    final SecureRandom random = new SecureRandom();
    final Map<Integer, ServedRoom> byLink = new ConcurrentHashMap<>();
    /** Completes once the server drains and its last room has closed. */
    final CompletableFuture<Boolean> drained = new CompletableFuture<>();

    final ResourceQuota memberQuota;
    final ResourceQuota botQuota;
    final Optional<ReplayStore> replays;

    private final ResourceQuota roomQuota;
    private final Map<RoomCode, ServedRoom> byCode = new ConcurrentHashMap<>();
    private final List<LoopHeartbeat> loops;
    private long lastSerial;
    private volatile boolean draining;
    private volatile Optional<Cluster> cluster = Optional.empty();

    // These two are the front loop's.
    private Consumer<ServedRoom> ending = room -> {};
    private int arriving;

    RoomRegistry(
            IoLoop front,
            List<IoLoop> loops,
            Supplier<Config> config,
            List<GameType<?>> games,
            Metrics metrics,
            EffectiveLimits capacity,
            MemoryBudget memory,
            Optional<ReplayStore> replays) {
        this.capacity = capacity;
        this.memory = memory;
        this.front = front;
        this.loops = loops.stream().map(LoopHeartbeat::new).toList();
        this.config = config;
        this.games = games;
        this.metrics = metrics;
        this.replays = replays;
        roomQuota = new ResourceQuota("rooms", number(Setting.ROOMS), number(Setting.ROOMS_PER_ADDRESS));
        memberQuota = new ResourceQuota("players", capacity::members, capacity::membersPerAddress);
        botQuota = new ResourceQuota("bots", number(Setting.BOTS), number(Setting.BOTS_PER_ADDRESS));
    }

    private IntSupplier number(Setting setting) {
        return () -> config.get().number(setting);
    }

    /** Empty for a server on its own. */
    Optional<Cluster> cluster() {
        return cluster;
    }

    void join(Cluster joined) {
        cluster = Optional.of(joined);
    }

    /** Opens a room, or throws {@link BadRulesException} for its rules, or {@link ResourceQuota.Exhausted}. */
    Created open(GameInfo game, Rules rules, InetAddress creator) {
        BadRulesException.check(game, rules);
        roomQuota.require(creator, 1);
        try {
            return add(game, rules, creator);
        } catch (RuntimeException e) {
            roomQuota.release(creator, 1);
            throw e;
        }
    }

    private Created add(GameInfo game, Rules rules, InetAddress creator) {
        Created keys =
                cluster.isPresent() ? cluster.get().spareCode() : new Created(unusedCode(), RoomSecret.random(random));
        lastSerial++;
        var room = ServedRoom.open(this, loopFor(lastSerial), lastSerial, keys, game, rules, creator);
        enter(room);
        room.start();
        return keys;
    }

    private RoomCode unusedCode() {
        RoomCode code;
        do {
            code = RoomCode.random(random);
        } while (byCode.containsKey(code));
        return code;
    }

    private IoLoop loopFor(long serial) {
        List<LoopHeartbeat> alive =
                loops.stream().filter(LoopHeartbeat::isBeating).toList();
        List<LoopHeartbeat> choices = alive.isEmpty() ? loops : alive;
        return choices.get((int) (serial % choices.size())).loop;
    }

    private void enter(ServedRoom room) {
        byCode.put(room.code, room);
        cluster.ifPresent(joined -> joined.opened(room));
    }

    /** For the front loop: unpacks a room from another node, which nobody can reach until it is run. */
    CompletableFuture<MigrationReceiver.Staged> stage(byte[] bytes) {
        long serial = ++lastSerial;
        IoLoop loop = loopFor(serial);
        arriving++;
        return CompletableFuture.supplyAsync(() -> unpack(bytes, loop, serial), loop)
                .whenCompleteAsync(
                        (staged, failure) -> {
                            if (failure != null) {
                                arrived();
                            }
                        },
                        front);
    }

    private MigrationReceiver.Staged unpack(byte[] bytes, IoLoop loop, long serial) {
        MigrationPayload payload;
        try {
            payload = MigrationPayload.of(bytes);
        } catch (MalformedException e) {
            throw new IllegalArgumentException("It cannot read " + e.getMessage() + ".", e);
        }
        if (draining || byCode.containsKey(payload.roomSnapshot().code())) {
            throw new IllegalArgumentException(draining ? "It is draining too." : "It has a room with that code.");
        }
        roomQuota.inherit(payload.creator(), 1);
        try {
            return staged(ServedRoom.unpack(this, loop, serial, payload), payload);
        } catch (RuntimeException | Error e) {
            roomQuota.release(payload.creator(), 1);
            throw e;
        }
    }

    private MigrationReceiver.Staged staged(ServedRoom room, MigrationPayload payload) {
        return new MigrationReceiver.Staged() {
            @Override
            public void run() {
                room.arrive(payload);
                enter(room);
                ending.accept(room);
                arrived();
            }

            @Override
            public void discard() {
                room.discard();
                arrived();
            }
        };
    }

    private void arrived() {
        arriving--;
        checkDrained();
    }

    void closed(ServedRoom room) {
        front.execute(() -> {
            roomQuota.release(room.creator, 1);
            if (byCode.remove(room.code, room)) {
                cluster.ifPresent(joined -> joined.directory.claimedCodes.release(room.code));
            }
            checkDrained();
        });
    }

    NodeInfo.Load load() {
        return new NodeInfo.Load(
                roomQuota.taken() + memberQuota.taken() + botQuota.taken(),
                draining || hasStuckThread() || !memory.admitsNewcomers()
                        ? NodeInfo.Space.NONE
                        : new NodeInfo.Space(roomQuota.free(), memberQuota.free(), botQuota.free()));
    }

    void releaseMember(InetAddress address) {
        memberQuota.release(address, 1);
    }

    Optional<ServedRoom> find(RoomCode code) {
        return Optional.ofNullable(byCode.get(code));
    }

    /** Oldest first. */
    Stream<ServedRoom> all() {
        return byCode.values().stream().sorted(Comparator.comparingLong(room -> room.serial));
    }

    int count() {
        return byCode.size();
    }

    int sum(ToIntFunction<RoomSummary> part) {
        return byCode.values().stream().map(ServedRoom::summary).mapToInt(part).sum();
    }

    boolean hasStuckThread() {
        return !loops.stream().allMatch(LoopHeartbeat::isBeating);
    }

    boolean isDraining() {
        return draining;
    }

    /** Takes no new rooms. Those that there are move to other nodes, or else close after their matches. */
    void drain() {
        drain(cluster.isPresent() ? room -> {} : ServedRoom::drain);
        cluster.ifPresent(Cluster::drain);
    }

    /** Bars new rooms, and then does {@code end} to each room, with none left out. */
    void drain(Consumer<ServedRoom> end) {
        draining = true;
        front.execute(() -> {
            ending = ending.andThen(end);
            byCode.values().forEach(end);
            checkDrained();
        });
    }

    private void checkDrained() {
        if (draining && byCode.isEmpty() && arriving == 0) {
            drained.complete(true);
        }
    }
}
