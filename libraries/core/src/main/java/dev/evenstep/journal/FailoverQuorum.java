package dev.evenstep.journal;

import dev.evenstep.protocol.Message.Resume;
import dev.evenstep.protocol.Message.RoomRequest;
import dev.evenstep.time.Nanos;
import dev.evenstep.time.Timeouts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Decides when a backup takes a room over: once the room's own host has been silent for {@link Timeouts#FAILOVER}, and a majority of
 * its voters are waiting here. So a member that is merely cut off from a room which lives on cannot take the match elsewhere. A
 * caller gets no answer until then, since a member that has joined a later epoch never goes back.
 *
 * @param <C> a caller's connection
 */
public final class FailoverQuorum<C> {
    /** A member that has waited this long is sent away, and tries its room again. It is within the time that it gives a connection. */
    private static final long RESUME_TIMEOUT = 2500 * Nanos.MILLI;

    /** A new process tries only once, so it waits for as long as the others take to come round. */
    private static final long HELLO_TIMEOUT = 8 * Nanos.SECOND;

    /** A room whose host has been silent for this long is forgotten, since its members have given up by then. */
    public static final long EXPIRY = Timeouts.LOBBY_SILENCE + 30 * Nanos.SECOND;

    private static final int STRANGER = 0;

    private record Waiting(int member, long deadline) {}

    private final Map<C, Waiting> callers = new LinkedHashMap<>();

    public void add(C caller, RoomRecord room, RoomRequest request, long now) {
        int member = room.memberWith(request.token()).map(MemberRecord::id).orElse(STRANGER);
        callers.put(caller, new Waiting(member, now + (request instanceof Resume ? RESUME_TIMEOUT : HELLO_TIMEOUT)));
    }

    public void remove(C caller) {
        callers.remove(caller);
    }

    public boolean mayTakeOver(RoomRecord room, long hostSilentNanos) {
        return hostSilentNanos >= Timeouts.FAILOVER
                && !callers.isEmpty()
                && room.isQuorum(voter -> callers.values().stream().anyMatch(waiting -> waiting.member == voter));
    }

    /** Removes and returns the callers that have waited long enough. */
    public List<C> takeOverdue(long now) {
        List<C> overdue = callers.entrySet().stream()
                .filter(each -> now >= each.getValue().deadline)
                .map(Map.Entry::getKey)
                .toList();
        overdue.forEach(callers::remove);
        return overdue;
    }

    /** Removes and returns all callers, in the order in which they came. */
    public List<C> takeAll() {
        List<C> all = List.copyOf(callers.keySet());
        callers.clear();
        return all;
    }
}
