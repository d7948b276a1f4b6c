package dev.evenstep.testkit.network;

import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.testkit.Conditions;
import dev.evenstep.time.Nanos;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;

/**
 * One direction of a control stream, as TCP would carry it: in segments, a window of them at a time, each sent again
 * until it arrives, and each holding up all that follow it.
 */
public final class SimTcpStream implements ControlChannel {
    private static final int SEGMENT_BYTES = 1400;
    private static final int FIRST_WINDOW = 10;
    private static final int LARGEST_WINDOW = 1000;
    private static final long FIRST_TIMEOUT = 200 * Nanos.MILLI;
    private static final long LONGEST_TIMEOUT = 120 * Nanos.SECOND;

    private static final class Segment {
        /** What the far end learns once this segment and all before it have come. */
        final Runnable completes;

        boolean arrived;

        Segment(Runnable completes) {
            this.completes = completes;
        }
    }

    private final SimulationContext world;
    private final SimLink wire;
    private final Consumer<byte[]> onMessage;
    private final Runnable onClose;
    private final Queue<Segment> unsent = new ArrayDeque<>();
    private final Queue<Segment> undelivered = new ArrayDeque<>();
    private double window = FIRST_WINDOW;
    private double threshold = LARGEST_WINDOW;
    private int inFlight;
    private long lastDelay;
    private long recoverAt;
    private long heldUntil;
    private boolean closed;
    private boolean cut;

    SimTcpStream(SimulationContext world, SimLink wire, Consumer<byte[]> onMessage, Runnable onClose) {
        this.world = world;
        this.wire = wire;
        this.onMessage = onMessage;
        this.onClose = onClose;
    }

    @Override
    public void send(byte[] message) {
        if (!closed) {
            world.trace(message);
            for (int left = message.length; left > SEGMENT_BYTES; left -= SEGMENT_BYTES) {
                add(() -> {});
            }
            add(() -> onMessage.accept(message));
        }
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            add(onClose);
        }
    }

    /** Sends one segment that carries no message. */
    void signal(Runnable arrived) {
        if (!closed) {
            add(arrived);
        }
    }

    /** Stops for good without a word to the far end, as when a machine loses power. */
    void cut() {
        closed = true;
        cut = true;
    }

    /** Delays whatever would arrive before {@code time}. */
    public void holdUntil(long time) {
        heldUntil = time;
    }

    private void add(Runnable completes) {
        unsent.add(new Segment(completes));
        fillWindow();
    }

    private void fillWindow() {
        while (inFlight < window && !unsent.isEmpty()) {
            Segment segment = unsent.remove();
            undelivered.add(segment);
            inFlight++;
            transmit(segment, 0);
        }
    }

    private void transmit(Segment segment, int tries) {
        long delay = wire.segmentDelay();
        if (cut) {
            return;
        } else if (delay != Conditions.LOST) {
            lastDelay = delay;
            world.scheduler.at(Math.max(heldUntil, world.now() + delay), () -> arrive(segment, delay));
            return;
        }
        if (world.now() >= recoverAt) {
            // Once for each round trip, and by as much as CUBIC does.
            recoverAt = world.now() + 2 * lastDelay;
            threshold = Math.max(2, window * 0.7);
            window = threshold;
        }
        // The acknowledgements of later segments reveal a first loss within a round trip; a lone one needs a timer.
        boolean revealed = tries == 0 && inFlight + unsent.size() > 3;
        long timeout = revealed
                ? 2 * lastDelay
                : Math.min(LONGEST_TIMEOUT, (FIRST_TIMEOUT + 2 * lastDelay) << Math.min(tries, 10));
        world.scheduler.after(timeout, () -> transmit(segment, tries + 1));
    }

    private void arrive(Segment segment, long delay) {
        segment.arrived = true;
        while (!cut && !undelivered.isEmpty() && undelivered.element().arrived) {
            undelivered.remove().completes.run();
        }
        world.scheduler.after(delay, () -> {
            inFlight--;
            window = Math.min(LARGEST_WINDOW, window + (window < threshold ? 1 : 1 / window));
            fillWindow();
        });
    }

    /** A real client's network thread answers pings while its game is frozen. */
    @Override
    public boolean isPeerAlive() {
        return !cut && !wire.isOut();
    }
}
