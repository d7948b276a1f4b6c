package dev.evenstep.cli.load;

import dev.evenstep.wire.Nanos;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;

/** The bots that one thread updates, 60 times a second. */
final class Troupe {
    static final int FRAMES_PER_SECOND = 60;
    static final long FRAME_NANOS = Nanos.SECOND / FRAMES_PER_SECOND;

    private final List<Bot> bots = new CopyOnWriteArrayList<>();
    private final Tally tally;
    private final Thread thread;
    private volatile boolean stopping;

    /** Starts the thread, whose first frame is at {@code startNanos}. */
    Troupe(Tally tally, long startNanos) {
        this.tally = tally;
        thread = new Thread(() -> run(startNanos), "evenstep-frames");
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler((dead, cause) -> tally.fail("A frame failed: " + cause));
        thread.start();
    }

    void add(Bot bot) {
        bots.add(bot);
    }

    private void run(long startNanos) {
        long due = startNanos;
        for (long frame = 0; !stopping; frame++) {
            LockSupport.parkNanos(due - System.nanoTime());
            // Each bot is sampled once a second, and not all in one frame.
            long turn = frame;
            for (Bot bot : bots) {
                bot.frame(turn++ % FRAMES_PER_SECOND == 0);
            }
            long passed = Math.max(0, System.nanoTime() - due) / FRAME_NANOS;
            if (!bots.isEmpty()) {
                tally.frames(Math.max(1, passed), passed == 0);
            }
            due += Math.max(1, passed) * FRAME_NANOS;
        }
    }

    /** Ends the frames after this one, without waiting. */
    void stop() {
        stopping = true;
    }

    /** Whether the frames have ended. A game that hangs would keep them going. */
    boolean awaitStop() throws InterruptedException {
        thread.join(Duration.ofSeconds(2).toMillis());
        return !thread.isAlive();
    }

    /** Only once the frames have ended. */
    void leave() {
        bots.forEach(Bot::leave);
    }
}
