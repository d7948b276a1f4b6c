package dev.evenstep.server.rooms;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.GameType;
import dev.evenstep.Refusal;
import dev.evenstep.Rules;
import dev.evenstep.Text;
import dev.evenstep.lobby.AuthResult;
import dev.evenstep.lobby.MatchOutcome;
import dev.evenstep.lobby.MemberLimits;
import dev.evenstep.lobby.MemoryAccount;
import dev.evenstep.lobby.MemoryAccount.Use;
import dev.evenstep.lobby.RoomEnvironment;
import dev.evenstep.lobby.RoomEnvironment.Event;
import dev.evenstep.net.backup.BackedUpJournal;
import dev.evenstep.net.host.MemoryBudget;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.server.replays.RoomRecorder;
import dev.evenstep.transport.DatagramBuffers;
import io.netty.util.NetUtil;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** The server as one room sees it: its limits, its links, its games, its log. It is for that room's loop. */
public final class ServerRoomEnvironment implements RoomEnvironment {
    public static final Refusal DRAINING =
            new Refusal(Refusal.Reason.DRAINING, "The server is about to stop. Try again in a little while.");

    private static final Logger LOG = LoggerFactory.getLogger(ServerRoomEnvironment.class);

    private final ServerServices services;
    private final RoomRegistry registry;
    private final ServedRoom room;
    private final RoomOccupancy occupancy;
    private final RoomRecorder recorder;
    private final ServerJournalStore journal;

    /** The accounts of the room and of its members. */
    private final MemoryBudget.Group memory;

    private final MemoryBudget.Account roomMemory;
    private final Set<Integer> links = new HashSet<>();
    private volatile boolean closing;

    ServerRoomEnvironment(ServerServices services, RoomRegistry registry, ServedRoom room) {
        this.services = services;
        this.registry = registry;
        this.room = room;
        memory = services.memory().new Group();
        roomMemory = memory.account(room.id().creator());
        occupancy = new RoomOccupancy(services.quotas(), room.id().creator());
        recorder = new RoomRecorder(services.replays(), room.serial(), room.id().game());
        RoomIdentity id = room.id();
        journal = new ServerJournalStore(
                services.journals().fileOf(id.code(), id.secret()),
                new BackedUpJournal(id.code()),
                () -> new ServerRoomData(
                        id.creator(),
                        occupancy.wasEntered(),
                        id.fromPlayer(),
                        occupancy.origins(),
                        recorder.fileName()));
    }

    @Override
    public ServerJournalStore journal() {
        return journal;
    }

    /** For any thread. */
    public BackedUpJournal backup() {
        return journal.backup();
    }

    public RoomOccupancy occupancy() {
        return occupancy;
    }

    RoomRecorder recorder() {
        return recorder;
    }

    /** For any thread: the memory that the room and its members are charged. */
    public long heldBytes() {
        return memory.bytes();
    }

    /** Charges the room's creator for a new room, or throws {@link ResourceQuota.Exhausted}. */
    void reserve(long bytes) {
        if (!roomMemory.reserve(bytes, Use.ADMISSION)) {
            throw new ResourceQuota.Exhausted(MemoryAccount.EXHAUSTED);
        }
    }

    /** Returns all that the room is to know of a caller. {@link RoomOccupancy#endAdmission} must follow its first message. */
    AuthResult beginAdmission(RoomOccupancy.Caller caller) {
        Optional<Refusal> bar = closing ? Optional.of(DRAINING) : caller.auth().bar();
        AuthResult auth =
                occupancy.beginAdmission(caller, bar).map(AuthResult::barred).orElse(caller.auth());
        return auth.chargedTo(memory.account(caller.address()));
    }

    /** For any thread. */
    void beginClosing() {
        closing = true;
    }

    @Override
    public boolean isClosing() {
        return closing;
    }

    @Override
    public MemberLimits memberLimits() {
        return services.config().memberLimits();
    }

    @Override
    public MemoryAccount roomMemory() {
        return roomMemory;
    }

    @Override
    public MemoryAccount memberMemory(int member) {
        return memory.account(requireNonNull(occupancy.origins().get(member)).charged());
    }

    @Override
    public String inviteSecret() {
        return room.id().secret();
    }

    @Override
    public boolean claimLink(int id) {
        return registry.claimLink(id, room) && links.add(id);
    }

    @Override
    public void releaseLink(int id) {
        links.remove(id);
        registry.releaseLink(id, room);
    }

    @Override
    public DatagramBuffers datagramBuffers() {
        return room.loop().datagramBuffers();
    }

    @Override
    public Optional<GameType<?>> game() {
        GameInfo game = room.id().game();
        Stream<GameType<?>> all = services.games().stream();
        return all.filter(type -> type.info().equals(game)).findFirst();
    }

    @Override
    public void check(Rules rules) {
        RoomEnvironment.super.check(rules);
        occupancy.requireBots(rules.views().bots());
    }

    @Override
    public HistoryListener history() {
        return recorder.next();
    }

    @Override
    public boolean wantsResults() {
        return services.results().hasDestination() && !room.id().fromPlayer();
    }

    @Override
    public void onResult(MatchOutcome outcome) {
        if (wantsResults()) {
            services.results()
                    .add(
                            room.serial(),
                            resultId(outcome),
                            room.id().game().name(),
                            outcome,
                            recorder.fileName(),
                            room.isReserved());
        }
    }

    @Override
    public void onEvent(Event what, int member, String detail) {
        String line = "room " + room.serial() + (member == 0 ? "" : " member " + member) + " " + Text.slug(what);
        if (what == Event.JOINED || what == Event.REJOINED || what == Event.RECONNECTED) {
            line += " from " + NetUtil.toAddressString(occupancy.onAdmitted(member));
        } else if (what == Event.LEFT) {
            occupancy.onLeft(member);
        } else if (what == Event.MATCH_ENDED && closing) {
            room.closeDrained();
        }
        services.metrics().onEvent(what, detail);
        Level level = what == Event.DESYNC || what == Event.GAME_FAILED ? Level.WARN : Level.INFO;
        LOG.atLevel(level).log("{}: {}", line, room.id().withoutCode(detail));
    }

    /** The same for a result that a recovered room reports again. */
    private UUID resultId(MatchOutcome outcome) {
        return UUID.nameUUIDFromBytes(Bytes.of((room.id().secret() + " " + outcome.matchNumber()).getBytes(UTF_8))
                .sha256()
                .toArray());
    }

    void releaseAll() {
        List.copyOf(links).forEach(this::releaseLink);
        occupancy.releaseAll();
        memory.close();
    }
}
