package dev.evenstep.net.port;

import io.netty.channel.IoHandlerFactory;
import io.netty.channel.SingleThreadIoEventLoop;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.LockSupport;

/** An event loop that keeps to a {@link Pace}. Being woken costs more than a datagram does, and costs its sender too. */
final class PacedEvents extends SingleThreadIoEventLoop {
    private final Pace pace = new Pace();

    PacedEvents(Executor thread, IoHandlerFactory io) {
        super(null, thread, io);
    }

    @Override
    protected int runIo() {
        LockSupport.parkNanos(hasTasks() ? 0 : pace.nanosBeforeTurn(Clock.now()));
        return super.runIo();
    }
}
