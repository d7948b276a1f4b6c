package dev.evenstep.server.rooms;

import dev.evenstep.GameInfo;
import dev.evenstep.Refusal;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.journal.RoomRecord;
import dev.evenstep.lobby.BadRulesException;
import dev.evenstep.lobby.Reservation;
import dev.evenstep.net.backup.StandbyRooms;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.net.trust.RoomSecret;
import dev.evenstep.protocol.DatagramHeader;
import dev.evenstep.protocol.Message.Created;
import dev.evenstep.transport.DatagramSender;
import dev.evenstep.transport.PacketCipher;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.security.SecureRandom;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** The server's rooms, by code and by link. Any thread may look; only the front loop opens one. */
public final class RoomRegistry {
    /** It is one that a member takes to mean "try again", as it must find its room at the server's next run. */
    public static final Refusal RESTARTING =
            new Refusal(Refusal.Reason.RATE_LIMITED, "The server is restarting. Try again shortly.");

    /** Gives out codes, and hears which are in use. A server on its own needs no more than random ones. */
    public interface CodeSource {
        /** The code and the secret for the next room. It may throw {@link ResourceQuota.Exhausted}. */
        Created next();

        /** Whether another node has the code. */
        default boolean isTakenElsewhere(RoomCode code) {
            return false;
        }

        default void opened(ServedRoom room) {}

        default void closed(ServedRoom room) {}
    }

    private final ServerServices services;
    private final List<LoopHeartbeat> loops;
    private final SecureRandom random = new SecureRandom();
    private final Map<RoomCode, ServedRoom> byCode = new ConcurrentHashMap<>();
    private final LinkTable<ServedRoom> byLink = new LinkTable<>();

    /** How many datagrams are on their way from a socket's thread to a room's. */
    private final AtomicInteger waitingDatagrams = new AtomicInteger();

    private final CompletableFuture<Boolean> drained = new CompletableFuture<>();
    private volatile CodeSource codes = this::randomCode;
    private volatile boolean draining;
    private volatile boolean suspending;

    // These are the front loop's.
    private Consumer<ServedRoom> onDrain = room -> {};
    private int arriving;
    private long lastSerial;

    public RoomRegistry(ServerServices services, List<IoLoop> loops) {
        this.services = services;
        this.loops = loops.stream().map(LoopHeartbeat::new).toList();
    }

    public void useCodesOf(CodeSource source) {
        codes = source;
    }

    /** Opens a room, or throws {@link BadRulesException} for its rules, or {@link ResourceQuota.Exhausted}. */
    public Created open(GameInfo game, Rules rules, InetAddress creator) {
        return open(game, rules, creator, Optional.empty());
    }

    /**
     * The same, for a game's backend. The limits for one address are meant for strangers, so each reserved room is charged to an address of its own,
     * from the range 240.0.0.0/4 that no client can have.
     */
    public Created reserve(GameInfo game, Rules rules, Reservation reservation) {
        InetAddress own = NetUtil.createInetAddressFromIpAddressString(
                NetUtil.intToIpAddress(0xf000_0000 | (int) (lastSerial + 1)));
        return open(game, rules, own, Optional.of(reservation));
    }

    private Created open(GameInfo game, Rules rules, InetAddress creator, Optional<Reservation> reservation) {
        BadRulesException.check(game, rules);
        services.quotas().rooms().require(creator, 1);
        try {
            Created keys = codes.next();
            var id = new RoomIdentity(++lastSerial, keys.code(), keys.secret(), game, creator, 0, false);
            var room = new ServedRoom(services, this, loopFor(id.serial()), id, rules, reservation, Optional.empty());
            enter(room);
            room.start();
            return keys;
        } catch (RuntimeException e) {
            services.quotas().rooms().release(creator, 1);
            throw e;
        }
    }

    private Created randomCode() {
        RoomCode code = RoomCode.random(random::nextLong);
        return byCode.containsKey(code) ? randomCode() : new Created(code, RoomSecret.random(random));
    }

    /** Whether a room here, or any node of the cluster, has the code. */
    boolean isTaken(RoomCode code) {
        return byCode.containsKey(code) || codes.isTakenElsewhere(code);
    }

    private IoLoop loopFor(long serial) {
        List<LoopHeartbeat> alive =
                loops.stream().filter(LoopHeartbeat::isBeating).toList();
        List<LoopHeartbeat> choices = alive.isEmpty() ? loops : alive;
        return choices.get((int) (serial % choices.size())).loop();
    }

