package dev.evenstep.server;

import static java.util.Objects.requireNonNull;

import dev.evenstep.GameType;
import dev.evenstep.Rules;
import dev.evenstep.Text;
import dev.evenstep.log.Journal;
import dev.evenstep.net.port.Clock;
import dev.evenstep.net.port.MemoryBudget;
import dev.evenstep.room.Allowance;
import dev.evenstep.room.Keeper;
import dev.evenstep.room.MemoryAccount;
import io.netty.util.NetUtil;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The server as one room sees it: its limits, its links, its games, its log. It is for that room's loop. */
final class Steward implements Keeper {
    private static final Logger LOG = LoggerFactory.getLogger(Steward.class);

    final Register register;
    final Reel reel;

    /** The caller whose first message the room is reading. */
    @Nullable
    Caller arriving;

    long leftAt = Clock.now();
    volatile boolean entered;
    volatile boolean closing;

    /** The accounts of the room and of its members. */
    final MemoryBudget.Group memory;

    private final MemoryBudget.Account roomMemory;
    private final Rooms rooms;
    private final ServedRoom room;
    private final Set<Integer> links = new HashSet<>();

    Steward(Rooms rooms, ServedRoom room) {
        this.rooms = rooms;
        this.room = room;
        memory = rooms.memory.new Group();
        roomMemory = memory.account(room.creator);
        register = new Register(rooms, room.creator);
        reel = new Reel(rooms.replays, room.serial, room.game);
    }

    @Override
    public Allowance allowance() {
        return rooms.config.get().allowance;
    }

    /** Charges the room's creator for a new room, or throws {@link Ration.Spent}. */
    void reserve(long bytes) {
        if (!roomMemory.reserve(bytes, MemoryAccount.Use.ADMISSION)) {
            throw new Ration.Spent(MemoryAccount.EXHAUSTED);
        }
    }

    @Override
    public MemoryAccount roomMemory() {
        return roomMemory;
    }

    @Override
    public MemoryAccount memberMemory(int member) {
        return memory.account(requireNonNull(register.guests().get(member)).charged());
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
        if (caller != null
                && (what == Happening.JOINED || what == Happening.REJOINED || what == Happening.RECONNECTED)) {
            from = " from " + NetUtil.toAddressString(caller.address);
            if (what == Happening.JOINED) {
                register.joined(member, caller);
                entered = true;
            }
        } else if (what == Happening.LEFT) {
            leftAt = Clock.now();
            register.left(member);
        } else if (what == Happening.MATCH_ENDED && closing) {
            room.closeDrained();
        }
        rooms.metrics.happened(what, detail);
        String line = "room " + room.serial + (member == 0 ? "" : " member " + member) + " " + Text.slug(what) + from
                + ": " + discreet(detail);
        if (what == Happening.DESYNC || what == Happening.GAME_FAILED) {
            LOG.warn("{}", line);
        } else {
            LOG.info("{}", line);
        }
    }

    void releaseAll() {
        List.copyOf(links).forEach(this::releaseLink);
        register.releaseAll();
        memory.close();
    }

    String discreet(String text) {
        return Text.clean(text, 400).replace(room.code.text(), "[code]");
    }
}
