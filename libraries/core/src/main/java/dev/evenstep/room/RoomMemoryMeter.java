package dev.evenstep.room;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.input.InputLog;
import dev.evenstep.lobby.BadRulesException;
import dev.evenstep.lobby.Member;
import dev.evenstep.lobby.MemoryAccount;
import dev.evenstep.lobby.MemoryAccount.Use;
import dev.evenstep.lobby.PeakMatchRole;
import dev.evenstep.lobby.RoomLobby;
import dev.evenstep.match.Match;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.replication.DelayedViews;
import dev.evenstep.rollback.desync.ChecksumVoting;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Works out how much memory a room holds and on whose behalf, charges that to the {@link MemoryAccount}s, and acts when the budget
 * refuses. Bytes that several members' streams refer to count once. Rooms and members each have a fixed allowance that ordinary play
 * stays within, so a match that has begun never needs more of the budget.
 */
final class RoomMemoryMeter {
    private static final int ROOM_BYTES = 96 << 10;
    private static final int ROOM_ALLOWANCE = 64 << 10;

    private final RoomLobby lobby;
    private final MatchRunner matches;
    private final MemberRemover remover;
    private final MemoryAccount account;
    private final Set<Bytes> counted = Collections.newSetFromMap(new IdentityHashMap<>());
    private final ToLongFunction<Bytes> countOnce = this::countOnce;
    private long roomBytes;
    private long chargedRoomBytes;
    private boolean shortOfMemory;

    RoomMemoryMeter(RoomLobby lobby, MatchRunner matches, MemberRemover remover) {
        this.lobby = lobby;
        this.matches = matches;
        this.remover = remover;
        account = lobby.environment().roomMemory();
    }

    /** What a room with these rules is charged from the start. It covers a match, so that no start is refused for memory. */
    static long fixedBytes(GameInfo game, Rules rules) {
        // The confirmed log, the offered input, and with views the log that the game is played from.
        long logs = 3 * InputLog.bytes(game, rules.seats());
        return ROOM_BYTES + logs + ChecksumVoting.bytes(game, rules) + DelayedViews.maxBytes(rules);
    }

    /** Charges for all that the room holds. A member that keeps it over the budget, by not taking what it is sent, is put out. */
    void chargeAll(long now) {
        measure();
        for (int i = lobby.members().size() - 1; i >= 0; i--) {
            Member member = lobby.members().get(i);
            if (!member.memory().record(Use.MATCH) && member.memory().isOverdue(now)) {
                putOut(member);
            }
        }
    }

    /** Charges a member at once for what it has just sent or begun to send, and lets go of that if the budget does not allow it. */
    void chargeSender(Member member, boolean isSetup) {
        if (!lobby.members().contains(member)) {
            return;
        }
        measure();
        ChunkedTransfer upload = member.connection().upload();
        if (member.memory().record(isSetup ? Use.ADMISSION : Use.MATCH)) {
            return;
        } else if (isSetup && upload.expectedBytes() > 0 && !member.isNewcomer()) {
            upload.discard();
            String why = "The server or host has no memory to spare for those setup bytes, and keeps the earlier ones.";
            remover.refuse(member, Reason.BAD_RULES, why);
        } else if (isSetup ? upload.expectedBytes() > 0 : member.matchRole() == PeakMatchRole.AUTHORITY) {
            // A newcomer would go on to be ready, and play without the bytes that it came with.
            putOut(member);
        }
    }

    private void putOut(Member member) {
        remover.refuse(member, MemoryAccount.EXHAUSTED.reason(), MemoryAccount.EXHAUSTED.message());
    }

    /** Throws a {@link BadRulesException} if the budget cannot cover a match under {@code rules}. */
    void require(Rules rules) {
        if (!chargeRoom(rules, Use.ADMISSION)) {
            chargeRoom(lobby.rules(), Use.MATCH);
            throw new BadRulesException("The server or host has too little memory to spare for those rules.");
        }
    }

    /** Measures all, and charges the room's own part. Shared bytes count against the first who is found to hold them. */
    private void measure() {
        Match<?> match = matches.current();
        List<Member> members = lobby.members();
        for (int i = 0; i < members.size(); i++) {
            Member member = members.get(i);
            long upload = MemoryAccount.footprint(member.connection().upload().expectedBytes());
            member.memory().measured(countOnce(lobby.setupBytes().get(member.id())) + upload);
        }
        roomBytes =
                countOnce(lobby.setupBytes().get(Chunk.OF_MATCH)) + lobby.bans().bytes() + heldBy(match);
        if (lobby.reservation().isPresent()) {
            roomBytes += lobby.reservation().get().roster().stream()
                    .mapToLong(player -> countOnce(player.setup()))
                    .sum();
        }
        for (int i = 0; i < members.size(); i++) {
            Member member = members.get(i);
            member.memory().add(member.stream().ownBytes() + (match == null ? 0 : match.heldBytes(member)));
            for (int j = 0; j < member.stream().sharedTransfers().size(); j++) {
                member.memory().add(countOnce(member.stream().sharedTransfers().get(j)));
            }
        }
        if (!counted.isEmpty()) {
            counted.clear();
        }
        boolean allowed = chargeRoom(lobby.rules(), Use.MATCH);
        if (match != null && (!allowed || (shortOfMemory && hasHeadroom()))) {
            shortOfMemory = !allowed;
            match.setShortOfMemory(shortOfMemory);
        }
    }

    /** It includes the setup bytes that the lobby no longer has, such as those of a player who has left. */
    private long heldBy(@Nullable Match<?> match) {
        if (match == null) {
            return 0;
        }
        Setup setup = match.context().setup();
        long bytes = countOnce(setup.ownerBytes());
        for (int seat = 0; seat < setup.seats(); seat++) {
            bytes += countOnce(setup.players().get(seat).bytes());
        }
        return bytes + match.heldBytes(countOnce);
    }

    /** The footprint of {@code bytes} the first time that a measurement meets them, and 0 after that. */
    private long countOnce(Bytes bytes) {
        return bytes.size() > 0 && counted.add(bytes) ? MemoryAccount.footprint(bytes.size()) : 0;
    }

    /** Charges the room's own latest figure as it is under {@code rules}, and returns whether the budget allows it. */
    private boolean chargeRoom(Rules rules, Use use) {
        long bytes = fixedBytes(lobby.game(), rules) + MemoryAccount.beyond(ROOM_ALLOWANCE, roomBytes);
        boolean allowed = bytes == chargedRoomBytes || account.hold(bytes, use);
        chargedRoomBytes = bytes;
        return allowed;
    }

    /** Whether the budget would allow the room twice what it holds itself. */
    private boolean hasHeadroom() {
        boolean allowed = account.hold(2 * chargedRoomBytes, Use.MATCH);
        account.hold(chargedRoomBytes, Use.MATCH);
        return allowed;
    }
}
