package dev.evenstep.web;

import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.browser.AnimationFrameCallback;
import org.teavm.jso.browser.Window;

/** Runs a page's frames. A hidden tab gets no frames from the browser, so this goes on updating it, and its member keeps its seat. */
public final class FrameLoop {
    /** A browser may stretch this to a second, or a minute. It does not hold back what a socket receives. */
    private static final int HIDDEN_INTERVAL_MILLIS = 16;

    private static final long MIN_HIDDEN_GAP_NANOS = 8_000_000;

    private static @Nullable FrameLoop running;

    private final Runnable update;
    private final Runnable draw;

    /** One for all frames, since JavaScript needs a wrapper for each. */
    private final AnimationFrameCallback onFrame = time -> runFrame();

    private long updatedAt;

    private FrameLoop(Runnable update, Runnable draw) {
        this.update = update;
        this.draw = draw;
    }

    /** Calls {@code update} and then {@code draw} before each frame, and {@code update} alone while the page is hidden. Call it once. */
    public static void run(Runnable update, Runnable draw) {
        if (running != null) {
            throw new IllegalStateException("A page has one frame loop, and this one's is running already.");
        }
        running = new FrameLoop(update, draw);
        Window.requestAnimationFrame(running.onFrame);
        Window.setInterval(FrameLoop::updateIfHidden, HIDDEN_INTERVAL_MILLIS);
    }

    private void runFrame() {
        Window.requestAnimationFrame(onFrame);
        update.run();
        draw.run();
    }

    static void updateIfHidden() {
        if (running != null && isHidden() && System.nanoTime() - running.updatedAt > MIN_HIDDEN_GAP_NANOS) {
            running.updatedAt = System.nanoTime();
            running.update.run();
        }
    }

    @JSBody(script = "return document.hidden;")
    private static native boolean isHidden();
}
