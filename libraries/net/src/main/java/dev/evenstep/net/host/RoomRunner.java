package dev.evenstep.net.host;

import dev.evenstep.lobby.AuthResult;
import dev.evenstep.net.netty.ControlStream;
import dev.evenstep.net.netty.ControlStream.Receiver;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.net.netty.RoomTimers;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.room.ControlConnection;
import dev.evenstep.room.Room;
import dev.evenstep.time.Nanos;
import dev.evenstep.transport.DatagramSender;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** Runs one room on a loop: it passes in what arrives, wakes the room when it asks, and contains its failures. */
public final class RoomRunner {
    public static final long LATE_NANOS = 20 * Nanos.MILLI;

    private final IoLoop loop;
    private final Room room;
    private final Consumer<Throwable> onFailure;
    private final Runnable advance = this::advance;
    private final RoomTimers.RoomTimer timer;
    private LongConsumer onLateTick = nanos -> {};
    private long dueAt = Nanos.NEVER;
    private boolean advanceQueued;
    private boolean paused;
    private boolean closed;

    /** Only the loop's thread may call it. {@code onFailure} hears of whatever the room throws, and must close it. */
    public RoomRunner(IoLoop loop, Room room, Consumer<Throwable> onFailure) {
        this.loop = loop;
        this.room = room;
        this.onFailure = onFailure;
        timer = loop.newTimer(this::wake);
    }

    public Receiver connect(ControlChannel channel, AuthResult auth) {
        ControlConnection connection = room.connect(channel, auth);
        Consumer<byte[]> onMessage = bytes -> input(() -> room.receive(connection, bytes, ProcessClock.now()));
        return ControlStream.receiver(onMessage, () -> input(() -> room.disconnected(connection)));
    }

    public void datagram(DatagramSender from, byte[] bytes, int length) {
        input(() -> room.receive(from, bytes, length, ProcessClock.now()));
    }

    /** Runs {@code input} now. One advance follows all the input of this turn of the loop. */
    public void input(Runnable input) {
        guard(input);
        if (!advanceQueued) {
            advanceQueued = true;
            loop.execute(advance);
        }
    }

    /** {@code listener} hears by how many nanoseconds, whenever a match's room is run over {@link #LATE_NANOS} after it asked to be. */
    public void onLateTick(LongConsumer listener) {
        onLateTick = listener;
    }

    /** While paused, the room is not called, and its input is dropped. */
    public void pause(boolean pause) {
        paused = pause;
        dueAt = Nanos.NEVER;
    }

    /** Tells the members why, and calls the room no more. */
    public void close(String message) {
        if (!closed) {
            closed = true;
            room.close(message);
        }
    }

    private void advance() {
        advanceQueued = false;
        wake();
    }

    private void wake() {
        guard(() -> {
            long now = ProcessClock.now();
            if (now - LATE_NANOS > dueAt && room.tick().isPresent()) {
                onLateTick.accept(now - dueAt);
            }
            dueAt = Math.max(now, room.advance(now));
            timer.set(dueAt);
        });
    }

    private void guard(Runnable call) {
        try {
            if (!closed && !paused) {
                call.run();
            }
        } catch (RuntimeException | Error e) {
            onFailure.accept(e);
        }
    }

    /** What a room threw and where, for a log or a bug report. */
    public static String describe(Throwable failure) {
        StackTraceElement[] frames = failure.getStackTrace();
        return failure + (frames.length == 0 ? "" : " at " + frames[0]);
    }
}
