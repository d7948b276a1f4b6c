package dev.evenstep.client;

import dev.evenstep.time.Nanos;

/** Decides when a member with views sends. The room predicts whatever is not news, so most packets can wait. */
final class ViewInputScheduler {
    private static final long NEWS_INTERVAL = 4 * Nanos.MILLI;
    private static final long AWAITED_INTERVAL = 30 * Nanos.MILLI;
    private static final long IDLE_INTERVAL = 95 * Nanos.MILLI;

    private long sentAt;
    private int newsEnd;
    private int copies;
    private boolean awaited;

    /** The input before {@code end} has news. On a lossy link it goes again in the next frame. */
    void news(int end, boolean lossy) {
        newsEnd = end;
        copies = lossy ? 2 : 1;
    }

    /** The room sends no other until it hears of this one. */
    void viewCameByStream() {
        awaited = true;
    }

    /** The room has the input before {@code acknowledged}. Where a few in a row may be lost, a long rest would look like an outage. */
    boolean isDue(int acknowledged, boolean lostView, boolean lossy, long now) {
        boolean wanted = awaited || lostView || lossy || acknowledged < newsEnd;
        return now - sentAt >= (copies > 0 ? NEWS_INTERVAL : wanted ? AWAITED_INTERVAL : IDLE_INTERVAL);
    }

    void sent(long now) {
        sentAt = now;
        copies = Math.max(0, copies - 1);
        awaited = false;
    }
}
