package dev.evenstep.server;

import static java.util.Objects.requireNonNull;

import dev.evenstep.GameType;
import dev.evenstep.Rules;
import dev.evenstep.Text;
import dev.evenstep.input.HistoryListener;
import dev.evenstep.net.port.MemoryBudget;
import dev.evenstep.net.port.ProcessClock;
import dev.evenstep.room.MemberLimits;
import dev.evenstep.room.MemoryAccount;
import dev.evenstep.room.RoomEnvironment;
import io.netty.util.NetUtil;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The server as one room sees it: its limits, its links, its games, its log. It is for that room's loop. */
final class ServerRoomEnvironment implements RoomEnvironment {
    private static final Logger LOG = LoggerFactory.getLogger(ServerRoomEnvironment.class);

    final RoomQuotaUsage quotaUsage;
    final RoomRecorder recorder;

    /** The caller whose first message the room is reading. */
    @Nullable
    RoomConnectionBridge arriving;

    long leftAt = ProcessClock.now();
    volatile boolean entered;
    volatile boolean closing;

    /** The accounts of the room and of its members. */
    final MemoryBudget.Group memory;

    private final MemoryBudget.Account roomMemory;
    private final RoomRegistry rooms;
    private final ServedRoom room;
    private final Set<Integer> links = new HashSet<>();

    ServerRoomEnvironment(RoomRegistry rooms, ServedRoom room) {
        this.rooms = rooms;
        this.room = room;
        memory = rooms.memory.new Group();
        roomMemory = memory.account(room.creator);
        quotaUsage = new RoomQuotaUsage(rooms, room.creator);
        recorder = new RoomRecorder(rooms.replays, room.serial, room.game);
    }

    @Override
    public MemberLimits allowance() {
        return rooms.config.get().allowance;
    }

    /** Charges the room's creator for a new room, or throws {@link ResourceQuota.Exhausted}. */
    void reserve(long bytes) {
        if (!roomMemory.reserve(bytes, MemoryAccount.Use.ADMISSION)) {
            throw new ResourceQuota.Exhausted(MemoryAccount.EXHAUSTED);
        }
    }

    @Override
    public MemoryAccount roomMemory() {
        return roomMemory;
    }

    @Override
    public MemoryAccount memberMemory(int member) {
        return memory.account(requireNonNull(quotaUsage.guests().get(member)).charged());
    }

    @Override
    public String inviteSecret() {
        return room.secret;
    }

    @Override
    public boolean isClosing() {
        return closing;
    }

    @Override
    public boolean claimLink(int id) {
        return rooms.byLink.putIfAbsent(id, room) == null && links.add(id);
    }

    @Override
    public void releaseLink(int id) {
        links.remove(id);
        rooms.byLink.remove(id, room);
    }

    @Override
    public Optional<GameType<?>> game() {
        return rooms.games.stream()
                .filter(type -> type.info().equals(room.game))
                .findFirst();
    }

    @Override
    public void check(Rules rules) {
        RoomEnvironment.super.check(rules);
        quotaUsage.requireBots(rules.views().bots());
    }

    @Override
    public HistoryListener history() {
        return recorder.next();
    }

    @Override
    public void onEvent(Event what, int member, String detail) {
        RoomConnectionBridge bridge = arriving;
        String from = "";
        if (bridge != null && (what == Event.JOINED || what == Event.REJOINED || what == Event.RECONNECTED)) {
            from = " from " + NetUtil.toAddressString(bridge.address);
            if (what == Event.JOINED) {
                quotaUsage.joined(member, bridge);
                entered = true;
            }
        } else if (what == Event.LEFT) {
            leftAt = ProcessClock.now();
            quotaUsage.left(member);
        } else if (what == Event.MATCH_ENDED && closing) {
            room.closeDrained();
        }
        rooms.metrics.onEvent(what, detail);
        String line = "room " + room.serial + (member == 0 ? "" : " member " + member) + " " + Text.slug(what) + from
                + ": " + withoutCode(detail);
        if (what == Event.DESYNC || what == Event.GAME_FAILED) {
            LOG.warn("{}", line);
        } else {
            LOG.info("{}", line);
        }
    }

    void releaseAll() {
        List.copyOf(links).forEach(this::releaseLink);
        quotaUsage.releaseAll();
        memory.close();
    }

    String withoutCode(String text) {
        return Text.clean(text, 400).replace(room.code.text(), "[code]");
    }
}
