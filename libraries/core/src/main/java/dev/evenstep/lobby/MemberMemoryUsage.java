package dev.evenstep.lobby;

import dev.evenstep.lobby.MemoryAccount.Use;
import dev.evenstep.time.IdleTimer;
import dev.evenstep.time.Nanos;

/** The memory that a room holds on one member's behalf, and how that stands with the budget. */
public final class MemberMemoryUsage {
    /** A member's record and link, with its allowance. */
    public static final int BASE_BYTES = 64 << 10;

    private static final int ALLOWANCE = 48 << 10;

    /** Others can make a member hold more for a moment, by sending it something. One that acknowledges that lets go within this time. */
    private static final long EXCESS_TIMEOUT = 3 * Nanos.SECOND;

    private final MemoryAccount account;
    private final IdleTimer inExcess = new IdleTimer();

    private long measuredBytes;

    /** The latest figure that the budget allowed. */
    private long allowedBytes = BASE_BYTES;

    private long recordedBytes;

    MemberMemoryUsage(MemoryAccount account) {
        this.account = account;
    }

    /** Begins a new measurement. */
    public void measured(long bytes) {
        measuredBytes = bytes;
    }

    public void add(long bytes) {
        measuredBytes += bytes;
    }

    /** Records the latest measurement, and returns whether the budget allows it. A figure that it refused is asked for again. */
    public boolean record(Use use) {
        long bytes = BASE_BYTES + MemoryAccount.beyond(ALLOWANCE, measuredBytes);
        if (bytes == allowedBytes && bytes == recordedBytes) {
            return true;
        }
        account.hold(allowedBytes, use);
        boolean allowed = account.hold(bytes, use);
        recordedBytes = bytes;
        if (allowed) {
            allowedBytes = bytes;
            inExcess.reset();
        }
        return allowed;
    }

    /** Whether it has held more than the budget allows for too long. Call it several times a second while it does. */
    public boolean isOverdue(long now) {
        return inExcess.nanos(now) > EXCESS_TIMEOUT;
    }

    public void release() {
        account.hold(0, Use.MATCH);
    }
}
