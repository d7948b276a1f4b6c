package dev.evenstep.net.netty;

import io.netty.channel.IoHandlerFactory;
import io.netty.channel.SingleThreadIoEventLoop;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.LockSupport;

/** An event loop that keeps to a {@link LoopPacer}. Being woken costs more than a datagram does, and costs its sender too. */
final class PacedEventLoop extends SingleThreadIoEventLoop {
    private final LoopPacer pace = new LoopPacer();

    PacedEventLoop(Executor thread, IoHandlerFactory io) {
        super(null, thread, io);
    }

    @Override
    protected int runIo() {
        LockSupport.parkNanos(hasTasks() ? 0 : pace.nanosBeforeTurn(ProcessClock.now()));
        return super.runIo();
    }
}
