package dev.evenstep.cli.load;

import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.time.Nanos;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** The bots that are updated together, 60 times a second, on the loop that has their sockets. */
final class BotGroup {
    static final int FRAMES_PER_SECOND = 60;
    static final long FRAME_NANOS = Nanos.SECOND / FRAMES_PER_SECOND;

    final IoLoop loop;

    private final List<Bot> bots = new CopyOnWriteArrayList<>();
    private final LoadCounters tally;
    private final CountDownLatch stopped = new CountDownLatch(1);
    private long due;
    private long frames;
    private volatile boolean stopping;
    private boolean finished;

    /** Its first frame is at {@code startNanos}. */
    BotGroup(IoLoop loop, LoadCounters tally, long startNanos) {
        this.loop = loop;
        this.tally = tally;
        due = startNanos;
        loop.after(due - ProcessClock.now(), this::run);
    }

    void add(Bot bot) {
        bots.add(bot);
    }

    private void run() {
        try {
            if (!stopping) {
                frame();
                // A timer even when it is late: late frames that were queued as tasks would keep the loop from its
                // sockets.
                loop.after(Math.max(1, due - ProcessClock.now()), this::run);
                return;
            }
        } catch (RuntimeException | Error e) {
            tally.fail("A frame failed: " + e);
        }
        stopped.countDown();
    }

    private void frame() {
        // Each bot is sampled once a second, and not all in one frame.
        long turn = frames++;
        for (Bot bot : bots) {
            bot.frame(turn++ % FRAMES_PER_SECOND == 0);
        }
        long passed = Math.max(0, ProcessClock.now() - due) / FRAME_NANOS;
        if (!bots.isEmpty()) {
            tally.frames(Math.max(1, passed), passed == 0);
        }
        due += Math.max(1, passed) * FRAME_NANOS;
    }

    /** Ends the frames after this one, without waiting. */
    void stop() {
        stopping = true;
    }

    /** Waits for the frames to end, and has the bots report. A game that hangs would keep them going, and is given up. */
    void finish(long deadlineNanos) throws InterruptedException {
        if (!finished && stopped.await(deadlineNanos - ProcessClock.now(), TimeUnit.NANOSECONDS)) {
            finished = true;
            bots.forEach(Bot::report);
        }
    }

    void leave() {
        if (finished) {
            bots.forEach(Bot::leave);
        }
    }
}
