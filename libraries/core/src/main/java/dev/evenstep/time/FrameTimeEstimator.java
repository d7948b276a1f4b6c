package dev.evenstep.time;

/** Follows how long a member's frames take. Input leaves once a frame, so a slow frame makes it later than the margins allow for. */
public final class FrameTimeEstimator {
    /** The frame that the margins for input are made for, with some room for jitter. */
    private static final long USUAL_FRAME = Nanos.SECOND / 55;

    /** Five frames a second. A longer delay would help nobody. */
    public static final int MAX_EXCESS_MILLIS = 200;

    private long frameAt = -1;
    private double frameNanos = USUAL_FRAME;

    public void onFrame(long now) {
        // One long frame moves it little, and a lasting change within a second or two.
        frameNanos += frameAt < 0
                ? 0
                : (Math.min((double) (now - frameAt), 2 * Math.max(frameNanos, USUAL_FRAME)) - frameNanos) / 16;
        frameAt = now;
    }

    /** By how much its frames are longer than usual. */
    public int excessMillis() {
        return (int) Math.max(0, Math.min(MAX_EXCESS_MILLIS, (frameNanos - USUAL_FRAME) / Nanos.MILLI));
    }
}
