package dev.evenstep.room;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.Rules;
import dev.evenstep.input.InputLog;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Works out how much memory a room holds and on whose behalf, and records that in the {@link MemoryAccount}s. Bytes that
 * several members' streams refer to count once. Rooms and members each have a fixed allowance that ordinary play stays
 * within, so a match that has begun never needs more of the budget.
 */
final class MemoryMeter {

    private static final int ROOM_BYTES = 96 << 10;
    private static final int ROOM_ALLOWANCE = 64 << 10;

    /** Figures are rounded up to this, so that they seldom change. */
    private static final int STEP_BYTES = 16 << 10;

    /** In a small heap, G1 gives an array of over half this size whole regions of this size. */
    private static final int REGION_BYTES = 1 << 20;

    private final GameInfo game;
    private final LobbyRoster roster;
    private final BanList bans;
    private final MemoryAccount account;
    private final Set<Bytes> counted = Collections.newSetFromMap(new IdentityHashMap<>());
    private long roomBytes;
    private long recordedRoomBytes;

    MemoryMeter(GameInfo game, LobbyRoster roster, BanList bans, MemoryAccount account) {
        this.game = game;
        this.roster = roster;
        this.bans = bans;
        this.account = account;
    }

    /** What a room with these rules is charged from the start. It covers a match, so that no start is refused for memory. */
    static long fixedBytes(GameInfo game, Rules rules) {
        // The confirmed log, the offered input, and with views the log that the game is played from.
        long logs = 3 * InputLog.bytes(game, rules.seats());
        return ROOM_BYTES + logs + ChecksumVoting.bytes(game, rules) + DelayedViews.maxBytes(rules);
    }

    /** The heap that an array of this size takes. */
    static long footprint(long size) {
        return size > REGION_BYTES / 2 ? (size / REGION_BYTES + 1) * REGION_BYTES : size;
    }

    /** The footprint of {@code bytes} the first time that a measurement meets them, and 0 after that. */
    long countOnce(Bytes bytes) {
        return bytes.size() > 0 && counted.add(bytes) ? footprint(bytes.size()) : 0;
    }

    /** Brings the figures up to date, without recording them. Shared bytes count against the first who is found to hold them. */
    void measure(@Nullable Match match) {
        List<Member> members = roster.members();
        for (int i = 0; i < members.size(); i++) {
            Member member = members.get(i);
            member.memory.measured(countOnce(member.setup) + footprint(member.setupChunks.expectedBytes()));
        }
        roomBytes = countOnce(roster.ownerSetup()) + bans.bytes() + (match == null ? 0 : match.heldBytes(this));
        for (int i = 0; i < members.size(); i++) {
            Member member = members.get(i);
            member.memory.add(member.stream.ownBytes() + (match == null ? 0 : match.heldBytes(member)));
            for (int j = 0; j < member.stream.sharedTransfers().size(); j++) {
                member.memory.add(countOnce(member.stream.sharedTransfers().get(j)));
            }
        }
        if (!counted.isEmpty()) {
            counted.clear();
        }
    }

    /** Records the room's own latest figure as it is under {@code rules}, and returns whether the budget allows it. */
    boolean recordRoom(Rules rules, MemoryAccount.Use use) {
        long bytes = fixedBytes(game, rules) + beyond(ROOM_ALLOWANCE, roomBytes);
        boolean allowed = bytes == recordedRoomBytes || account.hold(bytes, use);
        recordedRoomBytes = bytes;
        return allowed;
    }

    /** Whether the budget would allow the room twice what it holds itself. */
    boolean hasHeadroom() {
        boolean allowed = account.hold(2 * recordedRoomBytes, MemoryAccount.Use.MATCH);
        account.hold(recordedRoomBytes, MemoryAccount.Use.MATCH);
        return allowed;
    }

    /** Throws a {@link BadRulesException} if the budget cannot cover a match under {@code rules}. */
    void require(Rules rules) {
        if (!recordRoom(rules, MemoryAccount.Use.ADMISSION)) {
            recordRoom(roster.rules(), MemoryAccount.Use.MATCH);
            throw new BadRulesException("The server or host has too little memory to spare for those rules.");
        }
    }

    /** What {@code bytes} has over an allowance, rounded up. */
    static long beyond(int allowance, long bytes) {
        return (Math.max(0, bytes - allowance) + STEP_BYTES - 1) / STEP_BYTES * STEP_BYTES;
    }
}
