package dev.evenstep.server;

import dev.evenstep.GameInfo;
import dev.evenstep.GameType;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.net.port.Loop;
import java.net.InetAddress;
import java.security.SecureRandom;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** The server's rooms, by code and by link, and what they share. Any thread may look; only the front loop opens one. */
final class Rooms {
    /** The loop that runs every TCP connection, so that no handshake delays a tick. */
    final Loop front;

    final Supplier<Config> config;
    final List<GameType<?>> games;
    final Metrics metrics;
    final SecureRandom random = new SecureRandom();
    final Map<Integer, ServedRoom> byLink = new ConcurrentHashMap<>();
    /** Completes once the server drains and its last room has closed. */
    final CompletableFuture<Boolean> drained = new CompletableFuture<>();

    final Ration memberQuota;
    final Ration botQuota;
    final Optional<Replays> replays;

    private final Ration roomQuota;
    private final Map<RoomCode, ServedRoom> byCode = new ConcurrentHashMap<>();
    private final List<Pulse> loops;
    private long lastSerial;
    private volatile boolean draining;

    Rooms(
            Loop front,
            List<Loop> loops,
            Supplier<Config> config,
            List<GameType<?>> games,
            Metrics metrics,
            Optional<Replays> replays) {
        this.front = front;
        this.loops = loops.stream().map(Pulse::new).toList();
        this.config = config;
        this.games = games;
        this.metrics = metrics;
        this.replays = replays;
        roomQuota = new Ration("rooms", config, Setting.ROOMS, Setting.ROOMS_PER_ADDRESS);
        memberQuota = new Ration("players", config, Setting.MEMBERS, Setting.MEMBERS_PER_ADDRESS);
        botQuota = new Ration("bots", config, Setting.BOTS, Setting.BOTS_PER_ADDRESS);
    }

    /** Opens a room, or throws {@link IllegalArgumentException} for its rules, or {@link Ration.Spent}. */
    RoomCode open(GameInfo game, Rules rules, InetAddress creator) {
        game.check(rules);
        roomQuota.require(creator, 1);
        try {
            return add(game, rules, creator);
        } catch (RuntimeException e) {
            roomQuota.release(creator, 1);
            throw e;
        }
    }

    private RoomCode add(GameInfo game, Rules rules, InetAddress creator) {
        RoomCode code;
        do {
            code = RoomCode.random(random);
        } while (byCode.containsKey(code));
        lastSerial++;
        List<Pulse> alive = loops.stream().filter(Pulse::isBeating).toList();
        List<Pulse> choices = alive.isEmpty() ? loops : alive;
        var room = new ServedRoom(
                this, choices.get((int) (lastSerial % choices.size())).loop, lastSerial, code, game, rules, creator);
        byCode.put(code, room);
        room.start();
        return code;
    }

    void closed(ServedRoom room) {
        front.execute(() -> {
            roomQuota.release(room.creator, 1);
            byCode.remove(room.code);
            checkDrained();
        });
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

    int sum(ToIntFunction<Summary> part) {
        return byCode.values().stream().map(ServedRoom::summary).mapToInt(part).sum();
    }

    boolean hasStuckThread() {
        return !loops.stream().allMatch(Pulse::isBeating);
    }

    boolean isDraining() {
        return draining;
    }

    /** Bars new rooms and members, and then does {@code ending} to each room, with none left out. */
    void drain(Consumer<ServedRoom> ending) {
        draining = true;
        front.execute(() -> {
            byCode.values().forEach(ending);
            checkDrained();
        });
    }

    private void checkDrained() {
        if (draining && byCode.isEmpty()) {
            drained.complete(true);
        }
    }
}