    private void enter(ServedRoom room) {
        byCode.put(room.id().code(), room);
        codes.opened(room);
    }

    /**
     * For the front loop: recovers a room, which nobody can reach until it is run.
     *
     * @param moved whether a living host is handing it over
     */
    CompletableFuture<StandbyRooms.PreparedRoom> prepare(RecoveredRoom from, boolean moved) {
        long serial = ++lastSerial;
        IoLoop loop = loopFor(serial);
        arriving++;
        BiConsumer<StandbyRooms.PreparedRoom, Throwable> onRecovered = (prepared, failure) -> {
            if (failure != null) {
                onArrivalSettled();
            }
        };
        return CompletableFuture.supplyAsync(() -> recover(from, moved, loop, serial), loop)
                .whenCompleteAsync(onRecovered, services.front());
    }

    private StandbyRooms.PreparedRoom recover(RecoveredRoom from, boolean moved, IoLoop loop, long serial) {
        RoomRecord record = from.stored().record();
        InetAddress creator = from.data().creator();
        if (draining || byCode.containsKey(record.code())) {
            throw new IllegalArgumentException(draining ? "It is draining too." : "It has a room with that code.");
        }
        from.data().charge(services.quotas().rooms(), creator, 1);
        try {
            var id = new RoomIdentity(
                    serial,
                    record.code(),
                    record.inviteSecret(),
                    record.game(),
                    creator,
                    record.epoch() + 1,
                    from.data().fromPlayer());
            var room = new ServedRoom(services, this, loop, id, record.rules(), Optional.empty(), Optional.of(from));
            Runnable run = () -> {
                room.resume(from, moved);
                enter(room);
                onDrain.accept(room);
                onArrivalSettled();
            };
            return new StandbyRooms.PreparedRoom(run, () -> {
                room.discard();
                onArrivalSettled();
            });
        } catch (RuntimeException | Error e) {
            services.quotas().rooms().release(creator, 1);
            throw e;
        }
    }

    private void onArrivalSettled() {
        arriving--;
        checkDrained();
    }

    void closed(ServedRoom room) {
        services.front().execute(() -> {
            services.quotas().rooms().release(room.id().creator(), 1);
            if (byCode.remove(room.id().code(), room)) {
                codes.closed(room);
            }
            checkDrained();
        });
    }

    /** Returns false if the id cannot be had, and the room must draw another. */
    boolean claimLink(int id, ServedRoom room) {
        return byLink.claim(id, room);
    }

    void releaseLink(int id, ServedRoom room) {
        byLink.release(id, room);
    }

    public int links() {
        return byLink.size();
    }

    /** For any thread: sends a datagram to the room of its link. */
    public void datagram(DatagramSender from, byte[] bytes) {
        ServedRoom room = bytes.length > PacketCipher.OVERHEAD ? byLink.find(DatagramHeader.linkId(bytes)) : null;
        if (room == null) {
            services.metrics().strayDatagram();
        } else {
            room.datagram(from, bytes, waitingDatagrams);
        }
    }

    public Optional<ServedRoom> find(RoomCode code) {
        return Optional.ofNullable(byCode.get(code));
    }

    /** Oldest first. */
    public Stream<ServedRoom> all() {
        return byCode.values().stream().sorted(Comparator.comparingLong(ServedRoom::serial));
    }

    public int count() {
        return byCode.size();
    }

    public int sum(ToIntFunction<RoomSummary> part) {
        return byCode.values().stream().map(ServedRoom::summary).mapToInt(part).sum();
    }

    public boolean hasStuckThread() {
        return !loops.stream().allMatch(LoopHeartbeat::isBeating);
    }

    public boolean isDraining() {
        return draining;
    }

    /** Whether rooms are being left for the server's next run, so that one which is not here may yet come back. */
    public boolean isSuspending() {
        return suspending;
    }

    void beginSuspending() {
        suspending = true;
    }

    /** Bars new rooms, and then does {@code end} to each room, with none left out. */
    public void drain(Consumer<ServedRoom> end) {
        draining = true;
        services.front().execute(() -> {
            onDrain = onDrain.andThen(end);
            byCode.values().forEach(end);
            checkDrained();
        });
    }

    /** Completes once the server drains and its last room has closed. */
    public CompletableFuture<Boolean> drained() {
        return drained;
    }

    private void checkDrained() {
        if (draining && byCode.isEmpty() && arriving == 0) {
            drained.complete(true);
        }
    }
}
